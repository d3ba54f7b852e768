#include "renderer/raster/texture/imported.h"

static TextureFormat format_for(const FlatImage *image, const ImageOptions *options) {
    bool is_colour = options->srgb && !options->normal_map && !image->is_data;
    if (image->depth == DEPTH_FLOATS) return TEXTURE_HDR;
    if (image->depth == DEPTH_SHORTS) return is_colour && !options->gamma ? TEXTURE_SRGBA16 : TEXTURE_RGBA16;
    return !is_colour ? TEXTURE_RGBA8 : options->gamma ? TEXTURE_GAMMA8 : TEXTURE_SRGBA8;
}

TextureLayout imported_layout(const FlatImage *image, const ImageOptions *options) {
    TextureLayout layout = {.shape = options->shape,
                            .format = format_for(image, options),
                            .width = image->width,
                            .height = image->height,
                            .depth = image_shape_is_cube(options->shape) ? 1 : image->layers,
                            .mipmaps = !options->no_mipmaps && !image->no_mipmaps};
    if (options->shape == TEXTURE_2D)
        layout.mip_rules = (MipRules){.is_kaiser = options->kaiser_mipmaps, .keeps_border = options->keeps_border};
    bool changes_levels =
        options->coverage_cutoff > 0 || options->fade_end || options->kaiser_mipmaps || options->keeps_border;
    if (options->finest_side && !changes_levels)
        layout.absent_levels = texture_levels_over(layout, options->finest_side);
    return layout;
}
