// A picture on its way from a file to a texture, and the steps that it may go through. Steps fail by returning false,
// with no error set when memory has run out.
#pragma once

#include "renderer/base/file.h"
#include "renderer/base/maths/vector.h"
#include "renderer/formats/import_protocol.h"

#include <stdlib.h>
#include <string.h>

// RGBA bytes or floats, top row first, from malloc. Layers lie one below another.
typedef struct Picture {
    uint32_t width, height, layers;
    bool hdr;
    void *texels;
} Picture;

static inline size_t picture_texel_size(const Picture *picture) { return picture->hdr ? sizeof(Vec4) : 4; }
static inline size_t picture_texel_count(const Picture *picture) {
    return (size_t)picture->width * picture->height * picture->layers;
}
static inline void *picture_at(const Picture *picture, size_t x, size_t y) {
    return (char *)picture->texels + (y * picture->width + x) * picture_texel_size(picture);
}

typedef uint8_t Bytes4 __attribute__((ext_vector_type(4)));

// As stored: bytes are not decoded from sRGB, only scaled to between 0 and 1.
static inline Vec4 picture_get(const Picture *picture, size_t x, size_t y) {
    const void *texel = picture_at(picture, x, y);
    return picture->hdr ? *(const Vec4 *)texel : __builtin_convertvector(*(const Bytes4 *)texel, Vec4) / 255;
}

static inline void picture_set(Picture *picture, size_t x, size_t y, Vec4 colour) {
    void *texel = picture_at(picture, x, y);
    if (picture->hdr)
        *(Vec4 *)texel = colour;
    else
        *(Bytes4 *)texel = __builtin_convertvector(colour * 255 + 0.5F, Bytes4);
}

// Its texels are NULL when memory runs out.
static inline Picture picture_create(const Picture *like, uint32_t width, uint32_t height, uint32_t layers) {
    Picture picture = {width, height, layers, like->hdr};
    picture.texels = malloc(picture_texel_count(&picture) * picture_texel_size(&picture));
    return picture;
}

static inline bool picture_replace(Picture *picture, Picture by) {
    free(picture->texels);
    *picture = by;
    return by.texels;
}

bool picture_read(const File *file, Picture *picture, Error *error);
bool picture_read_tiff(const File *file, Picture *picture, Error *error);
// Against --max-texture-side.
bool picture_check_size(const File *file, uint64_t width, uint64_t height, Error *error);

// The import settings that keep a picture flat: size, alpha and normal maps.
bool picture_adjust(Picture *picture, const FlatImageOptions *options);

bool picture_to_cube(Picture *picture, uint32_t max_side);
bool picture_to_slices(const File *file, Picture *picture, uint32_t columns, uint32_t rows, Error *error);
