// Unity's names for the globals that every pipeline has.
#include "renderer/pipeline/shared/globals.h"

#include <string.h>

#define FIELD(field) GLOBAL_FIELD(Globals, field)

static const GlobalUniform UNIFORMS[] = {
    {"_Time", FIELD(time), USE_TIME},
    {"_SinTime", FIELD(sin_time), USE_TIME},
    {"_CosTime", FIELD(cos_time), USE_TIME},
    {"unity_DeltaTime", FIELD(delta_time)},

    {"_WorldSpaceCameraPos", FIELD(camera.position)},
    {"_ProjectionParams", FIELD(camera.projection_params)},
    {"_ScreenParams", FIELD(camera.screen_params)},
    {"_ZBufferParams", FIELD(camera.z_buffer_params)},
    {"unity_OrthoParams", FIELD(camera.ortho_params)},
    {"unity_CameraWorldClipPlanes", FIELD(camera.clip_planes)},
    {"unity_CameraProjection", FIELD(camera.projection)},
    {"unity_CameraInvProjection", FIELD(camera.inverse_projection)},
    {"unity_CameraToWorld", FIELD(camera.to_world)},
    {"unity_WorldToCamera", FIELD(camera.from_world)},

    {"unity_MatrixV", FIELD(view.matrix)},
    {"unity_MatrixInvV", FIELD(view.inverse)},
    {"unity_MatrixVP", FIELD(view.view_projection)},
    {"glstate_matrix_projection", FIELD(view.projection)},

    {"unity_ObjectToWorld", FIELD(object.to_world)},
    {"unity_WorldToObject", FIELD(object.from_world)},
    {"unity_WorldTransformParams", FIELD(object.transform_params)},
    {"unity_MatrixMVP", FIELD(products.model_view_projection), USE_PRODUCTS},
    {"unity_MatrixMV", FIELD(products.model_view), USE_PRODUCTS},
    {"unity_MatrixTMV", FIELD(products.transposed_model_view), USE_PRODUCTS},
    {"unity_MatrixITMV", FIELD(products.inverse_transposed_model_view), USE_PRODUCTS},

    {"_WorldSpaceLightPos0", FIELD(light_vector)},
    {"_LightColor0", FIELD(light_colour)},

    {"unity_SHAr", FIELD(harmonics.a[0]), USE_AMBIENT},
    {"unity_SHAg", FIELD(harmonics.a[1]), USE_AMBIENT},
    {"unity_SHAb", FIELD(harmonics.a[2]), USE_AMBIENT},
    {"unity_SHBr", FIELD(harmonics.b[0]), USE_AMBIENT},
    {"unity_SHBg", FIELD(harmonics.b[1]), USE_AMBIENT},
    {"unity_SHBb", FIELD(harmonics.b[2]), USE_AMBIENT},
    {"unity_SHC", FIELD(harmonics.c), USE_AMBIENT},
    {"unity_IndirectSpecColor", FIELD(ambient.mean), USE_AMBIENT},
    {"unity_AmbientSky", FIELD(ambient.sky)},
    {"unity_AmbientEquator", FIELD(ambient.equator)},
    {"unity_AmbientGround", FIELD(ambient.ground)},
    {"glstate_lightmodel_ambient", FIELD(ambient.half_flat)},

    {"unity_FogColor", FIELD(fog_colour)},
    {"unity_FogParams", FIELD(fog_params)},
    {"unity_LightmapST", FIELD(lightmap_tiling)},

    {"unity_SpecCube0_BoxMin", FIELD(probes[0].box_low)},
    {"unity_SpecCube1_BoxMin", FIELD(probes[1].box_low)},
    {"unity_SpecCube0_BoxMax", FIELD(probes[0].box_high)},
    {"unity_SpecCube1_BoxMax", FIELD(probes[1].box_high)},
    {"unity_SpecCube0_ProbePosition", FIELD(probes[0].position)},
    {"unity_SpecCube1_ProbePosition", FIELD(probes[1].position)},
    {"unity_SpecCube0_HDR", FIELD(probes[0].decoding)},
    {"unity_SpecCube1_HDR", FIELD(probes[1].decoding)},

    {.name = "unity_ProbesOcclusion", .constant = {1, 1, 1, 1}},
    {.name = "unity_DynamicLightmapST", .constant = {1, 1, 0, 0}},
    {.name = "unity_StereoScaleOffset", .constant = {1, 1, 0, 0}},
    {.name = "unity_LODFade", .constant = {1, 1, 0, 0}},

    // What a SpriteRenderer or a Canvas would set.
    {.name = "_RendererColor", .constant = {1, 1, 1, 1}},
    {.name = "_Flip", .constant = {1, 1, 1, 1}},
    {.name = "_ClipRect", .constant = {-32767, -32767, 32767, 32767}},
};

