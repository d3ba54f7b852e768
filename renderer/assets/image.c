// A decoded image becomes a texture.
#include "renderer/assets/loader.h"
#include "renderer/assets/mipmaps.h"
#include "renderer/base/limits.h"

#include <string.h>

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

static TextureFormat format_for(const FlatImage *image, const ImageOptions *options) {
    bool is_colour = options->srgb && !options->normal_map && !image->is_data;
    if (image->depth == DEPTH_FLOATS) return TEXTURE_HDR;
    if (image->depth == DEPTH_SHORTS) return is_colour && !options->gamma ? TEXTURE_SRGBA16 : TEXTURE_RGBA16;
    return !is_colour ? TEXTURE_RGBA8 : options->gamma ? TEXTURE_GAMMA8 : TEXTURE_SRGBA8;
}

static TextureLayout layout_for(const FlatImage *image, const ImageOptions *options) {
    return (TextureLayout){.shape = options->shape,
                           .format = format_for(image, options),
                           .width = image->width,
                           .height = image->height,
                           .depth = image_shape_is_cube(options->shape) ? 1 : image->layers,
                           .mipmaps = !options->no_mipmaps && !image->no_mipmaps};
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
    size_t row_size = image.width * image_texel_size(image.depth);
    const char *row = reader_take(reply, (size_t)image.height * image.layers, row_size);
    ImageAsset *asset = ARENA_NEW(&storage->arena, ImageAsset, 1);
    if (!reader_take(reply, 1, sizeof image) || !asset) return NULL;
    *asset = (ImageAsset){.source_width = image.source_width,
                          .source_height = image.source_height,
                          .has_sampler = image.has_settings,
                          .sampler = sampler_from_flat(image.sampler, reply)};

    asset->texture = storage->texture = texture_create(layout_for(&image, options), error);
    if (!storage->texture) return NULL;
    for (uint32_t layer = 0; layer < image.layers; layer++)
        for (uint32_t y = image.height; y--; row += row_size) texture_write_row(storage->texture, 0, layer, y, row);
    *reply = (Reader){.failed = reply->failed || reply->at != reply->end};
    buffer_destroy(&storage->reply);
    return mipmaps_make(&storage->texture, options, error) && (asset->texture = storage->texture) ? asset : NULL;
}

static Load load_of(const File *file, const ImageRequest *request) {
    return (Load){
        .helper = "image", .read = read_image, .file = file, .request = request, .request_size = sizeof *request};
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
    return known ? texture_size_for(layout_for(&image, &request.options)) : 0;
}

void assets_prefetch_image(Assets *assets, const File *file, ImageOptions options) {
    ImageRequest request = {.options = options};
    Load load = load_of(file, &request);
    assets_prefetch(assets, &load);
}

bool assets_expect_images(Assets *assets, Error *error) { return assets_expect(assets, "image", measure_image, error); }
