// All of a scene but its objects: lights, background, image effects and the camera.
#include "api/load/loader.h"

#include "api/load/particle_stage.h"
#include "renderer/scene/framing.h"

#include <string.h>
#include <strings.h>

static bool load_light_cookie(Loader *loader, const LightFields *fields, Light *light) {
    const File *file = loader_find(loader, fields->cookie);
    if (!file) return loader_refuse_file(loader, FIELD_PATH(fields, cookie), fields->cookie, "");
    if (fields->has.cookie_size) light->cookie_size = fields->cookie_size;
    return load_cookie(loader, light, file) || json_point_to(FIELD_PATH(fields, cookie), loader->error);
}

static bool load_light(Loader *loader, const LightFields *fields) {
    Node node = LIGHT_DEFAULT_NODE;
    Light light = LIGHT_DEFAULT;
    light.type = fields->type;
    light.colour = fields->color.xyz;
    light.intensity = FIELD_OR(fields, intensity, light.intensity);
    node.position = FIELD_OR(fields, position, node.position);
    // A spot that is not aimed points at the origin.
    node.euler =
        FIELD_OR(fields, rotation, light.type == LIGHT_SPOT ? rotation_towards(node.position, (Vec3){}) : node.euler);
    light.range = FIELD_OR(fields, range, light.range);
    light.angle = FIELD_OR(fields, angle, light.angle);
    light.shadows = fields->shadows;
    if (fields->cookie && !load_light_cookie(loader, fields, &light)) return false;
    light.node = scene_add_node(&loader->scene, &loader->arena, node);
    *LIST_PUSH(&loader->arena, loader->scene.lights) = light;
    return true;
}

static bool load_fog(Loader *loader, const FogFields *fields, Fog *fog) {
    if (fog->mode == FOG_OFF) *fog = FOG_DEFAULT;
    *fog = (Fog){.mode = cJSON_IsFalse(fields->lone) ? FOG_OFF : FIELD_OR(fields, mode, fog->mode),
                 .colour = FIELD_OR(fields, color, fog->colour),
                 .density = FIELD_OR(fields, density, fog->density),
                 .start = FIELD_OR(fields, start, fog->start),
                 .end = FIELD_OR(fields, end, fog->end)};
    return fog->mode != FOG_LINEAR || fog->end > fog->start ||
           loader_refuse(loader, fields->path, "fog's end (%g) must be beyond its start (%g)", fog->end, fog->start);
}

static bool load_background_picture(Loader *loader, const File *file, Background *background) {
    const ImageAsset *image =
        assets_image(loader->assets, file, (ImageOptions){.srgb = true, .gamma = !loader->linear}, loader->error);
    if (!image) return false;
    TextureLayout layout = texture_layout(image->texture);
    loader_count_texture(loader, background->texture = image->texture);
    background->kind = layout.width == 2 * layout.height ? BACKGROUND_PANORAMA : BACKGROUND_PICTURE;
    if (background->kind == BACKGROUND_PICTURE) return true;
    background->identity = hash_of_file(file);
    background->material = NULL;
    return true;
}

static bool load_background(Loader *loader, const MaterialFields *fields, Background *background) {
    if (!fields->lone || fields->mat || fields->shader) {
        LoadedMaterial *skybox = load_material(loader, fields, NULL, NULL);
        *background = (Background){.kind = BACKGROUND_SKYBOX, .material = skybox ? &skybox->material : NULL};
        return skybox;
    }
    background->kind = BACKGROUND_COLOUR;
    if (json_read_colour(fields->lone, &background->colour)) return true;
    const char *name = record_text(fields);
    const JsonPath *path = fields->path;
    const File *file = loader_find(loader, name);
    if (file || loader->error->kind)
        return (file && load_background_picture(loader, file, background)) || json_point_to(path, loader->error);
    background->kind = strcmp(name, "sky") ? BACKGROUND_TRANSPARENT : BACKGROUND_SKY;
    if (background->kind == BACKGROUND_SKY) background->material = NULL;
    return !strcmp(name, "sky") || !strcmp(name, "transparent") ||
           loader_refuse_file(loader, path, name,
                              strchr(name, '.') ? "" : ", nor is that a colour, \"sky\" or \"transparent\"");
}

static bool find_pass(Loader *loader, const MaterialFields *fields, const Shader *shader, int *pass) {
    const char *name = cJSON_GetStringValue(fields->pass);
    *pass = cJSON_IsNumber(fields->pass) ? fields->pass->valueint : -1;
    for (size_t i = 0; name && i < shader->passes.count && *pass < 0; i++)
        if (!strcasecmp(shader->passes.items[i].name, name)) *pass = (int)i;
    if (name ? *pass >= 0 : *pass < (int)shader->passes.count) return true;
    char given[JSON_BRIEF_SIZE];
    return loader_refuse(loader, FIELD_PATH(fields, pass),
                         "the shader \"%s\" has no pass %s; it has %zu, counted from 0", shader->name,
                         json_brief(fields->pass, given), shader->passes.count);
}

static bool load_post(Loader *loader, MaterialFieldsList list) {
    EACH_ITEM(fields, list) {
        LoadedMaterial *loaded = load_material(loader, fields, NULL, NULL);
        int pass;
        if (!loaded || !find_pass(loader, fields, loaded->material.shader, &pass)) return false;
        *LIST_PUSH(&loader->arena, loader->scene.post) = (PostEffect){.material = &loaded->material, .pass = pass};
    }
    return true;
}

