// A decoded image becomes a texture.
#include "renderer/assets/loader.h"

#include "renderer/base/limits.h"

#include <string.h>

static bool fits_shape(FlatImage image, TextureShape shape) {
    if (!image.width || !image.height || !image.layers) return false;
    if (image.width > limits.texture_side || image.height > limits.texture_side) return false;
    if (shape == TEXTURE_CUBE || shape == TEXTURE_CUBE_ARRAY)
        return image.layers == CUBE_FACES && image.width == image.height;
    return image.layers == 1 || shape != TEXTURE_2D;
}

static TextureLayout layout_for(FlatImage image, const FlatImageOptions *options) {
    bool cube = options->shape == TEXTURE_CUBE || options->shape == TEXTURE_CUBE_ARRAY;
    TextureFormat bytes = options->srgb && !options->normal_map ? TEXTURE_SRGBA8 : TEXTURE_RGBA8;
    return (TextureLayout){.shape = options->shape,
                           .format = image.hdr ? TEXTURE_HDR : bytes,
                           .width = image.width,
                           .height = image.height,
                           .depth = cube ? 1 : image.layers,
                           .mipmaps = !options->no_mipmaps};
}

static const void *read_image(Storage *storage, Reader *reply, const void *request, Error *error) {
    const FlatImageOptions *options = request;
    FlatImage image;
    if (storage->reply.size < sizeof image) return NULL;
    memcpy(&image, reply->end - sizeof image, sizeof image);
    if (!fits_shape(image, options->shape)) return NULL;
    size_t row_size = (size_t)image.width * (image.hdr ? 4 * sizeof(float) : 4);
    const char *row = reader_take(reply, (size_t)image.height * image.layers, row_size);
    ImageAsset *asset = ARENA_NEW(&storage->arena, ImageAsset, 1);
    if (!reader_take(reply, 1, sizeof image) || !asset) return NULL;

    storage->texture = texture_create(layout_for(image, options), error);
    if (!storage->texture) return NULL;
    for (uint32_t layer = 0; layer < image.layers; layer++)
        for (uint32_t y = image.height; y--; row += row_size) texture_write_row(storage->texture, 0, layer, y, row);
    *reply = (Reader){.failed = reply->at != reply->end};
    buffer_destroy(&storage->reply);
    texture_finish(storage->texture, 1);
    *asset = (ImageAsset){storage->texture};
    return asset;
}

const ImageAsset *assets_image(Assets *assets, const File *file, ImageOptions options, Error *error) {
    FlatImageOptions request = flat_image_options(options);
    return assets_load(assets, &(Load){"image", read_image, file, &request, sizeof request}, error);
}

void assets_prefetch_image(Assets *assets, const File *file, ImageOptions options) {
    FlatImageOptions request = flat_image_options(options);
    assets_prefetch(assets, &(Load){"image", read_image, file, &request, sizeof request});
}
