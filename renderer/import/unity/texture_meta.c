// A TextureImporter's settings. Keys have changed over Unity's versions, so each setting is read from its newest key
// and then from older ones; -1 is Unity's mark for a default.
#include "renderer/import/unity/meta.h"

#include <string.h>

enum { TYPE_NORMAL_MAP = 1, TYPE_SPRITE = 8, TYPE_SINGLE_CHANNEL = 10 };
enum { RED, GREEN, BLUE, ALPHA };

static uint32_t setting(const Datum *map, const char *path, uint32_t otherwise) {
    double value = datum_number(datum_find(map, path), -1);
    return value >= 0 && value <= INT32_MAX ? (uint32_t)value : otherwise;
}

// A desktop override, else the default platform's. Old files keep the latter in the importer itself.
static const Datum *platform_of(const Datum *importer) {
    const Datum *found = importer;
    DATUM_EACH(platform, datum_find(importer, "buildTargetSettings"))
    if (!strcmp(datum_text(datum_find(platform, "buildTarget")), "Standalone")) return platform;
    DATUM_EACH(platform, datum_find(importer, "platformSettings")) {
        const char *target = datum_text(datum_find(platform, "buildTarget"));
        if (!strcmp(target, "Standalone") && setting(platform, "overridden", false)) return platform;
        if (!strcmp(target, "DefaultTexturePlatform")) found = platform;
    }
    return found;
}

static void read_shape(const Datum *importer, ImageOptions *options) {
    uint32_t mapping = setting(importer, "generateCubemap", 0),
             shape = setting(importer, "textureShape", mapping ? 2 : 1);
    options->shape = shape == 2 ? TEXTURE_CUBE : shape == 4 ? TEXTURE_2D_ARRAY : shape == 8 ? TEXTURE_3D : TEXTURE_2D;
    options->mapping = mapping == 2 ? CUBE_PANORAMA : mapping && mapping < 5 ? CUBE_MIRROR_BALL : CUBE_BY_PROPORTIONS;
    options->convolution = setting(importer, "cubemapConvolution", 0) % 3;
    options->columns = setting(importer, "flipbookColumns", 0);
    options->rows = setting(importer, "flipbookRows", 0);
}

static void read_normal_map(const Datum *importer, ImageOptions *options) {
    const Datum *bumps = datum_find(importer, "bumpmap");
    bool from_heights = setting(bumps, "convertToNormalMap", false);
    options->normal_map = options->pack_normals =
        setting(importer, "textureType", 0) == TYPE_NORMAL_MAP ||
        (!datum_find(importer, "textureShape") && (from_heights || setting(bumps, "externalNormalMap", false)));
    if (!options->normal_map) return;
    options->flip_green = setting(bumps, "flipGreenChannel", false);
    options->bumpiness = from_heights ? datum_float_at(bumps, "heightScale", 0.25F) : 0;
    options->smooth_bumps = setting(bumps, "normalMapFilter", false);
}

// What the chosen format cannot hold reads as a GPU gives it: zero, or one for alpha.
static uint32_t without_lost_channels(const Datum *importer, const Datum *platform, uint32_t swizzle) {
    static const struct {
        uint8_t format, channels;
    } FORMATS[] = {{1, 1 << ALPHA}, {3, 7},  {7, 7},  {9, 1},  {10, 7}, {15, 1},
                   {18, 1},         {24, 7}, {26, 1}, {27, 3}, {28, 7}, {63, 1}};
    // Newer files have a 1 in the importer itself that means nothing.
    bool chooses = platform != importer || !datum_find(importer, "textureShape");
    uint32_t format = chooses ? setting(platform, "textureFormat", 0) : 0, channels = 15;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].format == format) channels = FORMATS[i].channels;
    if (setting(importer, "textureType", 0) == TYPE_SINGLE_CHANNEL)
        channels = setting(importer, "singleChannelComponent", 0) ? 1 << RED : 1 << ALPHA;
    for (int i = 0; i < 4; i++)
        if (!(channels >> i & 1))
            swizzle = (swizzle & ~(255U << 8 * i)) | (i == ALPHA ? SWIZZLE_ONE : SWIZZLE_ZERO) << 8 * i;
    return swizzle;
}

