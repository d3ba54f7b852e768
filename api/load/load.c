// The steps of a load, in order.
#include "api/load/models.h"

#include "api/load/motion.h"
#include "api/load/performer.h"
#include "api/load/tile.h"
#include "api/load/wearer.h"
#include "api/problem/text.h"
#include "api/request/output.h"
#include "api/staging/traits.h"
#include "renderer/assets/primitives.h"
#include "renderer/base/clock.h"
#include "renderer/base/limits.h"
#include "renderer/pipeline/frame.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 200 };

void loader_warn(Loader *loader, const char *format, ...) {
    char text[sizeof loader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < loader->warnings.count; i++)
        if (!strcmp(loader->warnings.items[i], text)) return;
    const char *kept = arena_copy(&loader->arena, text, strlen(text));
    if (loader->warnings.count < MOST_WARNINGS) *LIST_PUSH(&loader->arena, loader->warnings) = kept;
}

bool loader_forgive(Loader *loader, const char *outcome) {
    if (loader->error->kind != ERROR_CONTENT) return !loader->error->kind;
    const SourcePlace *place = &loader->error->place;
    const char *where = place->line ? arena_format(&loader->arena, "%s:%d: ", place->file, place->line) : "";
    loader_warn(loader, "%s%.500s; %s", where, loader->error->message, outcome);
    *loader->error = (Error){};
    return true;
}

bool loader_refuse(Loader *loader, const JsonPath *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(loader->error, ERROR_REQUEST, format, arguments);
    va_end(arguments);
    return json_point_to(path, loader->error);
}

const File *loader_find(Loader *loader, const char *name) {
    // A stage's own file yields to a file of its very name, but not to one that only shares its base name.
    const File *own = staging_file(name);
    const File *file = files_find(loader->request->files, FILE_BY_PATH, name, own ? NULL : "", loader->error);
    return file || loader->error->kind ? file : own;
}

static void suggest_file(void *suggestion, const File *file) { suggestion_consider(suggestion, file->name); }

bool loader_refuse_file(Loader *loader, const JsonPath *path, const char *name, const char *other) {
    Suggestion suggestion = {.typed = name};
    files_each(loader->request->files, suggest_file, &suggestion);
    return loader_refuse(loader, path, "there is no file named \"%.300s\"%s%s", name, other,
                         strstr(name, "://") ? "; a request cannot name a URL, so send the file with it"
                                             : suggestion.hint);
}

const File *loader_meta_file(Loader *loader, const File *file) {
    const char *name = arena_format(&loader->arena, "%s.meta", file->name);
    const File *meta = files_find(loader->request->files, FILE_BY_PATH, name, NULL, loader->error);
    if (!meta || !file_is_blank(meta)) return meta;
    loader_warn(loader, "%s: it is empty, so the default import settings apply", meta->name);
    return NULL;
}

const ImportSettings *loader_import_settings(Loader *loader, const File *file) {
    if (file == staging_file(file->name)) return NULL;
    const File *meta = loader_meta_file(loader, file);
    return meta ? assets_import_settings(loader->assets, meta, loader->error) : NULL;
}

static void count(Loader *loader, const void *thing, size_t size) {
    if (table_get(&loader->counted, (uintptr_t)thing)) return;
    table_set(&loader->counted, &loader->arena, (uintptr_t)thing, thing);
    loader->loaded.memory += size;
}

void loader_count_texture(Loader *loader, const Texture *texture) {
    count(loader, texture, texture_memory_size(texture));
}

void loader_count_mesh(Loader *loader, const Mesh *mesh) {
    size_t floats = 3 + 3 + 4 + (mesh->colours ? 4 : 0);
    for (int set = 0; set < MESH_UV_SETS; set++) floats += mesh->uvs[set] ? 2 : 0;
    count(loader, mesh, mesh->vertex_count * floats * sizeof(float) + mesh->triangle_count * sizeof(uint32_t[3]));
}

double loader_start_time(Loader *loader) {
    loader->loaded.depends_on_start = true;
    return loader->request->output.time;
}

bool loader_is_wanted(Loader *loader) {
    ErrorKind kind = loader->cancel ? atomic_load(loader->cancel) : ERROR_NONE;
    return !kind || error_set(loader->error, kind, "loading was stopped");
}

static bool are_all_models(ObjectFieldsList objects) {
    EACH_ITEM(object, objects)
        if (mesh_built_in(FIELD_OR(object, mesh, "sphere"))) return false;
    return objects.count;
}

TextList loader_usual_keywords(Loader *loader, const Material *material) {
    const RequestFields *request = loader->request->fields;
    bool shadows = !request->has.lights;
    EACH_ITEM(light, request->lights) shadows |= light->shadows && light->type == LIGHT_DIRECTIONAL;
    TextList keywords = {};
    material_keywords(material, &loader->arena, &keywords);
    const ShaderDialect *dialect = material->shader->dialect;
    for (const char *const *name = dialect->usual_keywords; *name; name++) *LIST_PUSH(&loader->arena, keywords) = *name;
    if (shadows && material_queue(material) <= LAST_OPAQUE_QUEUE)
        for (const char *const *name = dialect->shadow_keywords; *name; name++)
            *LIST_PUSH(&loader->arena, keywords) = *name;
    if (!loader->linear) *LIST_PUSH(&loader->arena, keywords) = "UNITY_COLORSPACE_GAMMA";
    return keywords;
}