bool load_surroundings(Loader *loader) {
    const RequestFields *fields = loader->staged.scene;
    const BloomFields *bloom = &fields->bloom;
    Scene *scene = &loader->scene;
    EACH_ITEM(light, fields->lights)
        if (!load_light(loader, light)) return false;
    if (fields->has.fog && !load_fog(loader, &fields->fog, &scene->fog)) return false;
    if (fields->has.ambient) {
        scene->lighting.ambient = AMBIENT_FLAT;
        scene->lighting.reflection = REFLECT_AMBIENT;
        scene->lighting.sky = scene->lighting.equator = scene->lighting.ground = fields->ambient.xyz;
    }
    if (fields->has.bloom && !cJSON_IsFalse(bloom->lone))
        scene->bloom = (Bloom){.intensity = FIELD_OR(bloom, intensity, BLOOM_DEFAULT.intensity),
                               .threshold = FIELD_OR(bloom, threshold, BLOOM_DEFAULT.threshold),
                               .radius = FIELD_OR(bloom, radius, BLOOM_DEFAULT.radius)};
    return (!fields->has.background || load_background(loader, &fields->background, &scene->background)) &&
           load_post(loader, fields->post);
}

static void frame_subject(Loader *loader, CameraFields *fields) {
    Scene *scene = &loader->scene;
    Camera *camera = &scene->camera;
    bool placed = fields->has.position;
    *camera = CAMERA_DEFAULT;
    camera->position = FIELD_OR(fields, position, camera->position);
    camera->rotation = FIELD_OR(fields, rotation, placed ? (Vec3){} : loader->staged.view);
    camera->fov = FIELD_OR(fields, fov, camera->fov);
    camera->orthographic_size = fields->orthographic_size;
    // Where there is only a sky, a turntable turns the camera.
    camera->orbit =
        FIELD_OR(fields, orbit, scene->turntable && !scene->objects.count ? (float)(360 / scene->turntable) : 0);
    Bounds bounds = framing_bounds(scene);
    camera->pivot = FIELD_OR(fields, look_at, bounds_centre(bounds));
    if (!placed) {
        framing_place_camera(scene, bounds);
        camera->position = camera->pivot + (camera->position - camera->pivot) * loader->staged.distance;
    }
    if (fields->has.look_at || (!fields->has.rotation && (!placed || loader->staged.faces_subject))) {
        camera->rotation = rotation_towards(camera->position, camera->pivot);
        FIELD_SET(fields, look_at, camera->pivot);
    }
    framing_fit_clip_planes(scene, bounds);
}

// It leaves its node only when the request moves it.
static void adjust_saved_camera(Scene *scene, CameraFields *fields) {
    Camera *camera = &scene->camera;
    Mat4 pose = mat4_without_scale(scene_node(scene, camera->node)->rest);
    camera->fov = FIELD_OR(fields, fov, camera->fov);
    camera->orthographic_size = FIELD_OR(fields, orthographic_size, fields->has.fov ? 0 : camera->orthographic_size);
    if (!camera->orthographic_size && camera->near <= 0) camera->near = CAMERA_DEFAULT.near;
    camera->orbit = fields->orbit;
    if (camera->orbit != 0 || scene->turntable != 0)
        camera->pivot = FIELD_OR(fields, look_at, bounds_centre(framing_bounds(scene)));
    if (!fields->has.position && !fields->has.rotation && !fields->has.look_at) return;
    camera->node = NODE_WORLD;
    camera->position = FIELD_OR(fields, position, mat4_column(pose, 3));
    camera->rotation = fields->has.look_at ? rotation_towards(camera->position, fields->look_at)
                                           : FIELD_OR(fields, rotation, rotation_of(pose));
}

// A scene file's lights, probes and sky belong to its objects, so its turntable takes the camera round instead.
static void orbit_for_turntable(Scene *scene) {
    if (scene->turntable != 0) scene->camera.orbit -= (float)(360 / scene->turntable);
    scene->turntable = 0;
}

// So that the staged request gives the same picture.
static void record_camera(const Camera *camera, CameraFields *fields) {
    if (camera->node == NODE_WORLD) FIELD_SET(fields, position, camera->position);
    if (camera->orthographic_size) FIELD_SET(fields, orthographic_size, camera->orthographic_size);
    FIELD_SET(fields, fov, camera->fov);
    FIELD_SET(fields, near, camera->near);
    FIELD_SET(fields, far, camera->far);
}

bool load_camera(Loader *loader) {
    CameraFields *fields = &loader->staged.scene->camera;
    Scene *scene = &loader->scene;
    Camera *camera = &scene->camera;
    if (!pose_with_particles(loader)) return false;
    if (scene_file_camera(loader, camera))
        adjust_saved_camera(scene, fields);
    else
        frame_subject(loader, fields);
    if (loader->unity.scene) orbit_for_turntable(scene);
    camera->near = FIELD_OR(fields, near, camera->near);
    camera->far = FIELD_OR(fields, far, camera->far);
    const JsonPath *path = fields->has.near ? FIELD_PATH(fields, near) : FIELD_PATH(fields, far);
    if (camera->near <= 0 && !camera->orthographic_size)
        return loader_refuse(loader, path, "near must be above 0 for a perspective camera");
    if (camera->far <= camera->near)
        return loader_refuse(loader, path, "far (%g) must be beyond near (%g)", camera->far, camera->near);
    record_camera(camera, fields);
    scene_settle(scene, &loader->arena);
    return true;
}
