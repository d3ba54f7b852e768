// Tells an image's format, plans the texture from its header, and takes the picture through the import settings.
#include "renderer/import/image/reader.h"

#include "renderer/base/limits.h"

#include <inttypes.h>
#include <stdio.h>

enum { LARGEST_SOURCE_SIDE = 32768 }; // Of a picture that Max Size will shrink.

bool reading_truncated(Reading *reading) {
    return input_refuse(reading->file, reading->error, "the image is truncated: it ends early, after %zu bytes",
                        reading->file->size);
}

bool reading_damaged(Reading *reading, const char *reason) {
    return input_refuse(reading->file, reading->error, "the image is damaged, or of a variant that cannot be read (%s)",
                        reason);
}

static uint32_t round_side(uint32_t side, SideRounding rounding) {
    uint32_t below = 1U << (31 - __builtin_clz(side)), above = below == side ? side : 2 * below;
    switch (rounding) {
    case SIDES_TO_NEAREST: return side - below < above - side ? below : above;
    case SIDES_TO_LARGER: return above;
    case SIDES_TO_SMALLER: return below;
    default: return side;
    }
}

static void plan_size(FlatImage *image, const ImageOptions *options) {
    uint32_t width = round_side(image->width, options->rounding), height = round_side(image->height, options->rounding);
    uint32_t longest = width > height ? width : height;
    double scale = options->max_side && longest > options->max_side ? (double)options->max_side / longest : 1;
    image->width = (uint32_t)fmax(floor(width * scale + 0.5), 1);
    image->height = (uint32_t)fmax(floor(height * scale + 0.5), 1);
}

static bool plan_layers(Reading *reading) {
    FlatImage *image = &reading->image;
    ImageOptions *options = &reading->options;
    if (reading->shape != TEXTURE_2D) {
        return image_shape_is_cube(reading->shape) == image_shape_is_cube(options->shape) &&
                       options->shape != TEXTURE_2D
                   ? true
                   : input_refuse(reading->file, reading->error,
                                  "the file holds %s, which is not the shape that is wanted",
                                  image_shape_is_cube(reading->shape) ? "a cubemap" : "slices");
    }
    if (image_shape_is_cube(options->shape)) {
        image->width = image->height = cube_side(image->width, image->height, options->mapping);
        image->layers = CUBE_FACES;
    } else if (options->shape != TEXTURE_2D) {
        slice_grid(image->width, image->height, &options->columns, &options->rows);
        if (options->columns > image->width || options->rows > image->height)
            return input_refuse(reading->file, reading->error, "%ux%u pixels cannot be cut into %u columns and %u rows",
                                image->width, image->height, options->columns, options->rows);
        image->width /= options->columns;
        image->height /= options->rows;
        image->layers = options->columns * options->rows;
        options->rounding = SIDES_KEPT;
    }
    return true;
}

static bool check_side(Reading *reading, uint64_t side, uint64_t width, uint64_t height) {
    char subject[400];
    snprintf(subject, sizeof subject, "%s (%" PRIu64 "x%" PRIu64 ")", reading->file->name, width, height);
    return limit_check(&limits.texture_side, side, ERROR_CONTENT, subject, reading->error);
}

bool reading_plan(Reading *reading, ImageDepth depth, uint64_t width, uint64_t height, uint64_t layers) {
    const ImageOptions *options = &reading->options;
    if (!width || !height || !layers) return input_refuse(reading->file, reading->error, "the image has no pixels");
    uint64_t longest = width > height ? width : height;
    bool shrinks = options->max_side && longest <= LARGEST_SOURCE_SIDE;
    if ((!shrinks && !check_side(reading, longest, width, height)) || !check_side(reading, layers, width, height))
        return false;
    FlatImage *image = &reading->image;
    image->width = image->source_width = (uint32_t)width;
    image->height = image->source_height = (uint32_t)height;
    image->layers = (uint32_t)layers;
    // Eight bits are what Unity keeps of a normal map.
    bool narrows = options->normal_map && (depth == DEPTH_SHORTS || options->bumpiness > 0);
    image->depth = narrows ? DEPTH_BYTES : depth;
    if (!plan_layers(reading)) return false;
    plan_size(image, options);
    return check_side(reading, image->width > image->height ? image->width : image->height, width, height) &&
           !reading->stops_at_header;
}

bool reading_begin(Reading *reading, ImageDepth depth, uint64_t width, uint64_t height, uint64_t layers) {
    return reading_plan(reading, depth, width, height, layers) &&
           picture_replace(&reading->picture,
                           picture_create(depth, (uint32_t)width, (uint32_t)height, (uint32_t)layers));
}

bool read_picture(Reading *reading) {
    static const struct {
        const char *signature;
        PictureReader *read;
    } FORMATS[] = {
        {"\x89PNG", read_png}, {"\xFF\xD8", read_jpeg}, {"8BPS", read_psd}, {"DDS ", read_dds}, {"BM", read_bmp},
    };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (input_begins_with(reading->file, FORMATS[i].signature)) return FORMATS[i].read(reading);
    const char *extension = strrchr(reading->file->name, '.');
    bool is_unitys = reading->options.object_id ||
                     (extension && (!strcasecmp(extension, ".cubemap") || !strcasecmp(extension, ".asset")));
    return is_unitys ? read_unity_texture(reading) : read_with_stb(reading);
}

static bool cut_into_layers(Reading *reading) {
    const ImageOptions *options = &reading->options;
    if (reading->shape != TEXTURE_2D || options->shape == TEXTURE_2D) return true;
    return image_shape_is_cube(options->shape) ? picture_to_cube(&reading->picture, options->mapping)
                                               : picture_to_slices(&reading->picture, options->columns, options->rows);
}

bool import_picture(Reading *reading, PictureReader *read) {
    Picture *picture = &reading->picture;
    const FlatImage *image = &reading->image;
    const ImageOptions *options = &reading->options;
    return read(reading) && picture_bleed(picture, options) && cut_into_layers(reading) &&
           picture_resize(picture, image->width, image->height, options->resize) && picture_adjust(picture, options) &&
           picture_set_depth(picture, image->depth);
}
