#include "renderer/pipeline/shared/background.h"

#include "renderer/assets/primitives.h"
#include "renderer/pipeline/shared/environment.h"
#include "renderer/pipeline/shared/lights.h"

static const Vec4 SUN_OF_NO_LIGHT = {0, 0, -1, 0};

static bool has_default_sky(const Scene *scene) {
    return scene->background.kind != BACKGROUND_PANORAMA && !scene->background.material;
}

static void set_main_texture(Pipeline *pipeline, Material *material, TextureValue value) {
    *LIST_PUSH(&pipeline->arena, material->properties) =
        (Property){.name = "_MainTex", .is_texture = true, .texture = value};
    // 8-bit pictures are in the project's colour space once sampled, but HDR ones are always linear.
    if (pipeline->scene->gamma && texture_layout(value.texture).format == TEXTURE_HDR)
        *LIST_PUSH(&pipeline->arena, material->keywords) = "ENCODE_GAMMA";
}

static bool plan_picture(Pipeline *pipeline, Error *error) {
    const Scene *scene = pipeline->scene;
    Material *material = plan_own_material(pipeline, "Copy.shader", error);
    if (!material) return false;
    TextureLayout layout = texture_layout(scene->background.texture);
    float wider = (float)((double)layout.width * scene->height / ((double)layout.height * scene->width));
    Vec2 tiling = {fminf(1 / wider, 1), fminf(wider, 1)};
    SamplerState sampler = {{WRAP_CLAMP, WRAP_CLAMP}, FILTER_TRILINEAR};
    set_main_texture(pipeline, material,
                     (TextureValue){scene->background.texture, NULL, tiling, (1 - tiling) / 2, sampler});
    pipeline->picture = plan_program(pipeline, (Program){material});
    return true;
}

static const Material *sky_material(Pipeline *pipeline, Error *error) {
    const Background *background = &pipeline->scene->background;
    if (background->material) return background->material;
    if (background->kind != BACKGROUND_PANORAMA) return plan_own_material(pipeline, "Skybox/Procedural", error);
    Material *material = plan_own_material(pipeline, "Panorama.shader", error);
    SamplerState sampler = {{WRAP_REPEAT, WRAP_CLAMP}, FILTER_TRILINEAR};
    if (material)
        set_main_texture(pipeline, material, (TextureValue){.texture = background->texture, .sampler = sampler});
    return material;
}

// Its texture coordinates are its positions.
static VertexData sky_dome(void) {
    const Mesh *dome = mesh_sky_dome();
    VertexData data = mesh_vertex_data(dome, 0);
    for (VertexAttribute *attribute = data.attributes; attribute < data.attributes + data.attribute_count; attribute++)
        if (attribute->values == dome->uvs[0])
            *attribute = (VertexAttribute){attribute->semantic, dome->positions, 3, 3};
    return data;
}

// A skybox of six passes draws a quad with each: +Z, -Z, +X, -X, +Y, -Y.
static Mat4 six_sided_pose(size_t side) {
    static const Vec3 TURNS[CUBE_FACES] = {{0, 0, 0}, {0, 180, 0}, {0, 90, 0}, {0, -90, 0}, {-90, 0, 0}, {90, 0, 0}};
    return mat4_multiply(mat4_rotation(TURNS[side]), mat4_pose(vec3(0, 0, 1), 0, 2));
}

static VertexData six_sided_quad(size_t side, Arena *arena) {
    const Mesh *quad = mesh_built_in("quad");
    Mesh turned = *quad;
    turned.positions = ARENA_NEW(arena, float, 3 * quad->vertex_count);
    for (size_t i = 0; i < quad->vertex_count; i++)
        vec3_store(turned.positions + 3 * i, mat4_point(six_sided_pose(side), vec3_load(quad->positions + 3 * i)));
    return mesh_vertex_data(&turned, 0);
}

static VertexData sky_vertices(Pipeline *pipeline, size_t pass) {
    if (pipeline->sky.count == CUBE_FACES) return six_sided_quad(pass, &pipeline->arena);
    bool is_panorama = pipeline->scene->background.kind == BACKGROUND_PANORAMA;
    return is_panorama ? mesh_vertex_data(mesh_built_in("cube"), 0) : sky_dome();
}

static bool plan_sky(Pipeline *pipeline, Error *error) {
    const Material *material = sky_material(pipeline, error);
    if (!material) return false;
    for (size_t i = 0; i < material->shader->passes.count; i++) {
        const ShaderPass *pass = &material->shader->passes.items[i];
        if (pass->kind == PASS_DRAW && role_draws_surface(pass->role))
            *LIST_PUSH(&pipeline->arena, pipeline->sky) =
                plan_program(pipeline, (Program){.material = material, .pass = i});
    }
    pipeline->sky_vertices = ARENA_NEW(&pipeline->arena, VertexData, pipeline->sky.count);
    for (size_t i = 0; i < pipeline->sky.count; i++) pipeline->sky_vertices[i] = sky_vertices(pipeline, i);
    return true;
}