static bool describe_wearer(Loader *loader, const ObjectFields *object, Subject *subject) {
    Wearer wearer = {};
    bool measured = measure_wearer(loader, object, &wearer);
    subject->is_model = true;
    subject->is_effect = subject->faces_back = wearer.is_effect;
    subject->bounds = wearer.bounds;
    return measured;
}

static bool describe_mesh(Loader *loader, const ObjectFields *object, Subject *subject) {
    if (object->wearing) return describe_wearer(loader, object, subject);
    const Prefab *prefab = load_named_prefab(loader, object);
    if ((subject->is_model = prefab)) return measure_prefab(loader, prefab, subject);
    const Mesh *mesh;
    const LoadedModel *model;
    if (loader->error->kind || !load_mesh(loader, object, &model, &mesh)) return false;
    if (object->mesh) subject->bounds = model ? model_bounds(loader, model->asset) : mesh->bounds;
    subject->is_model = model;
    for (size_t i = 0; model && i < model->asset->slots.count; i++)
        subject->is_textured_model |= model_base_texture(&model->asset->slots.items[i]) != NULL;
    return true;
}

static bool describe_subject(Loader *loader, const RequestFields *given, Subject *subject) {
    bool is_in_fog = false;
    const RequestFields *request = choose_wearer(loader, given, &is_in_fog);
    if (!request) return false;
    const ObjectFields *object = &request->subject;
    *subject = (Subject){.request = request,
                         .is_made_for = request != given,
                         .is_in_fog = is_in_fog,
                         .is_model = are_all_models(request->objects),
                         .bounds = bounds_empty()};
    if (request->has.objects || request->has.scene) return true;
    if (!describe_mesh(loader, object, subject)) return false;
    if (!object->has.material && !subject->is_model && !object->has.materials)
        return loader_refuse(
            loader, object->material.path,
            "the request has nothing to draw: give a material (effect, shader or mat), objects or a scene");
    if (!object->has.material) return true;
    LoadedMaterial *loaded = load_material(loader, &object->material, NULL, subject->is_model ? &(ModelSlot){} : NULL);
    if (!loaded) return false;
    add_texture_properties(loader, loaded);
    subject->material = &loaded->material;
    subject->keywords = loader_usual_keywords(loader, subject->material);
    for (size_t i = 0; i < loaded->textures.count; i++) {
        const TextureUse *use = &loaded->textures.items[i];
        if (use->file || use->value.texture) *LIST_PUSH(&loader->arena, subject->pictures) = use->property;
    }
    subject->is_own_shader =
        object->material.shader && !loaded->mat && !shader_is_built_in(loaded->material.shader->file);
    return true;
}

static bool sky_would_cover_subject(const Scene *scene) {
    bool has_material = false;
    EACH_ITEM(object, scene->objects) {
        for (uint32_t i = 0; i < object->material_count && object_is_subject(scene, object); i++) {
            if (object->materials[i] && !traits_sky_would_cover(object->materials[i])) return false;
            has_material |= object->materials[i] != NULL;
        }
    }
    return has_material;
}

static bool load_objects(Loader *loader) {
    EACH_ITEM(object, loader->staged.scene->objects)
        if (!loader_is_wanted(loader) || !load_object(loader, object)) return false;
    // A prefab's or a model's own materials are known only now.
    if (*loader->staged.stage && !loader->request->fields->has.background && sky_would_cover_subject(&loader->scene))
        staging_drop_sky(&loader->staged, &loader->arena);
    return true;
}

static bool check_warnings(Loader *loader) {
    return !loader->request->output.strict || !loader->warnings.count ||
           error_set(loader->error, ERROR_CONTENT, "%s (strict makes this warning an error)",
                     loader->warnings.items[0]);
}

bool fit_length(Loader *loader) {
    const SceneParticles *particles = &loader->scene.particles;
    const Output *output = &loader->request->output;
    Encoding *encoding = &loader->loaded.encoding;
    bool replays = particles->all_end && particles->replay > 0;
    double cycle = replays ? fmin(particles->cycle, particles->replay) : particles->cycle;
    *encoding = output->encoding;
    if (!output_fit_clips(output, fmax(loader->scene.clip_seconds, cycle), encoding, loader->error)) return false;
    loader->scene.picture_count = encoding->frames;
    return true;
}

static void forget_scene(Loader *loader) {
    pipeline_destroy(loader->pipeline);
    loader->pipeline = NULL;
    loader->scene = (Scene){};
    loader->materials.count = loader->unity.entity_count = 0;
}

