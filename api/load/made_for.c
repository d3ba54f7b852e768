// Shows a shader with its material, and a .mat on what it was made for, by giving the request the fields that a user
// would have given.
#include "api/load/wearer.h"

#include "api/load/unity.h"
#include "api/staging/inputs.h"
#include "api/staging/traits.h"

#include <string.h>

// Users that turn out to be no use, such as scripts' holders and prefabs whose meshes are missing.
enum { MOST_USERS_TRIED = 8 };

bool stage_is_left_to_us(const RequestFields *request) {
    return request->props && !request->staging && !traits_request_has_object(request) &&
           !request->camera.has.position && !request->camera.has.look_at && !request->camera.has.orthographic_size;
}

bool forget_refusal(Loader *loader) {
    ErrorKind kind = loader->error->kind;
    if (kind == ERROR_CONTENT || kind == ERROR_REQUEST || kind == ERROR_TOO_LARGE) *loader->error = (Error){};
    return !loader->error->kind;
}

// Gives the files that refer to `used`, one for each call, with `tried` starting at 0.
static const File *next_user(Loader *loader, const File *used, int *tried) {
    const char *guid = datum_text(datum_find(loader_meta(loader, used), "guid"));
    while (forget_refusal(loader) && *guid && *tried < MOST_USERS_TRIED) {
        const char *reference = arena_format(&loader->arena, "%s/%d", guid, (*tried)++);
        const File *user = files_find(loader->request->files, FILE_BY_USE, reference, used->name, loader->error);
        if (user || !loader->error->kind) return user;
    }
    return NULL;
}

// One that lacks a texture or a parent would show the shader worse than samples do.
static bool is_whole_material_of(Loader *loader, const File *mat, const Shader *shader, LoadedMaterial *trial) {
    size_t warnings = loader->warnings.count;
    bool is_whole = load_saved_material(loader, trial, mat) && trial->material.shader->file == shader->file &&
                    loader->warnings.count == warnings;
    loader->warnings.count = warnings;
    return is_whole;
}

static bool has_holes(const Texture *texture) {
    enum { STEPS = 8 };
    TextureLayout layout = texture_layout(texture);
    float texel[4] = {1, 1, 1, 1};
    for (uint32_t i = 0; i < STEPS * STEPS && texel[3] > 0.5f; i++)
        texture_read(texture, 0, 0, i % STEPS * layout.width / STEPS, i / STEPS * layout.height / STEPS, texel);
    return texel[3] <= 0.5f;
}

static bool has_picture_with_holes(Loader *loader, const LoadedMaterial *material) {
    EACH_ITEM(use, material->textures) {
        const ImageAsset *image = use->file ? assets_image(loader->assets, use->file, use->options, &(Error){}) : NULL;
        if (image && has_holes(image->texture)) return true;
    }
    return false;
}

// Only a picture with holes shows what a card's shader does with them, so it goes before the others.
static const File *find_material(Loader *loader, Shader *shader) {
    Material bare = {.shader = shader};
    Subject subject = {.material = &bare, .keywords = loader_usual_keywords(loader, &bare)};
    bool is_card = !strcmp(traits_choose_mesh(loader->request->fields, &subject), "quad");
    const File *mat, *first = NULL;
    for (int tried = 0; (mat = next_user(loader, shader->file, &tried));) {
        LoadedMaterial trial = {.fields = &(MaterialFields){}};
        if (!is_whole_material_of(loader, mat, shader, &trial)) continue;
        if (!is_card || has_picture_with_holes(loader, &trial)) return mat;
        if (!first) first = mat;
    }
    return first;
}

const RequestFields *choose_material(Loader *loader) {
    const RequestFields *given = loader->request->fields;
    const MaterialFields *material = &given->subject.material;
    if (!given->find_material || !material->shader || material->mat) return given;
    Shader *shader = load_shader(loader, material->shader, FIELD_PATH(material, shader));
    if (!shader) return NULL;
    const File *mat = find_material(loader, shader);
    if (!forget_refusal(loader)) return NULL;
    if (!mat) return given;
    RequestFields *request = ARENA_NEW(&loader->arena, RequestFields, 1);
    *request = *given;
    FIELD_SET(&request->subject.material, mat, mat->name);
    loader->loaded.found_material = mat->name;
    return request;
}

