// Reads the largest mip level of a DDS file: a picture, a cubemap, an array or a volume.
#include "renderer/import/image/packing.h"
#include "renderer/import/image/reader.h"

enum { HAS_ALPHA = 1, IS_ALPHA = 2, HAS_CODE = 4, IS_LUMINANCE = 1 << 17 };
enum { IS_CUBE = 1 << 9, IS_VOLUME = 1 << 21, DX10_IS_CUBE = 4, MOST_LEVELS = 32 };

typedef struct DdsHeader {
    uint32_t magic, size, flags, height, width, pitch, depth, levels, reserved[11];
    uint32_t format_size, format_flags;
    char code[4];
    uint32_t bits, masks[4], capabilities, shape, unused[3];
} DdsHeader;

typedef struct Dx10Header {
    uint32_t format, dimension, flags, elements, alpha_mode;
} Dx10Header;

static Packing packing_of_header(const DdsHeader *header) {
    // The one-letter codes are Direct3D 9's numbers for formats.
    static const struct {
        char code[5];
        uint32_t dxgi;
    } CODES[] = {{"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
                 {"BC4U", 80}, {"ATI2", 83}, {"BC5U", 83}, {"$", 11},    {"o", 54},    {"p", 34},
                 {"q", 10},    {"r", 41},    {"s", 16},    {"t", 2}};
    uint32_t flags = header->format_flags;
    for (size_t i = 0; flags & HAS_CODE && i < COUNT_OF(CODES); i++)
        if (!memcmp(header->code, CODES[i].code, sizeof header->code)) return packing_of_dxgi(CODES[i].dxgi);
    if (flags & HAS_CODE || header->bits % 8 || header->bits - 1 >= 32) return (Packing){};
    Packing packing = {.coding = CODING_MASKS, .size = header->bits / 8};
    for (int i = 0; i < 3 && !(flags & IS_ALPHA); i++) packing.masks[i] = header->masks[flags & IS_LUMINANCE ? 0 : i];
    if (flags & (HAS_ALPHA | IS_ALPHA)) packing.masks[3] = header->masks[3];
    return packing;
}

// A volume's slices lie together. Other layers each have their smaller levels after them.
static bool read_layers(Reading *reading, Reader *data, const Packing *packing, uint32_t levels) {
    Picture *picture = &reading->picture;
    for (size_t layer = 0; layer < picture->layers; layer++) {
        for (uint32_t level = 1; layer && reading->shape != TEXTURE_3D && level < levels && level < MOST_LEVELS;
             level++) {
            uint32_t width = picture->width >> level, height = picture->height >> level;
            reader_take(data, 1, packing_size(packing, width ? width : 1, height ? height : 1));
        }
        const char *bytes = reader_take(data, 1, packing_size(packing, picture->width, picture->height));
        if (!bytes) return reading_truncated(reading);
        packing_unpack(packing, bytes, picture, layer);
    }
    return true;
}

bool read_dds(Reading *reading) {
    Reader data = reading_from(reading, 0);
    DdsHeader header;
    Dx10Header dx10 = {};
    reader_copy(&data, &header, sizeof header);
    bool is_dx10 = header.format_flags & HAS_CODE && !memcmp(header.code, "DX10", sizeof header.code);
    if (is_dx10) reader_copy(&data, &dx10, sizeof dx10);
    if (data.failed) return reading_truncated(reading);
    Packing packing = is_dx10 ? packing_of_dxgi(dx10.format) : packing_of_header(&header);
    if (!packing.coding)
        return input_refuse(reading->file, reading->error, "the DDS format \"%.4s\" (DXGI %u) is not supported",
                            header.code, dx10.format);
    bool is_cube = header.shape & IS_CUBE || dx10.flags & DX10_IS_CUBE;
    uint64_t layers = header.shape & IS_VOLUME && header.depth ? header.depth : dx10.elements ? dx10.elements : 1;
    reading->shape = is_cube                    ? TEXTURE_CUBE
                     : layers == 1              ? TEXTURE_2D
                     : header.shape & IS_VOLUME ? TEXTURE_3D
                                                : TEXTURE_2D_ARRAY;
    if (is_cube && header.width != header.height) return reading_damaged(reading, "a cube's faces are not square");
    if (!reading_begin(reading, packing_depth(&packing), header.width, header.height, is_cube ? CUBE_FACES : layers) ||
        !read_layers(reading, &data, &packing, header.levels))
        return false;
    // Unity hands the file to the GPU as it is, so there the first row is at v = 0.
    if (is_cube || reading->options.first_row_is_bottom) picture_flip_down(&reading->picture);
    return true;
}