bool build_scene(Loader *loader, const Subject *subject) {
    forget_scene(loader);
    const Output *output = &loader->request->output;
    loader->scene = (Scene){.width = output->encoding.width,
                            .height = output->encoding.height,
                            .samples = output->samples,
                            .gamma = !loader->linear,
                            .frame_seconds = 1 / output->encoding.fps,
                            .picture_count = output->encoding.frames,
                            .lighting = LIGHTING_DEFAULT,
                            .turntable = output->turn_seconds};
    double began = clock_seconds();
    bool staged = staging_resolve(subject->request, subject, &loader->arena, &loader->staged, loader->error);
    loader->loaded.compile_seconds += clock_seconds() - began; // Staging's time is that of compiling the subject.
    if (!staged || !load_scene_file(loader) || !load_objects(loader) || !finish_motion(loader) ||
        !load_surroundings(loader) || !load_camera(loader) || !load_volumes(loader) || !settle_pipeline(loader) ||
        !check_warnings(loader) || !fit_length(loader))
        return false;
    while (!begin_textures(loader) || !loader_prepare(loader))
        if (!stand_in_for_failed_shader(loader) || !settle_pipeline(loader)) return false;
    return true;
}

static bool stage_and_show(Loader *loader, const RequestFields *request, Tile *tile) {
    *tile = (Tile){.loader = loader, .given = request};
    forget_scene(loader);
    loader->subject = NULL;
    loader->is_unseen = false;
    if (!describe_subject(loader, request, &tile->subject) || !build_scene(loader, &tile->subject) ||
        !tile_improve(tile))
        return false;
    for (size_t i = 0; i < loader->materials.count; i++)
        if (!check_property_names(loader, loader->materials.items[i])) return false;
    return (!request->all_keywords || compile_all_keywords(loader)) && show_subject(loader) && tile_warn(tile);
}

// Forgets an attempt that was no use. False when it ended in an error that is not the material's.
static bool start_again(Loader *loader, size_t warnings, const char *found_material) {
    loader->warnings.count = warnings;
    loader->loaded.found_material = found_material;
    return forget_refusal(loader);
}

static int faults_of(const Tile *tile) { return 2 * (int)tile->look + tile->has_samples; }

// A material that was found must not show a shader worse than its defaults do.
static bool show_with_any_material(Loader *loader) {
    const RequestFields *request = choose_material(loader);
    if (!request || !(request = choose_performer(loader, request))) return false;
    const char *found = loader->loaded.found_material;
    size_t warnings = loader->warnings.count;
    Tile tile;
    bool is_loaded = stage_and_show(loader, request, &tile), is_seen = is_loaded && !loader->is_unseen;
    if (!found || (is_seen && !faults_of(&tile))) return is_loaded;
    int borrowed = faults_of(&tile);
    if (!start_again(loader, warnings, NULL)) return false;
    is_loaded = stage_and_show(loader, loader->request->fields, &tile);
    if (!is_seen || (is_loaded && !loader->is_unseen && faults_of(&tile) < borrowed)) return is_loaded;
    return start_again(loader, warnings, found) && stage_and_show(loader, request, &tile);
}

static bool run_steps(Loader *loader) {
    if (!files_unpack(loader->request->files, loader->error) || !load_project(loader) ||
        !show_with_any_material(loader))
        return false;

    PipelineSummary summary = pipeline_summary(loader->pipeline);
    LoadedScene *loaded = &loader->loaded;
    loaded->scene = &loader->scene;
    loaded->pipeline = loader->pipeline;
    loaded->warnings = loader->warnings.items;
    loaded->warning_count = loader->warnings.count;
    loaded->animated = summary.animated;
    loaded->encoding.transparent = summary.transparent;
    return check_warnings(loader);
}

bool loader_run(Loader *loader) {
    jmp_buf escape;
    loader->arena.escape = &escape;
    bool done;
    if (setjmp(escape))
        done = error_out_of_memory(loader->error);
    else
        done = run_steps(loader);
    loader->arena.escape = NULL;
    return done;
}

Loader *loader_create(Request *request, const atomic_int *cancel, Error *error) {
    Assets *assets = assets_create(cancel, error);
    Loader *loader = assets ? malloc(sizeof *loader) : NULL;
    if (!loader) {
        assets_destroy(assets);
        error_out_of_memory(error);
        return NULL;
    }
    *loader = (Loader){.request = request_retain(request),
                       .cancel = cancel,
                       .error = error,
                       .arena.limit = limits.memory,
                       .assets = assets,
                       .linear = request->fields->color_space == COLOUR_SPACE_LINEAR};
    return loader;
}

LoadedScene *load_scene(Request *request, const atomic_int *cancel, Error *error) {
    Loader *loader = loader_create(request, cancel, error);
    if (loader && loader_run(loader)) return &loader->loaded;
    loaded_scene_destroy((LoadedScene *)loader);
    return NULL;
}

void loaded_scene_destroy(LoadedScene *loaded) {
    Loader *loader = (Loader *)loaded;
    if (!loader) return;
    pipeline_destroy(loader->pipeline);
    for (size_t i = 0; i < loader->shaders.count; i++) shader_destroy(loader->shaders.items[i].shader);
    assets_destroy(loader->assets);
    arena_destroy(&loader->arena);
    request_release(loader->request);
    free(loader);
}
