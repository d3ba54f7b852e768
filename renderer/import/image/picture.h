// A picture on its way from a file to a texture, and the steps that it may go through. Steps fail by returning false,
// with no error set when memory has run out.
#pragma once

#include "renderer/base/file.h"
#include "renderer/base/maths/vector.h"
#include "renderer/formats/image.h"

#include <stdlib.h>
#include <string.h>

// RGBA, top row first, from malloc. Layers lie one below another.
typedef struct Picture {
    uint32_t width, height, layers;
    ImageDepth depth;
    void *texels;
} Picture;

typedef uint8_t Bytes4 __attribute__((ext_vector_type(4)));
typedef uint16_t Shorts4 __attribute__((ext_vector_type(4)));

static inline size_t picture_texel_size(const Picture *picture) { return image_texel_size(picture->depth); }
static inline size_t picture_texel_count(const Picture *picture) {
    return (size_t)picture->width * picture->height * picture->layers;
}
static inline void *picture_at(const Picture *picture, size_t x, size_t y) {
    return (char *)picture->texels + (y * picture->width + x) * picture_texel_size(picture);
}

// As stored: whole numbers are not decoded from sRGB, only scaled to between 0 and 1.
static inline Vec4 picture_get(const Picture *picture, size_t x, size_t y) {
    const void *texel = picture_at(picture, x, y);
    switch (picture->depth) {
    case DEPTH_BYTES: return __builtin_convertvector(*(const Bytes4 *)texel, Vec4) / UINT8_MAX;
    case DEPTH_SHORTS: return __builtin_convertvector(*(const Shorts4 *)texel, Vec4) / UINT16_MAX;
    default: return *(const Vec4 *)texel;
    }
}

static inline void picture_set(Picture *picture, size_t x, size_t y, Vec4 colour) {
    void *texel = picture_at(picture, x, y);
    Vec4 unit = __builtin_elementwise_min(__builtin_elementwise_max(colour, (Vec4)0), (Vec4)1);
    switch (picture->depth) {
    case DEPTH_BYTES: *(Bytes4 *)texel = __builtin_convertvector(unit * UINT8_MAX + 0.5F, Bytes4); break;
    case DEPTH_SHORTS: *(Shorts4 *)texel = __builtin_convertvector(unit * UINT16_MAX + 0.5F, Shorts4); break;
    default: *(Vec4 *)texel = colour;
    }
}

// picture.c
// Its texels are NULL when memory runs out.
Picture picture_create(ImageDepth depth, uint32_t width, uint32_t height, uint32_t layers);
// Frees the first. False when the second has no texels.
bool picture_replace(Picture *picture, Picture by);
void picture_fill(Picture *picture, Vec4 colour);
// A run of samples of the picture's own depth, `step` bytes apart, for one channel of a row.
typedef struct Samples {
    const char *first;
    size_t step, count;
} Samples;
void picture_put_samples(Picture *picture, size_t x, size_t y, int channel, Samples samples);
// Copies red to green and blue.
void picture_spread_grey(Picture *picture);
void picture_flip_across(Picture *picture);
// Turns each layer upside down.
void picture_flip_down(Picture *picture);
bool picture_set_depth(Picture *picture, ImageDepth depth);

// resize.c
typedef void PictureRowAdder(const Picture *picture, size_t y, float weight, float *restrict sum);
bool picture_resize(Picture *picture, uint32_t width, uint32_t height, ResizeFilter filter);

// adjust.c
// Spreads colours into clear texels, if the settings ask. It comes before resizing.
bool picture_bleed(Picture *picture, const ImageOptions *options);
// The settings that change texels in their places: alpha, swizzles, normal maps and gamma.
bool picture_adjust(Picture *picture, const ImageOptions *options);

// layers.c
// The side of the cube that a picture of this size gives.
uint32_t cube_side(uint32_t width, uint32_t height, CubeMapping mapping);
bool picture_to_cube(Picture *picture, CubeMapping mapping);
// The grid that a picture of this size is cut by, where the options leave it open.
void slice_grid(uint32_t width, uint32_t height, uint32_t *columns, uint32_t *rows);
bool picture_to_slices(Picture *picture, uint32_t columns, uint32_t rows);
