// Chooses a stage, merges the request over it, and moves the material and the props to their places.
#include "api/staging/staging.h"

#include "api/problem/text.h"
#include "api/request/json.h"
#include "api/request/merge.h"
#include "api/staging/props.h"
#include "api/staging/traits.h"
#include "renderer/assets/effects.h"
#include "renderer/formats/built_in.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

extern const FileList stage_files;

enum { FRAMING_FOV = 35 }; // A longer lens than Unity's distorts a close subject less.
#define UNITY_BACKGROUND_COLOUR "#314d79"

static const char *const STAGES[] = {"object", "backdrop", "occluder", "sprite", "screen", "image-effect", "skybox"};

const File *staging_file(const char *name) {
    const File *file = file_list_find(stage_files, name);
    return file ? file : file_list_find(effect_files, name);
}

bool shader_is_built_in(const File *file) {
    return file == staging_file(file->name) || file == file_list_find(unity_shader_files, file->name);
}

static cJSON *parse_stage(const File *file, Error *error) {
    return json_parse(file->bytes, file->size, file->name, error);
}

static bool refuse_name(const char *name, bool may_be_stage, Error *error) {
    Suggestion suggestion = {.typed = name};
    Buffer names = {};
    for (size_t i = 0; i < EFFECT_COUNT + (may_be_stage ? COUNT_OF(STAGES) : 0); i++) {
        const char *known = i < EFFECT_COUNT ? EFFECT_NAMES[i] : STAGES[i - EFFECT_COUNT];
        suggestion_consider(&suggestion, known);
        buffer_format(&names, "%s%s", i ? ", " : "; there are ", known);
    }
    error_set(error, ERROR_REQUEST, "unknown %s \"%.100s\"%s", may_be_stage ? "staging" : "effect", name,
              *suggestion.hint || names.failed ? suggestion.hint : names.bytes);
    buffer_destroy(&names);
    return false;
}

cJSON *staging_of_effect(const char *name, Error *error) {
    const File *file = effect_staging(name);
    if (!file) refuse_name(name, false, error);
    return file ? parse_stage(file, error) : NULL;
}

static cJSON *stage_named(const char *name, Error *error) {
    char path[64];
    snprintf(path, sizeof path, "stage/%s.json", name);
    const File *file = file_list_find(stage_files, path);
    if (file) return parse_stage(file, error);
    refuse_name(name, true, error);
    error_point_to(error, "/staging");
    return NULL;
}

static void remove_fields(cJSON *object, const char *const *names) {
    for (; *names; names++) cJSON_DeleteItemFromObjectCaseSensitive(object, *names);
}

static bool is_screen(const cJSON *object) { return !strcasecmp(json_text(object, "mesh", ""), "screen"); }

static bool camera_is_free(const cJSON *scene) {
    const cJSON *camera = json_get(scene, "camera");
    return !json_get(camera, "position") && !json_get(camera, "rotation");
}

// For a camera that has gone round to a model's front.
static void turn_lights(cJSON *lights) {
    JSON_EACH(light, lights) {
        if (json_get(light, "rotation"))
            json_set_vector(light, "rotation", json_vector(light, "rotation", (Vec3){}) + vec3(0, 180, 0));
        if (json_get(light, "position"))
            json_set_vector(light, "position", json_vector(light, "position", (Vec3){}) * vec3(-1, 1, -1));
    }
}

// A bare shader's stage, with what of an effect's own still applies on another mesh.
static cJSON *borrow_stage(const cJSON *request, const Subject *subject, cJSON *effect, Staged *staged, Error *error) {
    const char *named = json_text(request, "staging", NULL);
    staged->stage = named && !effect_staging(named) ? named
                    : is_screen(request)            ? "screen"
                                                    : traits_choose_stage(request, subject, error);
    cJSON *stage = staged->stage ? stage_named(staged->stage, error) : NULL, *kept = json_get(effect, "request");
    remove_fields(kept, (const char *[]){"mesh", "camera", "position", "rotation", "scale", "spin", NULL});
    if (is_screen(request))
        remove_fields(kept, (const char *[]){"background", "lights", "ambient", "bloom", "post", NULL});
    if (subject->is_model && camera_is_free(request)) turn_lights(json_get(kept, "lights"));
    if (stage) merge_over(json_get(stage, "request"), kept, &REQUEST_SHAPE, MERGE_FIELDS);
    cJSON_Delete(effect);
    return stage;
}

