// The main light's cookie is a texture of its own. The others are drawn into an atlas, a point light's as an
// octahedron.
#include "renderer/pipeline/shared/lights.h"
#include "renderer/pipeline/urp/universal.h"

enum { FORMAT_NONE = -1, FORMAT_RGB, FORMAT_ALPHA };
enum { LARGEST_ATLAS = 2048, LARGEST_SQUARE = 512 };

bool universal_plan_cookies(Pipeline *pipeline, Error *error) {
    UniversalPlan *plan = pipeline->own;
    Arena *arena = &pipeline->arena;
    plan->cookies = ARENA_NEW(arena, const Program *, pipeline->scene->lights.count);
    for (size_t i = 0; i < pipeline->scene->lights.count && pipeline_samples(pipeline, SOURCE_OTHER_COOKIES); i++) {
        const Light *light = pipeline->lights[i].light;
        if (!light->cookie.texture || &pipeline->lights[i] == pipeline->main_light) continue;
        Material *material = plan_own_material(pipeline, "Cookie.shader", error);
        if (!material) return false;
        *LIST_PUSH(arena, material->properties) =
            (Property){.name = "_Cookie", .is_texture = true, .texture = light->cookie};
        if (light->type == LIGHT_POINT) *LIST_PUSH(arena, material->keywords) = "CUBE";
        if (light->cookie_is_alpha) *LIST_PUSH(arena, material->keywords) = "ALPHA";
        plan->cookies[i] = plan_program(pipeline, (Program){.material = material});
        plan->cookie_count++;
    }
    return true;
}

// To where x and y run from -1 to 1 across the cookie, after division by w. A point light's is just its frame.
static Mat4 cookie_matrix(const PlacedLight *placed) {
    const Light *light = placed->plan->light;
    if (light->type == LIGHT_DIRECTIONAL)
        return mat4_multiply(mat4_pose(vec3(-1, -1, 0), 0, 2), light_cookie_matrix(light, placed->pose));
    Mat4 matrix = mat4_inverse(placed->pose);
    if (light->type == LIGHT_SPOT) matrix.rows[3] = matrix.rows[2] * (float)maths_tan(light->angle * MATHS_PI / 360);
    return matrix;
}

static void set_main_cookie(Shot *shot) {
    UniversalGlobals *globals = universal_globals(shot);
    const PlacedLight *sun = shot_light(shot, shot->pipeline->main_light);
    const Light *light = sun->plan->light;
    globals->sun.cookie_format = !light->cookie.texture   ? FORMAT_NONE
                                 : light->cookie_is_alpha ? FORMAT_ALPHA
                                                          : FORMAT_RGB;
    if (!light->cookie.texture) return;
    globals->sun.to_cookie = cookie_matrix(sun);
    globals->shared.textures[SOURCE_COOKIE] =
        (SourceTexture){.texture = light->cookie.texture, .state = &light->cookie.sampler};
}

// A cookie's place runs between the middles of its outermost texels, so that filtering never reaches its neighbours.
void universal_record_cookies(Shot *shot, UniversalLight *lights) {
    const UniversalPlan *plan = shot->pipeline->own;
    Recorder *recorder = shot->recorder;
    set_main_cookie(shot);
    if (!plan->cookie_count) return;
    uint32_t columns = shadow_atlas_columns(plan->cookie_count), square = 0;
    uint32_t side = (uint32_t)maths_clamp(floor((double)LARGEST_ATLAS / columns), 8, LARGEST_SQUARE);
    TextureLayout layout = {
        .shape = TEXTURE_2D, .format = TEXTURE_HDR, .width = columns * side, .height = columns * side};
    Target *atlas = graph_target(recorder->graph, "cookies", 0, layout);
    for (size_t i = 0; i < shot->scene->lights.count; i++) {
        if (!plan->cookies[i]) continue;
        RasterOutputs place = {.left = square % columns * side, .bottom = square / columns * side};
        recorder_blit(recorder, plan->cookies[i]);
        RasterPass pass = {.width = side, .height = side, .samples = 1, .clear_coverage = 1, .outputs = place};
        graph_end_pass(recorder->graph, (GraphPass){.raster = pass, .colour = atlas, .part = square++});
        lights[i].cookie_place =
            vec2_join((float)side - 1, (Vec2){(float)place.left, (float)place.bottom} + 0.5f) / (float)layout.width;
        lights[i].to_cookie = cookie_matrix(lights[i].placed);
    }
    recorder->globals->textures[SOURCE_OTHER_COOKIES].target = atlas;
}
