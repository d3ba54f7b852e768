// shadercast-image: an image file to the texels of a texture.
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/image/picture.h"

static bool reshape(const File *file, Picture *picture, FlatImageOptions options, Error *error) {
    uint32_t max_side = options.max_side;
    if (options.shape != TEXTURE_2D) options.max_side = 0;
    if (!picture_adjust(picture, &options)) return false;
    switch (options.shape) {
    case TEXTURE_2D: return true;
    case TEXTURE_CUBE:
    case TEXTURE_CUBE_ARRAY: return picture_to_cube(picture, max_side);
    default: return picture_to_slices(file, picture, options.columns, options.rows, error);
    }
}

static bool decode_image(SandboxRequest *request, Buffer *reply, Error *error) {
    FlatImageOptions options;
    reader_copy(&request->bytes, &options, sizeof options);
    Picture picture = {};
    if (!picture_read(request->file, &picture, error) || !reshape(request->file, &picture, options, error))
        return error_out_of_memory(error);

    // The reply takes the texels over, which saves a copy of what may be a gigabyte.
    FlatImage image = {picture.width, picture.height, picture.layers, picture.hdr};
    size_t size = picture_texel_count(&picture) * picture_texel_size(&picture), capacity = size + sizeof image + 1;
    *reply = (Buffer){realloc(picture.texels, capacity), size, capacity};
    if (!reply->bytes) return error_out_of_memory(error);
    buffer_append(reply, &image, sizeof image);
    return true;
}

int main(void) { return sandbox_serve(decode_image); }
