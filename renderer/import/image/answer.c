#include "renderer/import/image/answer.h"

#include "renderer/raster/texture/imported.h"

bool image_answer(SandboxRequest *request, PictureReader *read, Buffer *reply, Error *error) {
    Reading reading = {.file = request->file, .error = error};
    reader_copy(&request->bytes, &reading.options, sizeof reading.options);
    reading.stops_at_header = reader_u32(&request->bytes);
    if (reading.stops_at_header) {
        read(&reading);
        if (error->kind || !reading.image.width) return error_out_of_memory(error);
    } else {
        if (!import_picture(&reading, read)) return error_out_of_memory(error);
        TextureLayout layout = imported_layout(&reading.image, &reading.options);
        if (layout.absent_levels && !texture_reduce(layout, reading.picture.texels)) return error_out_of_memory(error);
        // The reply takes the texels over, which saves a copy of what may be a gigabyte.
        size_t size =
            picture_texel_count(&reading.picture) * picture_texel_size(&reading.picture) >> 2 * layout.absent_levels;
        size_t capacity = size + sizeof reading.image + 1;
        *reply = (Buffer){.bytes = realloc(reading.picture.texels, capacity), .size = size, .capacity = capacity};
        if (!reply->bytes) return error_out_of_memory(error);
    }
    buffer_append(reply, &reading.image, sizeof reading.image);
    return true;
}
