// Any bytes are either a picture of the size that its header promised, or an error. The seeds cover
// the readers that are our own, and the import settings vary with the input's length.
#include "renderer/base/limits.h"
#include "renderer/import/image/reader.h"
#include "tests/fuzz/fuzz.h"

static const ImageOptions OPTIONS[] = {
    {},
    {.rounding = SIDES_TO_NEAREST, .bleed_colours = true, .removes_matte = true, .applies_png_gamma = true},
    {.normal_map = true, .bumpiness = 0.25F, .pack_normals = true, .max_side = 5},
    {.shape = TEXTURE_CUBE, .alpha = ALPHA_FROM_GREY, .srgb = true, .gamma = true, .encodes_hdr = true},
    {.shape = TEXTURE_3D, .swizzle = 0x07060504},
};

// Other people's decoders are left to their own fuzzing, and to the sandbox.
static bool is_ours(const File *file) {
    static const char *const SIGNATURES[] = {"\x89PNG", "8BPS", "DDS ", "%YAML"};
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++)
        if (input_begins_with(file, SIGNATURES[i])) return true;
    return input_begins_with(file, "BM") && file->size > 34 && !memcmp(file->bytes + 14, "\x28\0\0", 4) &&
           (!memcmp(file->bytes + 30, "\1\0\0", 4) || !memcmp(file->bytes + 30, "\2\0\0", 4));
}

static bool import(const File *file) {
    Error error = {};
    Reading header = {.file = file, .options = OPTIONS[file->size % COUNT_OF(OPTIONS)], .error = &error};
    Reading whole = header;
    header.stops_at_header = true;
    read_picture(&header);
    const FlatImage *image = &header.image;
    if (error.kind || (uint64_t)image->source_width * image->source_height * image->layers > 1 << 16) return false;
    const Picture *picture = &whole.picture;
    if (import_picture(&whole, read_picture) ? picture->width != image->width || picture->height != image->height ||
                                                   picture->layers != image->layers || picture->depth != image->depth
                                             : error.kind != ERROR_CONTENT)
        abort();
    free(whole.picture.texels);
    return !error.kind;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    char *copy = calloc(size + 1, 1);
    if (!copy) return false;
    File file = {.name = "fuzz.cubemap", .bytes = memcpy(copy, bytes, size), .size = size};
    bool imported = is_ours(&file) && import(&file);
    free(copy);
    return imported;
}
