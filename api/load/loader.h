// The state of one load, shared by the files of this module and by api/inspect.
//
// Running out of arena jumps back to loader_run, so its allocations go unchecked, and everything else that needs
// freeing must hang from the Loader.
#pragma once

#include "api/load/load.h"
#include "api/load/unity_files.h"
#include "api/request/fields.h"
#include "api/staging/staging.h"
#include "renderer/assets/asset.h"
#include "renderer/scene/scene.h"

// A texture whose picture is decoded once the whole scene has been read, beside the others.
typedef struct TextureUse {
    const char *property;
    const File *file; // Or NULL, and `value` has a default's name or a sample.
    ImageOptions options;
    TextureValue value;
    bool shape_is_open; // No property declares one, so the compiled shader will tell.
    size_t place;       // Among the material's properties, once decoding has begun.
    bool has_settings;  // From a .meta file.
    bool optional;      // The default stands in if it does not decode.
    const JsonPath *path;
} TextureUse;

typedef struct LoadedMaterial {
    Material material;
    const MaterialFields *fields;
    const File *mat;
    int64_t mat_id; // Where that file holds more than the material.
    bool is_linked; // A prefab or a scene brought it, so a texture that cannot be read is only a warning.
    bool is_sprite, is_particle;
    LIST(TextureUse) textures;
} LoadedMaterial;

typedef struct LoadedModel LoadedModel;

// What inspect says of the first model or prefab. Names may repeat.
typedef struct Contents {
    bool known;
    bool wants_clips;    // Listing them reads their files.
    NodeId first_object; // The node that places the first of the request's objects.
    TextList slots, nodes, blend_shapes, clips;
    uint64_t triangles;
} Contents;

typedef struct Motions {
    LIST(struct Animator) animators; // Those that no request's object has taken.
    Table clips, own_materials;
} Motions;

typedef struct ShaderUse {
    const File *file;
    Shader *shader;
} ShaderUse;

typedef struct Loader {
    LoadedScene loaded;
    Request *request;
    const atomic_int *cancel;
    Error *error;
    Arena arena;
    Assets *assets;
    bool linear;
    const char *project_pipeline; // Its name, or NULL when no project says.

    Staged staged;
    Scene scene;
    Pipeline *pipeline;
    Table models, dresses;
    UnityFiles unity;
    Motions motion;
    Contents contents;
    LoadedMaterial *subject; // The request's first material, once its shader has loaded.
    LIST(ShaderUse) shaders;
    LIST(LoadedMaterial *) materials;
    TextList warnings;
    bool is_unseen;
    bool lacks_instance; // A nested prefab or model was left out.
    const char *skipped; // The first kind of component that was left out, or NULL.
    Table counted;
} Loader;

// load.c
Loader *loader_create(Request *request, const atomic_int *cancel, Error *error);
// After a failure, what had been loaded by then is still there to look at.
bool loader_run(Loader *loader);
// Stages the subject, loads its scene and prepares the pipeline, in place of any from before.
bool build_scene(Loader *loader, const Subject *subject);
// Gives an animation that has no length of its own one cycle of the clips and particles.
bool fit_length(Loader *loader);
// The time of the first frame. Read it only through this, which notes that the scene may not suit another.
double loader_start_time(Loader *loader);
// False, with an error, once the load has been cancelled.
bool loader_is_wanted(Loader *loader);
[[gnu::format(printf, 2, 3)]] void loader_warn(Loader *loader, const char *format, ...);
// Turns an error about a file's content into a warning that ends with `outcome`. False for any other error.
bool loader_forgive(Loader *loader, const char *outcome);
// Fails with ERROR_REQUEST at that place. Returns false.
[[gnu::format(printf, 3, 4)]] bool loader_refuse(Loader *loader, const JsonPath *path, const char *format, ...);
// A file that the request names, or NULL. Having none is no error here.
const File *loader_find(Loader *loader, const char *name);
// Refuses the name of a file that is not there. `other` says what else it might have been, or is "". Returns false.
bool loader_refuse_file(Loader *loader, const JsonPath *path, const char *name, const char *other);
// Those that the frame will most likely draw the material with, so that what is compiled ahead of it is not wasted.
TextList loader_usual_keywords(Loader *loader, const Material *material);
// Adds to the scene's memory, once however often the thing is used.
void loader_count_texture(Loader *loader, const Texture *texture);
void loader_count_mesh(Loader *loader, const Mesh *mesh);
// What the .meta beside a file says. NULL when there is none, or with an error.
const ImportSettings *loader_import_settings(Loader *loader, const File *file);
// NULL when it has none, or with a warning when that is empty.
const File *loader_meta_file(Loader *loader, const File *file);