static void read_mipmaps(const Datum *mipmaps, ImageOptions *options) {
    options->srgb = setting(mipmaps, "sRGBTexture", !setting(mipmaps, "linearTexture", false));
    options->no_mipmaps = !setting(mipmaps, "enableMipMap", true);
    options->kaiser_mipmaps = setting(mipmaps, "mipMapMode", 0) == 1;
    options->keeps_border = setting(mipmaps, "borderMipMap", false) != 0;
    if (setting(mipmaps, "mipMapsPreserveCoverage", false))
        options->coverage_cutoff = datum_float_at(mipmaps, "alphaTestReferenceValue", 0.5F);
    if (!setting(mipmaps, "fadeOut", false)) return;
    options->fade_start = setting(mipmaps, "mipMapFadeDistanceStart", 1);
    options->fade_end = setting(mipmaps, "mipMapFadeDistanceEnd", 3);
}

static ImageOptions imported_options(const Datum *importer) {
    static const AlphaSource ALPHA_USAGES[] = {ALPHA_NONE, ALPHA_FROM_FILE, ALPHA_FROM_GREY};
    const Datum *platform = platform_of(importer);
    uint32_t type = setting(importer, "textureType", 0), swizzle = setting(importer, "swizzle", SWIZZLE_NONE);
    ImageOptions options = {
        .encodes_hdr = true,
        .applies_png_gamma = !setting(importer, "ignorePngGamma", false),
        // Before there was a choice, it was always removed.
        .removes_matte = setting(importer, "pSDRemoveMatte", setting(importer, "serializedVersion", INT32_MAX) < 7),
        .rounding = type == TYPE_SPRITE ? SIDES_KEPT : setting(importer, "nPOTScale", SIDES_KEPT) % 4,
        .max_side = setting(platform, "maxTextureSize", setting(importer, "maxTextureSize", 0)),
        .resize = setting(platform, "resizeAlgorithm", 0) ? RESIZE_BILINEAR : RESIZE_MITCHELL,
        .alpha = ALPHA_USAGES[setting(importer, "alphaUsage", 1 + setting(importer, "grayScaleToAlpha", 0)) % 3],
        .bleed_colours = setting(importer, "alphaIsTransparency", false),
    };
    read_shape(importer, &options);
    read_normal_map(importer, &options);
    read_mipmaps(datum_find(importer, "mipmaps"), &options);
    options.srgb &= type != TYPE_SINGLE_CHANNEL;
    options.swizzle =
        SWIZZLE_NONE ^ (options.normal_map ? swizzle : without_lost_channels(importer, platform, swizzle));
    return options;
}

static FlatSampler sampler_of(const Datum *settings) {
    static const char *const AXES[] = {"wrapU", "wrapV", "wrapW"};
    FlatSampler flat = {.filter = filter_of_unity(setting(settings, "filterMode", 1)),
                        .anisotropy = (uint32_t)fmin(setting(settings, "aniso", 1), MOST_ANISOTROPY)};
    for (int i = 0; i < 3; i++)
        flat.wrap[i] = wrap_of_unity(setting(settings, AXES[i], setting(settings, "wrapMode", 0)));
    return flat;
}

FlatSettings meta_texture_settings(const Datum *root) {
    const Datum *importer = datum_find(root, "TextureImporter"),
                *as_stored = datum_find(root, "IHVImageFormatImporter");
    FlatSettings settings = {.image = imported_options(importer),
                             .sampler = sampler_of(datum_find(as_stored ? as_stored : importer, "textureSettings"))};
    if (as_stored)
        settings.image = (ImageOptions){.srgb = setting(as_stored, "sRGBTexture", true), .first_row_is_bottom = true};
    return settings;
}