static cJSON *choose_stage(const cJSON *request, const Subject *subject, Staged *staged, Error *error) {
    const char *name = json_text(request, "staging", "");
    if (!effect_staging(name)) name = json_text(json_get(request, "material"), "effect", NULL);
    cJSON *effect = name ? staging_of_effect(name, error) : NULL;
    if (name && !effect) return NULL;
    const char *own_mesh = json_text(json_get(effect, "request"), "mesh", "sphere");
    if (!effect || strcmp(json_text(request, "mesh", own_mesh), own_mesh) != 0 ||
        strcmp(json_text(request, "staging", name), name) != 0)
        return borrow_stage(request, subject, effect, staged, error);
    staged->stage = name;
    return effect;
}

// A stage's values are for shaders that have a use for them, and a model's own texture comes before a stage's.
static void drop_unused_values(cJSON *properties, const Subject *subject) {
    for (cJSON *value = json_first(properties), *next; value; value = next) {
        next = value->next;
        if (!shader_spells(subject->material->shader, value->string) ||
            (subject->is_textured_model && !strcmp(value->string, "_MainTex")))
            cJSON_Delete(cJSON_DetachItemViaPointer(properties, value));
    }
}

static void add_samples(cJSON *properties, const Subject *subject, Role role) {
    const Material *material = subject->material;
    const ShaderPropertyList *declared = &material->shader->properties;
    for (size_t i = 0; i < declared->count; i++) {
        const ShaderProperty *property = &declared->items[i];
        const char *sample = traits_choose_sample(material->shader, property);
        bool is_frame = role == ROLE_POST && !strcmp(property->name, "_MainTex");
        // A sprite's picture is never the material's to give.
        bool is_wanted = subject->is_own_shader || (sample && !strcmp(sample, "sample:sprite"));
        if (sample && is_wanted && !is_frame && !subject_has_picture(subject, property->name))
            json_set(properties, property->name, cJSON_CreateString(sample));
    }
}

// Models face +Z, and what is deep or lies flat shows little from straight ahead.
static Vec3 choose_view(const cJSON *object, const Subject *subject) {
    static const struct {
        const char *mesh;
        float pitch, yaw;
    } VIEWS[] = {{"cube", 22, -32}, {"plane", 45, 0}, {"quad", 0, 0}, {"torus", 35, 0}, {"cylinder", 18, 0}};
    Vec3 extent = subject->bounds.high - subject->bounds.low;
    if (subject->is_model) {
        if (extent.y < 0.2f * fminf(extent.x, extent.z)) return vec3(45, 180, 0);
        return extent.z > 0.7f * extent.x ? vec3(15, 210, 0) : vec3(extent.z < 0.01f * extent.y ? 0 : 8, 180, 0);
    }
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++)
        if (!strcasecmp(json_text(object, "mesh", ""), VIEWS[i].mesh)) return vec3(VIEWS[i].pitch, VIEWS[i].yaw, 0);
    return vec3(8, 0, 0);
}

// Unity's default light, which comes over the left shoulder of a camera that looks along +Z.
static void add_light(cJSON *scene, bool turned) {
    if (json_get(scene, "lights")) return;
    cJSON *light = cJSON_CreateObject();
    cJSON_AddStringToObject(light, "type", "directional");
    cJSON_AddStringToObject(light, "color", "#fff4d6");
    json_set_vector(light, "rotation", vec3(50, turned ? 150 : -30, 0));
    cJSON_AddTrueToObject(light, "shadows");
    if (!cJSON_AddItemToArray(cJSON_AddArrayToObject(scene, "lights"), light)) cJSON_Delete(light);
}

// Moves the subject from the top level to where its role says.
static cJSON *place_subject(cJSON *scene, Role role) {
    cJSON *object = cJSON_CreateObject(), *objects = cJSON_AddArrayToObject(scene, "objects");
    for (const Field *field = OBJECT_SHAPE.fields; field->name; field++) json_move(scene, object, field->name);
    if (role == ROLE_OBJECT && cJSON_AddItemToArray(objects, object)) return object;
    cJSON *material = cJSON_DetachItemFromObjectCaseSensitive(object, "material");
    if (role == ROLE_BACKGROUND) json_set(scene, "background", material);
    if (role == ROLE_POST && !json_get(scene, "post")) cJSON_AddArrayToObject(scene, "post");
    if (role == ROLE_POST && !cJSON_InsertItemInArray(json_get(scene, "post"), 0, material)) cJSON_Delete(material);
    cJSON_Delete(object);
    return NULL;
}

