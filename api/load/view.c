// All of a scene but its objects: lights, background, image effects and the camera.
#include "api/load/loader.h"

#include "api/problem/text.h"
#include "api/request/merge.h"
#include "renderer/scene/framing.h"

#include <string.h>
#include <strings.h>

static float read_float(const cJSON *object, const char *name, float otherwise) {
    return (float)json_number(object, name, otherwise);
}

static void load_light(Loader *loader, const cJSON *json) {
    Node node = LIGHT_DEFAULT_NODE;
    Light light = LIGHT_DEFAULT;
    const char *type = json_text(json, "type", "");
    Vec4 colour = {1, 1, 1, 1};
    read_colour(json_get(json, "color"), &colour);
    light.type = !strcmp(type, "point") ? LIGHT_POINT : !strcmp(type, "spot") ? LIGHT_SPOT : LIGHT_DIRECTIONAL;
    light.colour = colour.xyz;
    light.intensity = read_float(json, "intensity", light.intensity);
    node.position = json_vector(json, "position", node.position);
    // A spot that is not aimed points at the origin.
    node.euler = json_vector(json, "rotation",
                             light.type == LIGHT_SPOT ? rotation_towards(node.position, (Vec3){}) : node.euler);
    light.range = read_float(json, "range", light.range);
    light.angle = read_float(json, "angle", light.angle);
    light.shadows = json_boolean(json, "shadows", false);
    light.node = scene_add_node(&loader->scene, &loader->arena, node);
    *LIST_PUSH(&loader->arena, loader->scene.lights) = light;
}

static bool load_background_picture(Loader *loader, const File *file, Background *background) {
    const ImageAsset *image = assets_image(loader->assets, file, (ImageOptions){.srgb = loader->linear}, loader->error);
    if (!image) return false;
    TextureLayout layout = texture_layout(image->texture);
    loader_count_texture(loader, background->texture = image->texture);
    background->kind = layout.width == 2 * layout.height ? BACKGROUND_PANORAMA : BACKGROUND_PICTURE;
    if (background->kind == BACKGROUND_PANORAMA) background->identity = hash_of_file(file);
    return true;
}

static bool load_background(Loader *loader, cJSON *json, Background *background) {
    const JsonPath *path =
        loader_path(loader, NULL, loader->staged.role == ROLE_BACKGROUND ? "material" : "background", 0);
    const char *name = cJSON_IsString(json) ? json->valuestring : "";
    if (text_has_extension(name, "mat") || text_has_extension(name, "shader")) {
        const Shape *skybox = shape_as(shape_member(&REQUEST_SHAPE, "background"), SHAPE_OBJECT);
        if (!(json = json_set(loader->staged.scene, "background", merge_promote(json, skybox))))
            return error_out_of_memory(loader->error);
    }
    if (cJSON_IsObject(json)) {
        LoadedMaterial *skybox = load_material(loader, json, path, NULL, NULL);
        *background = (Background){BACKGROUND_SKYBOX, .material = skybox ? &skybox->material : NULL};
        return skybox;
    }
    background->kind = BACKGROUND_COLOUR;
    if (read_colour(json, &background->colour)) return true;
    const File *file = loader_find(loader, name);
    if (file || loader->error->kind)
        return (file && load_background_picture(loader, file, background)) || json_point_to(path, loader->error);
    background->kind = strcmp(name, "sky") ? BACKGROUND_TRANSPARENT : BACKGROUND_SKY;
    return !strcmp(name, "sky") || !strcmp(name, "transparent") ||
           loader_refuse_file(loader, path, name,
                              strchr(name, '.') ? "" : ", nor is that a colour, \"sky\" or \"transparent\"");
}

static bool find_pass(Loader *loader, const cJSON *json, const Shader *shader, const JsonPath *path, int *pass) {
    const char *name = json_text(json, "pass", NULL);
    *pass = (int)json_number(json, "pass", -1);
    for (size_t i = 0; name && i < shader->passes.count && *pass < 0; i++)
        if (!strcasecmp(shader->passes.items[i].name, name)) *pass = (int)i;
    if (name ? *pass >= 0 : *pass < (int)shader->passes.count) return true;
    char given[JSON_BRIEF_SIZE];
    return loader_refuse(loader, &(JsonPath){path, "pass"},
                         "the shader \"%s\" has no pass %s; it has %zu, counted from 0", shader->name,
                         json_brief(json_get(json, "pass"), given), shader->passes.count);
}

