// A glTF's textures: their pictures, samplers and places.
#include "renderer/import/model/gltf/document.h"

// glTF's v runs down, so its transform is restated for a v that runs up.
UvPlace gltf_uv_place(const cJSON *use) {
    const cJSON *transform = gltf_find(use, "extensions.KHR_texture_transform");
    double set = gltf_number(transform, "texCoord", gltf_number(use, "texCoord", 0));
    double angle = gltf_number(transform, "rotation", 0);
    UvPlace place = {.set = (uint32_t)maths_clamp(set, 0, MESH_UV_SETS - 1),
                     .tiling = gltf_vector(transform, "scale", 1).xy,
                     .turn = {angle != 0 ? (float)maths_cos(angle) : 1, (float)maths_sin(angle)}};
    Vec2 offset = gltf_vector(transform, "offset", 0).xy;
    place.offset = (Vec2){offset.x + place.turn.y * place.tiling.y, 1 - place.turn.x * place.tiling.y - offset.y};
    return place;
}

static TextureWrap wrap_of(double mode) {
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    return mode == CLAMP_TO_EDGE ? WRAP_CLAMP : mode == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static SamplerState sampler_of(const GltfItem *sampler) {
    enum { NEAREST = 9728 };
    const cJSON *json = sampler ? sampler->json : NULL;
    return (SamplerState){.wrap = {wrap_of(gltf_number(json, "wrapS", 0)), wrap_of(gltf_number(json, "wrapT", 0))},
                          .filter = gltf_number(json, "magFilter", 0) == NEAREST ? FILTER_POINT : FILTER_BILINEAR};
}

static File image_of(const Gltf *gltf, GltfItem *image) {
    if (image->bytes.name) return image->bytes;
    const GltfItem *view = gltf_item(gltf, GLTF_VIEWS, gltf_find(image->json, "bufferView"));
    image->bytes = view ? gltf_view(gltf, view) : gltf_uri(gltf, gltf_text(image->json, "uri"));
    if (image->bytes.bytes) image->bytes.name = arena_format(&gltf->importer->arena, "embedded image %u", image->index);
    return image->bytes;
}

ModelTexture *gltf_add_texture(Gltf *gltf, ModelSlot *slot, const char *property, const cJSON *index, UvPlace place) {
    const GltfItem *saved = gltf_item(gltf, GLTF_TEXTURES, index);
    const cJSON *json = saved ? saved->json : NULL, *source = gltf_find(json, "source");
    GltfItem *image =
        gltf_item(gltf, GLTF_IMAGES, source ? source : gltf_find(json, "extensions.EXT_texture_webp.source"));
    if (!image) return NULL;
    File file = image_of(gltf, image);
    ModelTexture *texture = slot_add_texture(gltf->importer, slot, property, file.name);
    if (file.bytes) texture->image = importer_embed(gltf->importer, file);
    texture->sampler = sampler_of(gltf_item(gltf, GLTF_SAMPLERS, gltf_find(json, "sampler")));
    for (int i = 0; i < 2; i++) {
        texture->tiling[i] = place.tiling[i];
        texture->offset[i] = place.offset[i];
    }
    return texture;
}