// objects.c
// Sets one of `model` and `mesh`, which is for a built-in one, and makes the other NULL.
bool load_mesh(Loader *loader, const ObjectFields *object, const LoadedModel **model, const Mesh **mesh);
bool load_object(Loader *loader, const ObjectFields *fields);
// The prefab that an object's `mesh` names. NULL when it names something else, or with an error.
const Prefab *load_named_prefab(Loader *loader, const ObjectFields *object);
// Which of the request's materials each of the named slots wears, and then any that it lists beyond them.
const MaterialFields **choose_dresses(Loader *loader, const ObjectFields *fields, const char *source, TextList slots,
                                      size_t *count);

// keywords.c
bool compile_all_keywords(Loader *loader);

// materials.c
// `slot` is the slot of `model` that it dresses; both may be NULL. With a slot, `fields` need name no shader.
LoadedMaterial *load_material(Loader *loader, const MaterialFields *fields, const LoadedModel *model,
                              const ModelSlot *slot);
// The same over a shader or a saved material, or both, that are chosen already.
LoadedMaterial *load_material_over(Loader *loader, const MaterialFields *fields, LoadedMaterial chosen);
// Once the pipeline is prepared: refuses a property that the shader does not have.
bool check_property_names(Loader *loader, const LoadedMaterial *material);
bool refuse_property_name(Loader *loader, const LoadedMaterial *material, const char *name);

// saved.c
const File *find_asset(Loader *loader, const UnityReference *reference, const File *from);
// What is known of an asset that is not there: its GUID, and its name if its .meta file was left behind.
const char *describe_missing(Loader *loader, const UnityReference *reference, const File *from);
// The .mat that a material is, whose shader is then loaded unless it has one.
bool load_saved_material(Loader *loader, LoadedMaterial *loaded, const File *mat);
// Whether the request gives a picture for a property, so that a file's own is not needed.
bool request_replaces_texture(const LoadedMaterial *material, const char *property);
bool load_default_textures(Loader *loader, LoadedMaterial *material);

// shaders.c
Shader *load_shader_file(Loader *loader, const File *file);
// By a file's name or a ShaderLab name.
Shader *load_shader(Loader *loader, const char *name, const JsonPath *path);

// pipeline.c
// For the pipeline that the request gives, or else for the likeliest that suits it.
Shader *load_for_pipeline(Loader *loader, const File *file, FileFinder finder);
// The likeliest, from the shaders loaded so far.
const ShaderDialect *loader_pipeline(const Loader *loader);
// After the last shader: puts them all in one pipeline, which becomes the scene's, and gives their warnings.
bool settle_pipeline(Loader *loader);

// cookie.c
// The light's type must be set.
bool load_cookie(Loader *loader, Light *light, const File *file);

// holdings.c
// What the request's prefab, scene or model holds, if none of it is of a kind that Unity draws. Else NULL.
const char *list_holdings(Loader *loader);

// skipped.c
// Whether Unity would draw it once it is switched on, even if we would not.
bool component_is_visible_kind(const Element *component);

// showing.c
// Once the pipeline is prepared. It may move the camera, shift the time, or warn that nothing is drawn.
bool show_subject(Loader *loader);
// Whether the time of the picture is still ours to choose, and the choice.
bool may_seek(const Loader *loader);
void settle_time(Loader *loader, double time);

// values.c
bool load_property(Loader *loader, LoadedMaterial *material, const PropertyFields *value);
// Adds `count` numbers under a name.
Property *set_numbers(Loader *loader, LoadedMaterial *material, const char *name, const float *numbers, uint32_t count);

// textures.c
// The material's texture of this name, which starts as the shader's default.
TextureUse *texture_use(Loader *loader, LoadedMaterial *material, const char *property);
// Gives it a file, with the settings of its .meta.
bool texture_use_file(Loader *loader, const LoadedMaterial *material, TextureUse *use, const File *file);
bool load_texture(Loader *loader, LoadedMaterial *material, const PropertyFields *value);
// Makes properties of its textures, whose pictures are yet to be decoded.
void add_texture_properties(Loader *loader, LoadedMaterial *material);
// Does that for every material, and has helpers start on the pictures, so that shaders can be compiled meanwhile.
// A scene file's wait until a pipeline reads them.
bool begin_textures(Loader *loader);
// Prepares a pipeline for the loader's scene or a copy of it, once all the pictures that it reads have been decoded.
Pipeline *prepare_with_textures(Loader *loader, const Scene *scene);
// The same, in place of the loader's own.
bool loader_prepare(Loader *loader);

// view.c
bool load_surroundings(Loader *loader);
// After the objects. It also writes the camera that it settles on into the staged request.
bool load_camera(Loader *loader);