static bool load_post(Loader *loader, const cJSON *list) {
    const JsonPath *list_path = loader_path(loader, NULL, "post", 0);
    size_t index = 0;
    JSON_EACH(json, list) {
        bool is_subject = loader->staged.role == ROLE_POST && json == list->child;
        const JsonPath *path =
            is_subject ? loader_path(loader, NULL, "material", 0) : loader_path(loader, list_path, NULL, index++);
        LoadedMaterial *loaded = load_material(loader, json, path, NULL, NULL);
        int pass;
        if (!loaded || !find_pass(loader, json, loaded->material.shader, path, &pass)) return false;
        *LIST_PUSH(&loader->arena, loader->scene.post) = (PostEffect){&loaded->material, pass};
    }
    return true;
}

bool load_surroundings(Loader *loader) {
    const cJSON *json = loader->staged.scene, *bloom = json_get(json, "bloom");
    Scene *scene = &loader->scene;
    JSON_EACH(light, json_get(json, "lights")) load_light(loader, light);
    Vec4 ambient = {};
    scene->has_ambient = read_colour(json_get(json, "ambient"), &ambient);
    scene->ambient = ambient.xyz;
    if (bloom && !cJSON_IsFalse(bloom))
        scene->bloom = (Bloom){read_float(bloom, "intensity", BLOOM_DEFAULT.intensity),
                               read_float(bloom, "threshold", BLOOM_DEFAULT.threshold),
                               read_float(bloom, "radius", BLOOM_DEFAULT.radius)};
    return load_background(loader, json_get(json, "background"), &scene->background) &&
           load_post(loader, json_get(json, "post"));
}

static void write_vector(cJSON *object, const char *name, Vec3 vector) {
    if (!json_get(object, name)) json_set_vector(object, name, vector);
}

static void write_float(cJSON *object, const char *name, float number) {
    if (!json_get(object, name)) json_set(object, name, json_create_float(number));
}

bool load_camera(Loader *loader) {
    cJSON *json = json_ensure_object(loader->staged.scene, "camera");
    Scene *scene = &loader->scene;
    Camera *camera = &scene->camera;
    bool placed = json_get(json, "position");
    *camera = CAMERA_DEFAULT;
    camera->position = json_vector(json, "position", camera->position);
    camera->rotation = json_vector(json, "rotation", placed ? (Vec3){} : loader->staged.view);
    camera->fov = read_float(json, "fov", camera->fov);
    camera->orthographic_size = read_float(json, "orthographic_size", 0);
    // Where there is only a sky, a turntable turns the camera.
    camera->orbit =
        read_float(json, "orbit", scene->turntable && !scene->objects.count ? (float)(360 / scene->turntable) : 0);
    camera->pivot = json_get(json, "look_at") ? json_vector(json, "look_at", (Vec3){}) : framing_centre(scene);
    if (!placed) {
        framing_place_camera(scene);
        camera->position = camera->pivot + (camera->position - camera->pivot) * loader->staged.distance;
    }
    if (json_get(json, "look_at") || (!json_get(json, "rotation") && (!placed || loader->staged.faces_subject))) {
        camera->rotation = rotation_towards(camera->position, camera->pivot);
        write_vector(json, "look_at", camera->pivot);
    }
    framing_fit_clip_planes(scene);
    camera->near = read_float(json, "near", camera->near);
    camera->far = read_float(json, "far", camera->far);
    const JsonPath path = {&(JsonPath){NULL, "camera"}, json_get(json, "near") ? "near" : "far"};
    if (camera->near <= 0 && !camera->orthographic_size)
        return loader_refuse(loader, &path, "near must be above 0 for a perspective camera");
    if (camera->far <= camera->near)
        return loader_refuse(loader, &path, "far (%g) must be beyond near (%g)", camera->far, camera->near);
    write_vector(json, "position", camera->position);
    write_float(json, "fov", camera->fov);
    write_float(json, "near", camera->near);
    write_float(json, "far", camera->far);
    scene_settle(scene, &loader->arena);
    return true;
}
