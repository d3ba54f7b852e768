// Texels as a GPU keeps them, which DDS files and Unity's own texture files hold.
#pragma once

#include "renderer/import/image/picture.h"

typedef enum Coding {
    CODING_UNKNOWN,
    CODING_MASKS,  // Bit fields of one word.
    CODING_SHORTS, // This and the next two have one to four channels.
    CODING_HALVES,
    CODING_FLOATS,
    CODING_BC1, // Blocks of 4x4 texels, from here on.
    CODING_BC2,
    CODING_BC3,
    CODING_BC4,
    CODING_BC5,
    CODING_BC6H,
    CODING_BC6H_SIGNED,
    CODING_BC7,
} Coding;

// A channel that is not stored is zero, or one for alpha.
typedef struct Packing {
    Coding coding;
    uint32_t size; // Of a texel, or of a block.
    uint32_t masks[4];
} Packing;

// By DXGI's number. The coding is unknown for the formats that are not read.
Packing packing_of_dxgi(uint32_t format);
ImageDepth packing_depth(const Packing *packing);
// The bytes of one layer of one mip level.
size_t packing_size(const Packing *packing, size_t width, size_t height);
// Fills a layer from that many bytes, the first row first.
void packing_unpack(const Packing *packing, const char *bytes, Picture *picture, size_t layer);

// bptc.c
void unpack_bc7(const uint8_t *block, Bytes4 texels[16]);
void unpack_bc6h(const uint8_t *block, bool is_signed, Vec4 texels[16]);
