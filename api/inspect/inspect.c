// Reports on a request, and on the built-in effects.
#include "api/inspect/inspect.h"

#include "api/files/library.h"
#include "api/inspect/describe.h"
#include "api/problem/problem.h"
#include "renderer/assets/effects.h"
#include "renderer/assets/shader/graph.h"
#include "renderer/pipeline/pipeline.h"

#include <stdlib.h>
#include <string.h>

static void add_names(cJSON *report, const char *member, NameList names) {
    cJSON *list = cJSON_AddArrayToObject(report, member);
    for (size_t i = 0; i < names.count; i++) json_add_text(list, NULL, names.items[i]);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// In place.
static NameList sorted_once(TextList names) {
    if (names.count) qsort(names.items, names.count, sizeof *names.items, compare_names);
    size_t count = 0;
    EACH_ITEM(name, names)
        if (**name && (!count || strcmp(*name, names.items[count - 1]) != 0)) names.items[count++] = *name;
    return (NameList){names.items, count};
}

// As Unity has them: of its renderers' own boxes, at time 0.
static void describe_bounds(cJSON *report, const Scene *scene, NodeId top) {
    Bounds bounds = bounds_empty();
    EACH_ITEM(object, scene->objects)
        if (scene->posed && top && scene_node(scene, object->node)->top == top)
            bounds = bounds_join(bounds, object->start.bounds);
    if (bounds_are_empty(bounds)) return;
    Vec3 centre = bounds_centre(bounds), size = bounds.high - bounds.low;
    cJSON *box = cJSON_AddObjectToObject(report, "bounds");
    json_set(box, "center", cJSON_CreateFloatArray((const float *)&centre, 3));
    json_set(box, "size", cJSON_CreateFloatArray((const float *)&size, 3));
}

static void describe_contents(cJSON *report, const Contents *contents) {
    add_names(report, "slots", (NameList){contents->slots.items, contents->slots.count});
    add_names(report, "clips", sorted_once(contents->clips));
    if (!contents->known) return;
    add_names(report, "nodes", sorted_once(contents->nodes));
    add_names(report, "blend_shapes", sorted_once(contents->blend_shapes));
    cJSON_AddNumberToObject(report, "triangles", (double)contents->triangles);
}

// The depth of the object that is nearest to the middle of the view.
static float depth_in_view(const Scene *scene) {
    Mat4 to_view = mat4_inverse(scene->camera.start);
    float depth = 1, best = 0;
    EACH_ITEM(object, scene->objects) {
        Vec3 centre = mat4_point(mat4_multiply(to_view, object->start.to_world), bounds_centre(object->mesh->bounds));
        float ahead = vec3_normalise_or(centre, (Vec3){}).z;
        if (!object->start.hidden && ahead > best) best = ahead, depth = centre.z;
    }
    return depth;
}

static void describe_camera(cJSON *report, const Loader *loader) {
    Mat4 pose = loader->scene.camera.start;
    Vec3 position = mat4_column(pose, 3);
    Vec3 target = FIELD_OR(&loader->staged.scene->camera, look_at,
                           position + mat4_column(pose, 2) * depth_in_view(&loader->scene));
    cJSON *camera = cJSON_AddObjectToObject(report, "camera");
    json_set(camera, "position", json_create_floats((float[]){position.x, position.y, position.z}, 3));
    json_set(camera, "look_at", json_create_floats((float[]){target.x, target.y, target.z}, 3));
}

static void list_file(void *report, const File *file) {
    AssetKind kind = asset_kind(file->name);
    bool is_shader = text_has_extension(file->name, "shader") || text_has_extension(file->name, "shadergraph");
    const char *list = kind == ASSET_MATERIAL ? "materials"
                       : kind == ASSET_PREFAB ? "prefabs"
                       : kind == ASSET_SCENE  ? "scenes"
                       : kind == ASSET_MODEL  ? "models"
                       : is_shader            ? "shaders"
                                              : NULL;
    if (list) json_add_text(json_get(report, list), NULL, file->name);
}

// A library's shaders may be used, but are not the caller's to read.
static bool may_show(Files *files, const File *file) {
    return shader_is_built_in(file) || files_origin(files, file) == FILE_FROM_CLIENT;
}

// What a graph becomes holds its subgraphs too.
static const char *source_to_show(Files *files, const Shader *shader) {
    const GeneratedShader *generated = shader_generated(shader);
    if (!generated) return may_show(files, shader->file) ? shader->file->bytes : NULL;
    EACH_ITEM(name, generated->subgraphs) {
        const File *subgraph = files_find(files, FILE_BY_PATH, *name, NULL, &(Error){});
        if (!subgraph || files_origin(files, subgraph) == FILE_FROM_LIBRARY) return NULL;
    }
    return files_origin(files, shader->file) == FILE_FROM_LIBRARY ? NULL : generated->file.bytes;
}

typedef struct Reads {
    Files *files;
    cJSON *names;
} Reads;

static void list_read(void *context, const File *file) {
    const Reads *reads = context;
    if (files_origin(reads->files, file) != FILE_FROM_LIBRARY) json_add_text(reads->names, NULL, file->name);
}

static void describe_subject(cJSON *report, const LoadedMaterial *subject) {
    if (subject) {
        json_add_text(report, "name", subject->material.shader->name);
        json_add_text(report, "shader_file", subject->material.shader->file->name);
        if (subject->mat) json_add_text(report, "mat_file", subject->mat->name);
    }
    describe_shader(report, subject ? subject->material.shader : &(Shader){}, subject);
}

static bool names_material(const RequestFields *request) {
    return request->subject.has.material || request->subject.has.materials || request->has.objects ||
           request->has.scene;
}

static bool has_subject(const RequestFields *request) { return names_material(request) || request->subject.mesh; }

// A model's slots are worth having even when a material that it found for itself is no use.
static bool is_diagnostic(const Loader *loader, const Error *failure) {
    bool bare_model = loader->contents.known && !names_material(loader->request->fields);
    return failure->kind == ERROR_CONTENT && (failure->place.line || bare_model);
}

static cJSON *report_on(Loader *loader, const Error *failure) {
    cJSON *report = cJSON_CreateObject();
    describe_subject(report, loader->subject);
    cJSON *diagnostics = cJSON_AddArrayToObject(report, "diagnostics");
    if (diagnostics && failure->kind) cJSON_AddItemToArray(diagnostics, problem_diagnostic(failure));
    add_names(report, "warnings", (NameList){loader->warnings.items, loader->warnings.count});
    describe_contents(report, &loader->contents);
    describe_bounds(report, &loader->scene, loader->contents.first_object);
    add_names(report, "cameras", (NameList){loader->unity.camera_names.items, loader->unity.camera_names.count});
    cJSON_AddArrayToObject(report, "prefabs");
    cJSON_AddArrayToObject(report, "scenes");
    cJSON_AddArrayToObject(report, "materials");
    cJSON_AddArrayToObject(report, "shaders");
    cJSON_AddArrayToObject(report, "models");
    Files *files = loader->request->files;
    files_each(files, list_file, report);
    files_each_noted(files, list_read, &(Reads){.files = files, .names = cJSON_AddArrayToObject(report, "files")});
    if (loader->staged.scene) {
        if (*loader->staged.stage) json_add_text(report, "staging", loader->staged.stage);
        json_set(report, "scene", record_to_json(&REQUEST_SHAPE, loader->staged.scene));
    }
    json_add_text(report, "pipeline", loader_pipeline(loader)->name);
    if (!failure->kind && loader->pipeline) {
        cJSON_AddBoolToObject(report, "animated", loader->loaded.animated);
        describe_camera(report, loader);
    }
    json_add_text(report, "color_space", loader->linear ? "linear" : "gamma");
    const char *source = loader->subject ? source_to_show(files, loader->subject->material.shader) : NULL;
    if (source) json_add_text(report, "source", source);
    return report;
}

cJSON *inspect_request(Request *request, Error *error) { return inspect_request_until(request, NULL, error); }

cJSON *inspect_request_until(Request *request, const atomic_int *cancel, Error *error) {
    Error failure = {};
    files_start_noting(request->files);
    Loader *loader = loader_create(request, cancel, &failure);
    if (loader) loader->contents.wants_clips = true;
    bool only_files = !has_subject(request->fields) && files_size(request->files);
    bool loaded = loader && (only_files ? files_unpack(request->files, &failure) : loader_run(loader));
    library_conceal(request->files, &failure);
    cJSON *report = NULL;
    if (loaded || (loader && is_diagnostic(loader, &failure))) {
        if (!(report = report_on(loader, &failure))) error_out_of_memory(error);
    } else if (!error->kind) {
        *error = failure;
    }
    loaded_scene_destroy((LoadedScene *)loader);
    return report;
}

static cJSON *describe_effect(const char *name, bool with_source, Error *error) {
    cJSON *staging = cJSON_Duplicate(stage_of_effect(name, error), true);
    Shader *shader =
        staging ? shader_load(effect_shader(name), pipeline_dialect(NULL), (FileFinder){}, NULL, error) : NULL;
    cJSON *report = shader ? cJSON_CreateObject() : NULL;
    if (report) {
        json_add_text(report, "name", name);
        json_move(staging, report, "title");
        json_move(staging, report, "description");
        describe_shader(report, shader, NULL);
        if (with_source) json_add_text(report, "source", shader->file->bytes);
        json_set(report, "staging", cJSON_Duplicate(staging, true));
    }
    cJSON_Delete(staging);
    shader_destroy(shader);
    if (!report) error_out_of_memory(error);
    return report;
}

cJSON *inspect_effect(const char *name, Error *error) { return describe_effect(name, true, error); }

cJSON *inspect_effects(Error *error) {
    cJSON *report = cJSON_CreateObject(), *effects = cJSON_AddArrayToObject(report, "effects");
    for (size_t i = 0; i < EFFECT_COUNT; i++) {
        if (effects && cJSON_AddItemToArray(effects, describe_effect(EFFECT_NAMES[i], false, error))) continue;
        cJSON_Delete(report);
        error_out_of_memory(error);
        return NULL;
    }
    return report;
}
