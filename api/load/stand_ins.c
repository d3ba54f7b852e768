// Where Unity would show magenta, one material of a prefab or a scene must not cost the whole picture. It gives way to
// a plain one, with its colour and main texture.
#include "api/load/unity.h"

#include "api/staging/samples.h"
#include "renderer/formats/built_in.h"

#include <string.h>

enum { CUTOUT_QUEUE = 2450, BLEND_ONE_MINUS_ALPHA = 10 };

// The first that it has of some names, which end with NULL. A texture counts only with a picture.
static const SavedProperty *find_saved(const MaterialAsset *asset, SavedKind kind, const char *const *names) {
    for (; asset && *names; names++)
        for (const SavedProperty *saved = asset->properties; saved < asset->properties + asset->property_count; saved++)
            if (saved->kind == kind && !strcmp(saved->name, *names) && (kind != SAVED_TEXTURE || *saved->texture.guid))
                return saved;
    return NULL;
}

// With no shader to go by, the saved queue tells how it uses alpha. Unity's own trees do not save one.
static void keep_transparency(Loader *loader, LoadedMaterial *loaded, const MaterialAsset *asset) {
    const char *own = unity_built_in_shader(&asset->shader);
    int queue = own && strstr(own, "Leaves") ? CUTOUT_QUEUE : asset->queue;
    if (queue < CUTOUT_QUEUE) return;
    loaded->material.has_queue = true;
    loaded->material.queue = queue;
    if (queue <= LAST_OPAQUE_QUEUE) {
        set_numbers(loader, loaded, "_Cutoff", (float[]){0.5f}, 1);
        return;
    }
    set_numbers(loader, loaded, "_Blended", (float[]){1}, 1);
    set_numbers(loader, loaded, "_DstBlend", (float[]){BLEND_ONE_MINUS_ALPHA}, 1);
    set_numbers(loader, loaded, "_ZWrite", (float[]){0}, 1);
}

static bool keep_look(Loader *loader, LoadedMaterial *loaded) {
    const MaterialAsset *asset =
        loaded->mat ? assets_material(loader->assets, loaded->mat, loaded->mat_id, &(Error){}) : NULL;
    if (loaded->is_particle && !(texture_use(loader, loaded, "_MainTex")->value.texture =
                                     sample_texture("sample:particle", loader->linear, loader->error)))
        return false;
    if (!asset) return true;
    if (!loaded->is_particle) keep_transparency(loader, loaded, asset);
    const SavedProperty *colour = find_saved(asset, SAVED_VECTOR, (const char *[]){"_BaseColor", "_Color", NULL});
    const SavedProperty *map =
        find_saved(asset, SAVED_TEXTURE, (const char *[]){"_BaseMap", "_BaseColorMap", "_MainTex", NULL});
    if (colour) set_numbers(loader, loaded, "_Color", colour->value, 4);
    const File *file = map ? find_asset(loader, &map->texture, loaded->mat) : NULL;
    if (!file || asset_kind(file->name) != ASSET_IMAGE) return !loader->error->kind;
    TextureUse *use = texture_use(loader, loaded, "_MainTex");
    use->value = TEXTURE_VALUE_DEFAULT;
    use->value.tiling = (Vec2){map->value[0], map->value[1]};
    use->value.offset = (Vec2){map->value[2], map->value[3]};
    return texture_use_file(loader, loaded, use, file);
}

bool make_stand_in(Loader *loader, LoadedMaterial *loaded) {
    static const MaterialFields NONE = {};
    const File *shader = loaded->is_sprite || loaded->is_particle ? unity_shader_by_name("Sprites/Default")
                                                                  : staging_file("stage/model.shader");
    loaded->fields = &NONE;
    loaded->material = (Material){.shader = load_shader_file(loader, shader)};
    if (!loaded->material.shader) return false;
    TextureUse picture = *texture_use(loader, loaded, "_MainTex");
    loaded->textures.count = 0;
    if (loaded->is_sprite) *LIST_PUSH(&loader->arena, loaded->textures) = picture;
    Background *background = &loader->scene.background;
    if (background->material == &loaded->material) {
        background->material = NULL;
        if (background->kind == BACKGROUND_SKYBOX) background->kind = BACKGROUND_SKY;
    }
    return loaded->is_sprite || keep_look(loader, loaded);
}

static void drop_shader(Loader *loader, const Shader *shader) {
    size_t kept = 0;
    EACH_ITEM(use, loader->shaders) {
        if (use->shader == shader)
            shader_destroy(use->shader);
        else
            loader->shaders.items[kept++] = *use;
    }
    loader->shaders.count = kept;
}

bool can_stand_in_for(const Loader *loader, const Shader *shader) {
    bool is_used = false;
    EACH_ITEM(loaded, loader->materials) {
        if ((*loaded)->material.shader != shader) continue;
        if (!(*loaded)->is_linked) return false;
        is_used = true;
    }
    return (is_used || loader->unity.entity_count) && shader->file != staging_file(shader->file->name) &&
           shader->file != unity_shader_by_name("Sprites/Default");
}

bool stand_in_for(Loader *loader, const Shader *shader) {
    if (!can_stand_in_for(loader, shader) || !loader_forgive(loader, "a plain material stands in")) return false;
    EACH_ITEM(loaded, loader->materials)
        if ((*loaded)->material.shader == shader && !make_stand_in(loader, *loaded)) return false;
    drop_shader(loader, shader);
    return true;
}

bool stand_in_for_failed_shader(Loader *loader) {
    EACH_ITEM(use, loader->shaders)
        if (use->shader->has_failed) return stand_in_for(loader, use->shader);
    return false;
}