static const GlobalTexture TEXTURES[] = {
    {"_ShadercastBloom", SOURCE_BLOOM},
    {"_CameraDepthTexture", SOURCE_DEPTH, FILTER_POINT},
    {"unity_Lightmap", SOURCE_LIGHTMAP},
    {"unity_LightmapInd", SOURCE_LIGHTMAP_DIRECTION},
    {"unity_SpecCube0", SOURCE_REFLECTION, FILTER_TRILINEAR},
    {"unity_SpecCube1", SOURCE_SECOND_REFLECTION, FILTER_TRILINEAR},
};

static const GlobalNames SHARED = {.uniforms = UNIFORMS,
                                   .uniform_count = COUNT_OF(UNIFORMS),
                                   .textures = TEXTURES,
                                   .texture_count = COUNT_OF(TEXTURES)};

const GlobalUniform *global_uniform(const GlobalNames *own, const char *name) {
    for (size_t i = 0; i < own->uniform_count; i++)
        if (strcmp(own->uniforms[i].name, name) == 0) return &own->uniforms[i];
    return own == &SHARED ? NULL : global_uniform(&SHARED, name);
}

const GlobalTexture *global_texture(const GlobalNames *own, const char *name) {
    for (size_t i = 0; i < own->texture_count; i++)
        if (strcmp(own->textures[i].name, name) == 0) return &own->textures[i];
    return own == &SHARED ? NULL : global_texture(&SHARED, name);
}

// Every global is rows of four floats, and a shader may declare fewer rows or columns than it has.
void global_uniform_write(const GlobalUniform *global, const Globals *globals, const Uniform *uniform,
                          uint32_t *words) {
    const Vec4 *rows = global->size ? (const Vec4 *)((const char *)globals + global->offset) : &global->constant;
    size_t row_count = global->size ? global->size / sizeof *rows : 1, stride = uniform->rows > 1 ? 4 : 1;
    for (size_t element = 0; element < uniform->elements && element * stride < row_count; element++)
        for (size_t row = 0; row < uniform->rows && element * stride + row < row_count; row++)
            for (size_t column = 0; column < uniform->columns && column < 4; column++)
                words[(element * uniform->rows + row) * uniform->columns + column] =
                    uniform_word(rows[element * stride + row][column], uniform->type);
}

void globals_set_time(Globals *globals, double seconds, double frame_seconds) {
    globals->seconds = seconds;
    globals->time = vec4((float)(seconds / 20), (float)seconds, (float)(seconds * 2), (float)(seconds * 3));
    for (int i = 0; i < 4; i++) {
        globals->sin_time[i] = (float)maths_sin(seconds / (8 >> i));
        globals->cos_time[i] = (float)maths_cos(seconds / (8 >> i));
    }
    float step = frame_seconds > 0 ? (float)frame_seconds : 1.f / 30;
    globals->delta_time = vec4(step, 1 / step, step, 1 / step);
}

void globals_update_products(Globals *globals) {
    const ObjectValues *object = &globals->object;
    const View *view = &globals->view;
    Mat4 model_view = mat4_multiply(view->matrix, object->to_world);
    globals->products =
        (Products){mat4_multiply(view->view_projection, object->to_world), model_view, mat4_transpose(model_view),
                   mat4_transpose(mat4_multiply(object->from_world, view->inverse))};
}

ObjectValues object_values(Mat4 to_world) {
    return (ObjectValues){to_world, mat4_inverse(to_world), {0, 0, 0, mat4_mirrors(to_world) ? -1 : 1}};
}
