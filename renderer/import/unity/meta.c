// A .meta file: how Unity imports the texture or shader beside it. Keys have changed over Unity's versions, so
// each setting is read from its newest key and then from older ones; -1 is Unity's mark for a default.
#include "renderer/import/unity/meta.h"

#include <string.h>

static uint32_t setting(const Datum *map, const char *path, uint32_t otherwise) {
    double value = datum_number(datum_find(map, path), -1);
    return value >= 0 && value <= UINT16_MAX ? (uint32_t)value : otherwise;
}

// A desktop override, else the default platform's, else the importer's own.
static uint32_t max_side(const Datum *importer) {
    uint32_t side = setting(importer, "maxTextureSize", 0);
    const Datum *platforms = datum_find(importer, "platformSettings");
    for (size_t i = 0; i < datum_count(platforms); i++) {
        const Datum *platform = datum_item(platforms, i);
        const char *target = datum_text(datum_find(platform, "buildTarget"));
        if (!strcmp(target, "Standalone") && setting(platform, "overridden", false))
            return setting(platform, "maxTextureSize", side);
        if (!strcmp(target, "DefaultTexturePlatform")) side = setting(platform, "maxTextureSize", side);
    }
    return side;
}

static TextureShape shape(const Datum *importer) {
    switch (setting(importer, "textureShape", setting(importer, "generateCubemap", 0) ? 2 : 1)) {
    case 2: return TEXTURE_CUBE;
    case 4: return TEXTURE_2D_ARRAY;
    case 8: return TEXTURE_3D;
    default: return TEXTURE_2D;
    }
}

static FlatImageOptions image_options(const Datum *importer) {
    enum { TYPE_NORMAL_MAP = 1, ALPHA_USAGE_INPUT = 1 };
    static const AlphaSource ALPHA_USAGES[] = {ALPHA_NONE, ALPHA_FROM_FILE, ALPHA_FROM_GREY};
    bool normal_map = setting(importer, "textureType", 0) == TYPE_NORMAL_MAP ||
                      (!datum_find(importer, "textureShape") && setting(importer, "bumpmap.externalNormalMap", 0));
    bool from_heights = normal_map && setting(importer, "bumpmap.convertToNormalMap", false);
    uint32_t alpha_usage =
        setting(importer, "alphaUsage", ALPHA_USAGE_INPUT + setting(importer, "grayScaleToAlpha", 0));
    return (FlatImageOptions){
        .shape = shape(importer),
        .columns = setting(importer, "flipbookColumns", 0),
        .rows = setting(importer, "flipbookRows", 0),
        .srgb = setting(importer, "mipmaps.sRGBTexture", !setting(importer, "mipmaps.linearTexture", false)),
        .no_mipmaps = !setting(importer, "mipmaps.enableMipMap", true),
        .normal_map = normal_map,
        .flip_green = normal_map && setting(importer, "bumpmap.flipGreenChannel", false),
        .pack_normals = normal_map,
        .bumpiness = from_heights ? (float)datum_number(datum_find(importer, "bumpmap.heightScale"), 0.25) : 0,
        .alpha = ALPHA_USAGES[alpha_usage % 3],
        .bleed_colours = setting(importer, "alphaIsTransparency", false),
        .max_side = max_side(importer),
    };
}

static FlatSampler sampler(const Datum *settings) {
    static const TextureWrap WRAPS[] = {WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_MIRROR_ONCE};
    static const TextureFilter FILTERS[] = {FILTER_POINT, FILTER_BILINEAR, FILTER_TRILINEAR};
    static const char *const AXES[] = {"wrapU", "wrapV", "wrapW"};
    FlatSampler flat = {.filter = FILTERS[setting(settings, "filterMode", 1) % 3]};
    for (int i = 0; i < 3; i++) flat.wrap[i] = WRAPS[setting(settings, AXES[i], setting(settings, "wrapMode", 0)) % 4];
    return flat;
}

static void put_references(const Datum *dictionary, Buffer *reply) {
    for (size_t i = 0; i < datum_count(dictionary); i++) {
        const char *name;
        UnityReference reference = datum_reference(datum_entry(dictionary, i, &name));
        if (!reference.file_id) continue;
        buffer_put_text(reply, name);
        buffer_append(reply, &reference.file_id, sizeof reference.file_id);
        buffer_put_text(reply, reference.guid);
    }
}

void meta_write(const Datum *root, Buffer *reply) {
    const Datum *texture = datum_find(root, "TextureImporter");
    FlatSettings settings = {image_options(texture), sampler(datum_find(texture, "textureSettings"))};
    buffer_append(reply, &settings, sizeof settings);
    put_references(datum_find(root, "ShaderImporter.defaultTextures"), reply);
    put_references(datum_find(root, "ShaderImporter.nonModifiableTextures"), reply);
}