// The stage's own request, with its values cut down to the subject's shader and then added to.
static cJSON *take_defaults(const cJSON *request, const Subject *subject, cJSON *stage, const Staged *staged) {
    cJSON *defaults = cJSON_DetachItemFromObjectCaseSensitive(stage, "request");
    if (!subject->material) {
        cJSON_DeleteItemFromObjectCaseSensitive(defaults, "material");
        return defaults;
    }
    cJSON *values = json_ensure_object(json_ensure_object(defaults, "material"), "properties");
    drop_unused_values(values, subject);
    if (json_boolean(request, "props", true) && !effect_staging(staged->stage) && !json_get(request, "mesh"))
        add_samples(values, subject, staged->role);
    return defaults;
}

static bool read_role(const cJSON *request, const cJSON *stage, Staged *staged, Error *error) {
    const char *role = json_text(stage, "role", "");
    staged->role = !strcmp(role, "post") ? ROLE_POST : !strcmp(role, "background") ? ROLE_BACKGROUND : ROLE_OBJECT;
    if (staged->role == ROLE_OBJECT || (json_get(request, "material") && !traits_request_has_object(request)))
        return true;
    error_set(error, ERROR_REQUEST, "the staging \"%s\" needs one material, and has no mesh to choose or place",
              staged->stage);
    return error_point_to(error, "/staging");
}

static bool stage_material(const cJSON *request, const Subject *subject, cJSON *stage, Staged *staged, Error *error) {
    if (!read_role(request, stage, staged, error)) return false;
    cJSON *scene = staged->scene = take_defaults(request, subject, stage, staged);
    if (!scene || !merge_over(scene, request, &REQUEST_SHAPE, MERGE_FIELDS)) return error_out_of_memory(error);
    if (!json_get(scene, "mesh")) cJSON_AddStringToObject(scene, "mesh", "sphere");

    // An effect's props are part of its picture. Others would only defeat a transparent background.
    bool is_effects = effect_staging(staged->stage);
    bool see_through = !is_effects && !strcmp(json_text(scene, "background", ""), "transparent");
    bool has_props = json_boolean(request, "props", !see_through) && !is_screen(scene);
    cJSON *props = has_props ? json_get(stage, "props") : NULL;
    if (json_get(request, "background")) props_drop_walls(props);
    if (staged->role == ROLE_OBJECT && !is_screen(scene) && traits_sky_would_cover(subject)) {
        if (!json_get(scene, "background")) cJSON_AddStringToObject(scene, "background", UNITY_BACKGROUND_COLOUR);
        props_draw_first(props);
    }

    cJSON *object = place_subject(scene, staged->role);
    staged->faces_subject = !json_get(request, "position");
    staged->view = choose_view(object, subject);
    if (!subject->is_model) staged->distance = (float)json_number(stage, "distance", 1);
    if (object && camera_is_free(scene) && !json_get(json_get(scene, "camera"), "fov"))
        cJSON_AddNumberToObject(json_ensure_object(scene, "camera"), "fov", FRAMING_FOV);
    if (object && !is_effects) props_place(props, object, subject->bounds, json_get(scene, "camera"), staged->view.y);
    props_add(scene, json_get(stage, "exhibits"), false);
    // A pool must turn with its water.
    props_add(scene, props, !(is_effects && json_get(scene, "turntable") && !camera_is_free(scene)));
    return true;
}

bool staging_resolve(const cJSON *request, const Subject *subject, Staged *staged, Error *error) {
    *staged = (Staged){.stage = "", .distance = 1};
    if (json_get(request, "objects")) {
        if (!(staged->scene = cJSON_Duplicate(request, true))) return error_out_of_memory(error);
        bool has_floor = false;
        JSON_EACH(object, json_get(request, "objects"))
            has_floor |= !strcasecmp(json_text(object, "mesh", ""), "plane");
        staged->view = vec3(has_floor ? 30 : 0, subject->is_model ? 180 : 0, 0);
    } else {
        cJSON *stage = choose_stage(request, subject, staged, error);
        bool done = stage && stage_material(request, subject, stage, staged, error);
        cJSON_Delete(stage);
        if (!done) return false;
    }
    cJSON *scene = staged->scene;
    remove_fields(scene, (const char *[]){"staging", "props", NULL});
    add_light(scene, subject->is_model && camera_is_free(scene));
    bool has_screen = false;
    JSON_EACH(object, json_get(scene, "objects")) has_screen |= is_screen(object);
    if (!json_get(scene, "background")) cJSON_AddStringToObject(scene, "background", has_screen ? "#000000" : "sky");
    return true;
}