bool background_plan(Pipeline *pipeline, Error *error) {
    BackgroundKind kind = pipeline->scene->background.kind;
    if (kind == BACKGROUND_PICTURE) return plan_picture(pipeline, error);
    pipeline->sky_is_seen = background_is_sky(kind);
    return !pipeline->sky_is_seen || plan_sky(pipeline, error);
}

static bool has_sun(const Pipeline *pipeline) {
    return pipeline->main_light != &pipeline->lights[pipeline->scene->lights.count];
}

// Unity leaves the disc out of the sky's light, since the sun lights the scene directly.
static Vec4 captured_sun_colour(const Pipeline *pipeline) {
    const Material *material = pipeline->scene->background.material;
    return material && !shader_property(material->shader, "_SunDisk") ? pipeline->main_light->colour : 0;
}

static Vec4 sun_at_start(const Pipeline *pipeline) {
    if (!has_sun(pipeline)) return SUN_OF_NO_LIGHT;
    return light_vector(pipeline->main_light->light, pipeline->main_light->light->start.pose);
}

static Hash environment_key(const Pipeline *pipeline) {
    static atomic_ulong unnamed_skies;
    const Scene *scene = pipeline->scene;
    Hasher hasher;
    hash_begin(&hasher, scene->gamma ? "environment in gamma" : "environment");
    const Hash *identity = &scene->background.identity;
    if (!has_default_sky(scene)) {
        hash_add(&hasher, identity, sizeof *identity);
        if (hash_equal(identity, &(Hash){}))
            hash_add(&hasher, &(unsigned long){unnamed_skies++}, sizeof(unsigned long));
    }
    if (scene->background.kind != BACKGROUND_PANORAMA)
        hash_add(&hasher, (Vec4[]){sun_at_start(pipeline), captured_sun_colour(pipeline)}, 2 * sizeof(Vec4));
    return hash_end(&hasher);
}

bool background_plan_lighting(Pipeline *pipeline, Error *error) {
    if (!pipeline_needs_environment(pipeline)) return true;
    pipeline->environment_key = environment_key(pipeline);
    return pipeline->sky_is_seen || plan_sky(pipeline, error);
}

Vec4 background_colour(const Scene *scene) {
    if (scene->background.kind == BACKGROUND_TRANSPARENT) return 0;
    if (scene->background.kind != BACKGROUND_COLOUR) return vec4(0, 0, 0, 1);
    Vec4 colour = scene_colour(scene, scene->background.colour);
    colour.w = (float)maths_clamp(colour.w, 0, 1);
    colour.xyz *= colour.w;
    return colour;
}

void background_record_sky(Recorder *recorder, Mat4 pose, Lens lens) {
    const Pipeline *pipeline = recorder->pipeline;
    Vec4 light = recorder->globals->light_vector;
    if (!has_sun(pipeline)) recorder->globals->light_vector = SUN_OF_NO_LIGHT;
    recorder->globals->view = view_of_sky(pose, lens);
    recorder->globals->object = object_values(mat4_pose(mat4_column(pose, 3), 0, fminf(lens.far, 1e6f)));
    for (size_t i = 0; i < pipeline->sky.count; i++) {
        Draw *draw = recorder_draw(recorder, pipeline->sky.items[i], &pipeline->sky_vertices[i], false);
        draw->state.cull = CULL_OFF;
        draw->state.depth_write = false;
    }
    recorder->globals->light_vector = light;
}

void background_record_picture(Recorder *recorder) {
    if (recorder->pipeline->picture) recorder_blit(recorder, recorder->pipeline->picture);
}

Target *background_record_capture(Recorder *recorder) {
    const Pipeline *pipeline = recorder->pipeline;
    Globals *globals = recorder->globals;
    Target *capture = graph_target(recorder->graph, "sky", 0, SKY_CAPTURE_LAYOUT);
    uint32_t side = SKY_CAPTURE_LAYOUT.width;
    Lens lens = {false, 1, 1, CAMERA_DEFAULT.near, CAMERA_DEFAULT.far};
    globals_set_time(globals, 0, 0);
    globals->light_vector = sun_at_start(pipeline);
    globals->light_colour = captured_sun_colour(pipeline);
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        Mat4 pose = cube_face_pose(face, 0);
        globals->camera = camera_values(pose, lens, side, side);
        background_record_sky(recorder, pose, lens);
        recorder_end_fill(recorder, capture, face);
    }
    return capture;
}
