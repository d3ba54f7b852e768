// The model's own materials, in the terms of Unity's Standard shader, and the images embedded for them.
#include "renderer/import/model/model.h"

#include "renderer/base/path.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef const struct aiMaterial *Source;
typedef LIST(const struct aiTexture *) Images;

// An AI_MATKEY_ macro stands for the three arguments after the source.
static float number(Source source, const char *key, unsigned type, unsigned index, float otherwise) {
    aiGetMaterialFloatArray(source, key, type, index, &otherwise, &(unsigned){1});
    return otherwise;
}

static int integer(Source source, const char *key, unsigned type, unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(source, key, type, index, &value, &(unsigned){1});
    return value;
}

static Vec4 colour(Source source, const char *key, unsigned type, unsigned index, Vec4 otherwise) {
    struct aiColor4D found;
    return aiGetMaterialColor(source, key, type, index, &found) ? otherwise : vec4(found.r, found.g, found.b, found.a);
}

static char *text(Model *model, Source source, const char *key, unsigned type, unsigned index) {
    struct aiString found = {};
    aiGetMaterialString(source, key, type, index, &found);
    return arena_copy(&model->arena, found.data, strlen(found.data));
}

static bool have_one_base_name(const char *a, const char *b) {
    return !strcasecmp(path_base_name(path_join("", a).text), path_base_name(path_join("", b).text));
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path) {
    for (unsigned i = 0; *path && i < scene->mNumTextures; i++) {
        const struct aiTexture *image = scene->mTextures[i];
        bool named = *path == '*' ? strtoul(path + 1, NULL, 10) == i : have_one_base_name(image->mFilename.data, path);
        if (named && !image->mHeight && image->mWidth) return image; // With no height, it is a file of mWidth bytes.
    }
    return NULL;
}

static uint32_t image_number(Model *model, Images *images, const struct aiTexture *image) {
    for (uint32_t i = 0; i < images->count; i++)
        if (images->items[i] == image) return i + 1;
    *LIST_PUSH(&model->arena, *images) = image;
    return (uint32_t)images->count;
}

static uint32_t wrap(int mode) {
    return mode == aiTextureMapMode_Clamp ? WRAP_CLAMP : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_REPEAT;
}

// Assimp adds a default material last. It and a specular material hold metallic factors that the author did not choose.
static bool is_metallic_roughness(const Model *model, Source source) {
    return model->format == MODEL_GLTF && source != model->scene->mMaterials[model->scene->mNumMaterials - 1] &&
           number(source, AI_MATKEY_GLOSSINESS_FACTOR, -1) < 0;
}

// Returns its path, or "".
static const char *read_texture(Model *model, PartSlot slot, int texture, Images *images, FlatTexture *flat) {
    enum { GL_NEAREST = 9728 };
    Source source = model_material(model, slot);
    enum aiTextureType type = MODEL_TEXTURE_TYPES[texture];
    *flat = model_place_texture(model, slot, texture);
    flat->sampler = (FlatSampler){
        .wrap = {wrap(integer(source, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                 wrap(integer(source, AI_MATKEY_MAPPINGMODE_V(type, 0)))},
        .filter =
            integer(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GL_NEAREST ? FILTER_POINT : FILTER_BILINEAR,
    };
    if (texture == FLAT_METALLIC_TEXTURE && !is_metallic_roughness(model, source)) return "";
    if (texture == FLAT_OCCLUSION_TEXTURE && model->format != MODEL_GLTF) return "";
    const char *path = path_forward_slashes(text(model, source, AI_MATKEY_TEXTURE(type, 0)));
    const struct aiTexture *image = find_embedded(model->scene, path);
    if (image) flat->embedded = image_number(model, images, image);
    return image && *path == '*' ? arena_format(&model->arena, "embedded image %s", path + 1) : path;
}

static void read_gltf_surface(Model *model, Source source, FlatSlot *slot, Vec4 *base, Vec4 *emission) {
    *base = colour_to_srgb(*base);
    *emission = colour_to_srgb(*emission);
    const char *mode = text(model, source, AI_MATKEY_GLTF_ALPHAMODE);
    slot->alpha = !strcmp(mode, "MASK") ? MODEL_CUTOUT : !strcmp(mode, "BLEND") ? MODEL_BLENDED : MODEL_OPAQUE;
    slot->cutoff = number(source, AI_MATKEY_GLTF_ALPHACUTOFF, slot->cutoff);
    slot->tinted_by_vertices = true;
    slot->double_sided = integer(source, AI_MATKEY_TWOSIDED);
    slot->unlit = integer(source, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    slot->normal_scale = number(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1);
    slot->occlusion_strength = number(source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1);
    if (!is_metallic_roughness(model, source)) return;
    slot->metallic = number(source, AI_MATKEY_METALLIC_FACTOR, 0);
    slot->smoothness = 1 - number(source, AI_MATKEY_ROUGHNESS_FACTOR, 1);
}

// In OBJ and FBX a texture takes the place of its colour.
static void read_plain_surface(Source source, const char *name, FlatSlot *slot, Vec4 *base, Vec4 *emission) {
    if (aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) || !strcmp(name, AI_DEFAULT_MATERIAL_NAME)) *base = 1;
    if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE)) *emission = 1;
    // Exporters disagree on which end of the scale is clear, and nobody means a material to be invisible.
    float opacity = number(source, AI_MATKEY_OPACITY, 1);
    base->a = opacity > 0 && opacity < 1 ? opacity : 1;
    slot->alpha = base->a < 1 ? MODEL_BLENDED : MODEL_OPAQUE;
}

static void write_slot(Model *model, size_t index, Images *images, Buffer *reply) {
    PartSlot own = model->slots.items[index];
    Source source = model_material(model, own);
    const char *name = text(model, source, AI_MATKEY_NAME), *paths[FLAT_TEXTURES];
    FlatSlot slot = {.triangle_count = own.triangle_count,
                     .smoothness = 0.3F,
                     .cutoff = 0.5F,
                     .normal_scale = 1,
                     .occlusion_strength = 1};
    for (int i = 0; i < FLAT_TEXTURES; i++) paths[i] = read_texture(model, own, i, images, &slot.textures[i]);
    Vec4 base = colour(source, AI_MATKEY_COLOR_DIFFUSE, 1), emission = colour(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (model->format == MODEL_GLTF)
        read_gltf_surface(model, source, &slot, &base, &emission);
    else
        read_plain_surface(source, name, &slot, &base, &emission);
    memcpy(slot.colour, &base, sizeof slot.colour);
    vec3_store(slot.emission, emission.rgb);

    buffer_append(reply, &slot, sizeof slot);
    buffer_put_text(reply, *name ? name : arena_format(&model->arena, "Material%zu", index));
    for (int i = 0; i < FLAT_TEXTURES; i++) buffer_put_text(reply, paths[i]);
}

void model_write_slots(Model *model, Buffer *reply) {
    Images images = {};
    for (size_t i = 0; i < model->slots.count; i++) write_slot(model, i, &images, reply);
    buffer_put_u32(reply, (uint32_t)images.count);
    for (size_t i = 0; i < images.count; i++) {
        buffer_append(reply, &(uint64_t){images.items[i]->mWidth}, sizeof(uint64_t));
        buffer_append(reply, images.items[i]->pcData, images.items[i]->mWidth);
        buffer_put_text(reply, "");
    }
}
