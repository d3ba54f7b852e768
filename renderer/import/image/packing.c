// Plain texels, and the blocks of S3TC and RGTC, by Direct3D's specification.
#include "renderer/import/image/packing.h"

enum { BLOCK_SIDE = 4, BLOCK_TEXELS = 16 };

Packing packing_of_dxgi(uint32_t format) {
    // A run of numbers is one layout, as typeless, normalised or sRGB.
    static const struct {
        uint32_t first, last;
        Packing packing;
    } FORMATS[] = {
        {2, 2, {CODING_FLOATS, 16}},
        {6, 6, {CODING_FLOATS, 12}},
        {10, 10, {CODING_HALVES, 8}},
        {11, 11, {CODING_SHORTS, 8}},
        {16, 16, {CODING_FLOATS, 8}},
        {23, 24, {CODING_MASKS, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
        {27, 29, {CODING_MASKS, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
        {34, 34, {CODING_HALVES, 4}},
        {35, 35, {CODING_SHORTS, 4}},
        {41, 41, {CODING_FLOATS, 4}},
        {48, 49, {CODING_MASKS, 2, {0xFF, 0xFF00}}},
        {54, 54, {CODING_HALVES, 2}},
        {56, 56, {CODING_SHORTS, 2}},
        {60, 61, {CODING_MASKS, 1, {0xFF}}},
        {65, 65, {CODING_MASKS, 1, {0, 0, 0, 0xFF}}},
        {70, 72, {CODING_BC1, 8}},
        {73, 75, {CODING_BC2, 16}},
        {76, 78, {CODING_BC3, 16}},
        {79, 80, {CODING_BC4, 8}},
        {82, 83, {CODING_BC5, 16}},
        {85, 85, {CODING_MASKS, 2, {0xF800, 0x7E0, 0x1F}}},
        {86, 86, {CODING_MASKS, 2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
        {87, 87, {CODING_MASKS, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
        {88, 88, {CODING_MASKS, 4, {0xFF0000, 0xFF00, 0xFF}}},
        {90, 91, {CODING_MASKS, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
        {92, 93, {CODING_MASKS, 4, {0xFF0000, 0xFF00, 0xFF}}},
        {94, 95, {CODING_BC6H, 16}},
        {96, 96, {CODING_BC6H_SIGNED, 16}},
        {97, 99, {CODING_BC7, 16}},
        {115, 115, {CODING_MASKS, 2, {0xF00, 0xF0, 0xF, 0xF000}}},
    };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (format >= FORMATS[i].first && format <= FORMATS[i].last) return FORMATS[i].packing;
    return (Packing){};
}

ImageDepth packing_depth(const Packing *packing) {
    switch (packing->coding) {
    case CODING_MASKS: return __builtin_popcount(packing->masks[0]) > 8 ? DEPTH_SHORTS : DEPTH_BYTES;
    case CODING_SHORTS: return DEPTH_SHORTS;
    case CODING_HALVES:
    case CODING_FLOATS:
    case CODING_BC6H:
    case CODING_BC6H_SIGNED: return DEPTH_FLOATS;
    default: return DEPTH_BYTES;
    }
}

size_t packing_size(const Packing *packing, size_t width, size_t height) {
    size_t side = packing->coding >= CODING_BC1 ? BLOCK_SIDE : 1;
    return (width + side - 1) / side * ((height + side - 1) / side) * packing->size;
}

static Vec4 unpack_texel(const Packing *packing, const char *bytes) {
    union {
        uint32_t word;
        uint16_t shorts[4];
        _Float16 halves[4];
        float floats[4];
    } stored = {.floats = {}};
    memcpy(&stored, bytes, packing->size);
    Vec4 colour = {0, 0, 0, 1};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t mask = packing->masks[i];
        if (mask) colour[i] = (float)(stored.word & mask) / (float)mask;
        if (packing->coding == CODING_SHORTS && 2 * i < packing->size) colour[i] = (float)stored.shorts[i] / UINT16_MAX;
        if (packing->coding == CODING_HALVES && 2 * i < packing->size) colour[i] = stored.halves[i];
        if (packing->coding == CODING_FLOATS && 4 * i < packing->size) colour[i] = stored.floats[i];
    }
    return colour;
}

static uint64_t block_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static Shorts4 widen_565(uint16_t colour) {
    uint16_t r = colour >> 11, g = colour >> 5 & 63, b = colour & 31;
    return (Shorts4){r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2, UINT8_MAX};
}

static void unpack_colours(uint64_t block, bool may_be_clear, Bytes4 texels[BLOCK_TEXELS]) {
    uint16_t first = (uint16_t)block, second = (uint16_t)(block >> 16);
    Shorts4 a = widen_565(first), b = widen_565(second);
    bool has_clear = may_be_clear && first <= second;
    Shorts4 colours[] = {a, b, has_clear ? (a + b) / 2 : (2 * a + b) / 3, has_clear ? (Shorts4)0 : (a + 2 * b) / 3};
    for (int i = 0; i < BLOCK_TEXELS; i++)
        texels[i] = __builtin_convertvector(colours[block >> (32 + 2 * i) & 3], Bytes4);
}

static void unpack_channel(uint64_t block, int channel, Bytes4 texels[BLOCK_TEXELS]) {
    uint32_t a = block & UINT8_MAX, b = block >> 8 & UINT8_MAX, steps = a > b ? 7 : 5;
    uint32_t values[8] = {a, b, [7] = UINT8_MAX};
    for (uint32_t i = 1; i < steps; i++) values[i + 1] = ((steps - i) * a + i * b) / steps;
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][channel] = (uint8_t)values[block >> (16 + 3 * i) & 7];
}

static void unpack_block(Coding coding, const uint8_t *block, void *into) {
    Bytes4 *texels = into;
    if (coding == CODING_BC7) return unpack_bc7(block, texels);
    if (coding >= CODING_BC6H) return unpack_bc6h(block, coding == CODING_BC6H_SIGNED, into);
    uint64_t first = block_word(block);
    if (coding == CODING_BC1) return unpack_colours(first, true, texels);
    if (coding <= CODING_BC3) unpack_colours(block_word(block + 8), false, texels);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        if (coding == CODING_BC2) texels[i].a = (uint8_t)((first >> 4 * i & 15) * 17);
        if (coding >= CODING_BC4) texels[i] = (Bytes4){0, 0, 0, UINT8_MAX};
    }
    if (coding != CODING_BC2) unpack_channel(first, coding == CODING_BC3 ? 3 : 0, texels);
    if (coding == CODING_BC5) unpack_channel(block_word(block + 8), 1, texels);
}

static void unpack_blocks(const Packing *packing, const char *bytes, Picture *picture, size_t top) {
    size_t size = picture_texel_size(picture);
    for (size_t y = 0; y < picture->height; y += BLOCK_SIDE)
        for (size_t x = 0; x < picture->width; x += BLOCK_SIDE, bytes += packing->size) {
            Vec4 texels[BLOCK_TEXELS];
            unpack_block(packing->coding, (const uint8_t *)bytes, texels);
            size_t width = picture->width - x < BLOCK_SIDE ? picture->width - x : BLOCK_SIDE;
            for (size_t row = 0; row < BLOCK_SIDE && y + row < picture->height; row++)
                memcpy(picture_at(picture, x, top + y + row), (char *)texels + row * BLOCK_SIDE * size, width * size);
        }
}

void packing_unpack(const Packing *packing, const char *bytes, Picture *picture, size_t layer) {
    size_t top = layer * picture->height;
    if (packing->coding >= CODING_BC1) return unpack_blocks(packing, bytes, picture, top);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        picture_set(picture, i, top, unpack_texel(packing, bytes + i * packing->size));
}
