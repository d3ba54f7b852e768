// An FBX's materials, of which Unity takes the colours, opacity and three textures.
#include "renderer/import/model/fbx/objects.h"

#include <string.h>

static const char *path_of(Arena *arena, const FbxObject *object) {
    static const char *const KEYS[] = {"RelativeFilename", "FileName", "Filename"};
    const char *path = "";
    for (size_t i = 0; i < COUNT_OF(KEYS) && !*path; i++) path = fbx_text(arena, fbx_child(object->record, KEYS[i]), 0);
    return path;
}

// The text form has base64, in one or more pieces.
static File content_of(Importer *importer, const FbxObject *video) {
    const FbxRecord *content = fbx_child(video->record, "Content");
    size_t count = content ? content->value_count : 0, size = 0;
    for (size_t i = 0; i < count; i++) size += content->values[i].kind == FBX_TEXT ? content->values[i].size : 0;
    if (!size || (count == 1 && memchr(content->values->bytes, 0, size)))
        return (File){.bytes = size ? content->values->bytes : NULL, .size = size};
    char *bytes = ARENA_NEW(&importer->arena, char, size);
    File file = {.bytes = bytes};
    for (const FbxValue *piece = content->values; piece < content->values + count; piece++)
        if (piece->kind == FBX_TEXT && !base64_append(piece->bytes, piece->size, bytes, &file.size)) return (File){};
    return file;
}

// Only one of the videos that name a file holds its bytes.
static void find_images(Fbx *fbx) {
    Arena *arena = &fbx->importer->arena;
    for (size_t i = 0; i < fbx->objects.count; i++) {
        const FbxObject *video = fbx->objects.items[i];
        File content = fbx_is(video->record, "Video") ? content_of(fbx->importer, video) : (File){};
        if (!content.size) continue;
        content.name = path_of(arena, video);
        table_set(&fbx->images, arena, table_hash_text(content.name), arena_copy(arena, &content, sizeof content));
    }
}

static void add_texture(Fbx *fbx, ModelSlot *slot, const char *property, const FbxObject *object) {
    Arena *arena = &fbx->importer->arena;
    const char *path = object ? path_of(arena, object) : "";
    if (!*path) return;
    ModelTexture *texture = slot_add_texture(fbx->importer, slot, property, path);
    const FbxObject *video = fbx_source(object, "Video", NULL);
    const File *image = table_get(&fbx->images, table_hash_text(video ? path_of(arena, video) : path));
    if (image) texture->image = importer_embed(fbx->importer, (File){texture->path, image->bytes, image->size});
    Vec3 tiling = fbx_vector(object, "Scaling", 1), offset = fbx_vector(object, "Translation", 0);
    for (int i = 0; i < 2; i++) {
        texture->tiling[i] = tiling[i];
        texture->offset[i] = offset[i];
    }
}

// The first that is connected to one of these properties. Of a layered texture, it is the first layer.
static const FbxObject *texture_for(const FbxObject *material, const char *const *properties) {
    for (; *properties; properties++) {
        FBX_EACH_LINK(link, material) {
            if (!fbx_says(link->connection, 3, *properties)) continue;
            if (fbx_is(link->object->record, "Texture")) return link->object;
            if (fbx_is(link->object->record, "LayeredTexture")) return fbx_source(link->object, "Texture", NULL);
        }
    }
    return NULL;
}

static Vec3 colour_of(const Fbx *fbx, Vec3 saved) {
    return importer_has(fbx->importer, MODEL_LINEAR_COLOURS) ? colour_to_srgb(vec3_extend(saved, 1)).xyz : saved;
}

static float opacity_of(const FbxObject *material) {
    Vec3 clear = fbx_vector(material, "TransparentColor", 0) * (float)fbx_property(material, "TransparencyFactor", 0);
    return (float)fbx_property(material, "Opacity", 1 - (clear.x + clear.y + clear.z) / 3);
}

static void add_slot(Fbx *fbx, const FbxObject *material, const FbxObject *shown) {
    static const char *const BASE[] = {"DiffuseColor",
                                       "Maya|baseColor",
                                       "Maya|TEX_color_map",
                                       "3dsMax|Parameters|base_color_map",
                                       "3dsMax|main|base_color_map",
                                       NULL};
    static const char *const NORMAL[] = {"NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map", NULL};
    static const char *const EMISSION[] = {"EmissiveColor", "Maya|emissionColor", "Maya|TEX_emissive_map", NULL};
    if (!fbx->importer->model.slots.count) find_images(fbx);
    ModelSlot *slot = importer_add_slot(fbx->importer, material->record ? material->name : "No Name", SHADING_STANDARD);
    const FbxObject *base = texture_for(material, BASE);
    add_texture(fbx, slot, "_MainTex", base ? base : shown);
    add_texture(fbx, slot, "_BumpMap", texture_for(material, NORMAL));
    add_texture(fbx, slot, "_EmissionMap", texture_for(material, EMISSION));
    Vec3 diffuse = fbx_vector(material, "DiffuseColor", fbx_vector(material, "Diffuse", material->record ? 0.8f : 1));
    Vec3 emission = fbx_vector(material, "EmissiveColor", 0) * (float)fbx_property(material, "EmissiveFactor", 1);
    slot_set_plain_colours(fbx->importer, slot, colour_of(fbx, diffuse), colour_of(fbx, emission),
                           opacity_of(material));
}

uint32_t fbx_slot(Fbx *fbx, FbxObject *material, FbxObject *texture) {
    FbxObject *owner = material ? material : texture ? texture : &fbx->no_material;
    if (!owner->slot) {
        add_slot(fbx, material ? material : &fbx->no_material, texture);
        owner->slot = (uint32_t)fbx->importer->model.slots.count;
    }
    return owner->slot - 1;
}
