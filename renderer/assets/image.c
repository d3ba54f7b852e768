// A decoded image becomes a texture.
#include "renderer/assets/loader.h"
#include "renderer/assets/mipmaps.h"
#include "renderer/base/limits.h"
#include "renderer/raster/texture/imported.h"

#include <string.h>

static const char HELPER[] = "image", RARE_HELPER[] = "rare-image";

typedef struct ImageRequest {
    ImageOptions options;
    uint32_t stops_at_header, unused;
} ImageRequest;

static bool fits_shape(const FlatImage *image, TextureShape shape) {
    if (!image->width || !image->height || !image->layers || image->depth > DEPTH_FLOATS) return false;
    if (image->width > limits.texture_side || image->height > limits.texture_side ||
        image->layers > limits.texture_side)
        return false;
    if (image_shape_is_cube(shape)) return image->layers == CUBE_FACES && image->width == image->height;
    return image->layers == 1 || shape != TEXTURE_2D;
}

// It ends the reply.
static bool read_header(Reader reply, const ImageOptions *options, FlatImage *image) {
    if ((size_t)(reply.end - reply.at) < sizeof *image) return false;
    memcpy(image, reply.end - sizeof *image, sizeof *image);
    return fits_shape(image, options->shape);
}

static const void *read_image(Storage *storage, Reader *reply, const void *request, Error *error) {
    const ImageOptions *options = &((const ImageRequest *)request)->options;
    FlatImage image;
    if (!read_header(*reply, options, &image)) return NULL;
    TextureLayout layout = imported_layout(&image, options);
    uint32_t level = layout.absent_levels, height = image.height >> level;
    size_t row_size = (image.width >> level) * image_texel_size(image.depth);
    const char *row = reader_take(reply, (size_t)height * image.layers, row_size);
    ImageAsset *asset = ARENA_NEW(&storage->arena, ImageAsset, 1);
    if (!reader_take(reply, 1, sizeof image) || !asset) return NULL;
    *asset = (ImageAsset){.source_width = image.source_width,
                          .source_height = image.source_height,
                          .has_sampler = image.has_settings,
                          .sampler = sampler_from_flat(image.sampler, reply)};

    asset->texture = storage->texture = texture_create(layout, error);
    if (!storage->texture) return NULL;
    for (uint32_t layer = 0; layer < image.layers; layer++)
        for (uint32_t y = height; y--; row += row_size) texture_write_row(storage->texture, level, layer, y, row);
    *reply = (Reader){.failed = reply->failed || reply->at != reply->end};
    buffer_destroy(&storage->reply);
    return mipmaps_make(&storage->texture, options, error) && (asset->texture = storage->texture) ? asset : NULL;
}

static Load load_of(const File *file, const ImageRequest *request) {
    return (Load){.helper = image_rare_format(file) ? RARE_HELPER : HELPER,
                  .read = read_image,
                  .file = file,
                  .request = request,
                  .request_size = sizeof *request};
}

const ImageAsset *assets_image(Assets *assets, const File *file, ImageOptions options, Error *error) {
    ImageRequest request = {.options = options};
    Load load = load_of(file, &request);
    return assets_load(assets, &load, error);
}

// Zero when the start of the file does not tell.
static size_t measure_image(Sandbox *sandbox, const Load *load, const atomic_int *stop) {
    enum { HEAD_SIZE = 128 << 10 };
    ImageRequest request = *(const ImageRequest *)load->request;
    request.stops_at_header = true;
    File head = {.name = load->file->name,
                 .bytes = load->file->bytes,
                 .size = load->file->size < HEAD_SIZE ? load->file->size : HEAD_SIZE};
    SandboxCall call = {
        .subject = head.name, .request = &request, .request_size = sizeof request, .file = &head, .stop = stop};
    Buffer reply = {};
    FlatImage image;
    bool known = sandbox_call(sandbox, &call, &reply, &(Error){}) && reply.size &&
                 read_header((Reader){.at = reply.bytes, .end = reply.bytes + reply.size}, &request.options, &image);
    buffer_destroy(&reply);
    return known ? texture_size_for(imported_layout(&image, &request.options)) : 0;
}

void assets_prefetch_image(Assets *assets, const File *file, ImageOptions options) {
    ImageRequest request = {.options = options};
    Load load = load_of(file, &request);
    assets_prefetch(assets, &load);
}

bool assets_expect_images(Assets *assets, Error *error) {
    return assets_expect(
        assets, assets_measure(assets, HELPER, measure_image) + assets_measure(assets, RARE_HELPER, measure_image),
        error);
}