// Wires and scattered specks show less of a material than a ball does.
static bool is_sparse(const Wearer *wearer) {
    float size = __builtin_reduce_max(wearer->bounds.high - wearer->bounds.low);
    return !wearer->is_effect && !wearer->built_in && !wearer->picture && wearer->area < 0.06f * size * size;
}

// A camera's scripts also hold materials to draw lines and meshes with.
static bool takes_frame(Loader *loader, const File *mat) {
    size_t warnings = loader->warnings.count;
    LoadedMaterial trial = {.fields = &(MaterialFields){}};
    const Material *material = &trial.material;
    Inputs inputs;
    bool takes = load_saved_material(loader, &trial, mat) && !shader_is_built_in(material->shader->file) &&
                 inputs_find(material, loader_usual_keywords(loader, material), &inputs, loader->error) &&
                 inputs.main_texture && !inputs.normals;
    loader->warnings.count = warnings;
    return takes;
}

static const File *find_user(Loader *loader, const File *mat, Wearer *wearer) {
    const File *user;
    for (int tried = 0; (user = next_user(loader, mat, &tried));)
        if (find_wearer(loader, user, mat, wearer) &&
            (wearer->is_camera ? takes_frame(loader, mat) : wearer->is_found && !is_sparse(wearer)))
            break;
    return user;
}

// The camera looks at a model from +Z and from above. An open surface shows its front, a slab its broad side, and
// anything else the side that its own scene shows.
static Vec3 turn_to_view(const Wearer *wearer) {
    Vec3 front = wearer->facing, extent = wearer->bounds.high - wearer->bounds.low;
    bool is_open = vec3_length(front) > 0.3f, is_slab = fminf(extent.x, extent.z) < 0.25f * fmaxf(extent.x, extent.z);
    if (is_open && fabsf(front.y) > 0.8f * vec3_length(front)) return vec3(0, 0, front.y < 0 ? 180 : 0);
    if (!is_open) front = wearer->to_camera;
    if (!is_open && is_slab)
        front = extent.x < extent.z ? vec3(copysignf(1, front.x), 0, 0) : vec3(0, 0, copysignf(1, front.z));
    return vec3_length(front) > 0 ? vec3(0, -rotation_towards((Vec3){}, front).y, 0) : 0;
}

static void put_on_image(Loader *loader, RequestFields *request, const File *picture) {
    MaterialFields *material = &request->subject.material;
    FIELD_SET(request, staging, "sprite");
    if (picture && !material_fields_property(material, "_MainTex"))
        material_fields_set_text(material, "_MainTex", picture->name, &loader->arena);
}

static void put_on(Loader *loader, RequestFields *request, const File *user, const Wearer *wearer) {
    ObjectFields *object = &request->subject;
    if (wearer->is_sky) {
        if (!request->has.background) FIELD_SET(request, staging, "skybox");
    } else if (wearer->is_camera) {
        FIELD_SET(request, staging, "image-effect");
    } else if (wearer->is_image) {
        put_on_image(loader, request, wearer->picture);
    } else if (wearer->built_in) {
        FIELD_SET(object, mesh, strcmp(wearer->built_in, "sphere") ? wearer->built_in : "ball");
    } else {
        FIELD_SET(object, mesh, user->name);
        FIELD_SET(object, wearing, object->material.mat);
        if (!wearer->is_effect) FIELD_SET(object, rotation, turn_to_view(wearer));
    }
}

const RequestFields *choose_wearer(Loader *loader, const RequestFields *given, bool *is_in_fog) {
    const char *name = given->subject.material.mat;
    const File *mat = name && stage_is_left_to_us(given) ? loader_find(loader, name) : NULL;
    Wearer wearer;
    const File *user = mat ? find_user(loader, mat, &wearer) : NULL;
    if (!forget_refusal(loader)) return NULL;
    if (!user) return given;
    RequestFields *request = ARENA_NEW(&loader->arena, RequestFields, 1);
    *request = *given;
    put_on(loader, request, user, &wearer);
    *is_in_fog = wearer.is_in_fog;
    return request;
}
