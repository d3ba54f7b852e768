// Textures, and the samplers through which kernels read them. Row 0 is the bottom of a picture, where v is 0.
// A finished texture is immutable, so any number of threads may sample it.
#pragma once

#include "renderer/base/error.h"
#include "renderer/base/maths/cube.h"
#include "renderer/formats/kernel.h"
#include "renderer/formats/sampler_state.h"

#include <stdatomic.h>

enum { TEXTURE_MAX_SIDE = 16384, TEXTURE_MAX_LEVELS = 15 };

typedef enum TextureFormat {
    TEXTURE_RGBA8,  // Four bytes, each 0 to 1.
    TEXTURE_SRGBA8, // The same, with red, green and blue decoded from sRGB before filtering.
    TEXTURE_GAMMA8, // Sampled as stored, but its mipmaps are averaged in linear light, as in a gamma project.
    TEXTURE_RGBA16, // Four 16-bit numbers, each 0 to 1.
    TEXTURE_SRGBA16,
    TEXTURE_HDR,   // Written as four floats, kept as finite half floats.
    TEXTURE_DEPTH, // One float, sampled as (depth, 0, 0, 1).
} TextureFormat;

// How each mip level is made from the one before. By default a texel is the mean of the area that it covers.
typedef struct MipRules {
    bool is_kaiser;    // A windowed sinc, which is sharper.
    bool keeps_border; // The outermost texels come only from the outermost.
} MipRules;

typedef struct TextureLayout {
    TextureShape shape;
    TextureFormat format;
    uint32_t width, height;
    // Slices of a 3D texture, or elements of an array; 0 means 1. A cube has six layers for each element, in
    // Direct3D's order: +X, -X, +Y, -Y, +Z, -Z.
    uint32_t depth;
    bool mipmaps; // Whether it has every level down to one texel, or only level 0.
    // Of a 2D texture with mipmaps: so many of its finest levels are not kept. It is sampled through texture_view.
    uint32_t absent_levels;
    MipRules mip_rules;
} TextureLayout;

typedef struct Texture Texture;

// A texture from its level 0: all layers, tightly packed. Mipmaps are made here. `pixels` is not kept.
Texture *texture_from_pixels(TextureLayout layout, const void *pixels, Error *error);
void texture_destroy(Texture *texture);

// The same in steps, and for render targets: create, write rows in any order and from any threads, then finish.
Texture *texture_create(TextureLayout layout, Error *error);
// `pixels` is one row of that level, in the layout's format.
void texture_write_row(Texture *texture, uint32_t level, uint32_t layer, uint32_t y, const void *pixels);
// Makes the levels after the first `written_levels` by averaging, and joins the edges.
void texture_finish(Texture *texture, uint32_t written_levels);

// Turns the rows of level 0, in either order, into those of the first level that is kept, in place. They come out as a
// whole texture would have them. The layout is one that texture_levels_over allows.
bool texture_reduce(TextureLayout layout, void *pixels);
// How many levels can be left out, of those that are longer than `side`.
uint32_t texture_levels_over(TextureLayout layout, uint32_t side);
// The same texels, for one user: a sample that needs an absent level sets the flag, and is wrong.
const Texture *texture_view(const Texture *texture, atomic_bool *lacks_detail, Arena *arena);

TextureLayout texture_layout(const Texture *texture);
uint32_t texture_level_count(const Texture *texture);
size_t texture_memory_size(const Texture *texture);
// What a texture of this layout would take.
size_t texture_size_for(TextureLayout layout);
// A whole row of a colour texture as four floats a texel, whatever its format.
void texture_read_colours(const Texture *texture, uint32_t level, uint32_t layer, uint32_t y, float *colours);
void texture_write_colours(Texture *texture, uint32_t level, uint32_t layer, uint32_t y, const float *colours);
// A row of a 2D texture of depths, where it lies.
const float *texture_depths(const Texture *texture, uint32_t y);
// One texel, decoded. Coordinates must be in range.
void texture_read(const Texture *texture, uint32_t level, uint32_t layer, uint32_t x, uint32_t y, float rgba[4]);

// Reads an inline sampler's name, such as "my_point_clampU_repeatV_sampler". False, with `state` untouched, unless it
// names both a filter and a wrap mode. "5x5" in it asks for that `tent_width`, and "aniso8" for that `anisotropy`.
bool sampler_state_from_name(const char *name, SamplerState *state);

// What a slot is bound to. Kernels take `&sampler.head`; the rest is private. It borrows the texture, whose texels
// need not be written yet.
typedef struct TextureSampler {
    Sampler head;
    const Texture *texture;
    SamplerState state;
    float colour[4];
    Sampler unwatched;
} TextureSampler;

// A texture that is NULL, or not of the slot's shape, binds Unity's grey default in the given colour space.
void texture_bind(TextureSampler *sampler, const Texture *texture, TextureShape slot, SamplerState state, bool linear);
// A texture of one colour, for a slot of any shape.
void texture_bind_colour(TextureSampler *sampler, const float rgba[4]);
// The colour of one of Unity's defaults ("white", "black", "gray", "grey", "bump", "red", "linearGray"...), in any
// letter case. Any other name gives grey, and false.
bool texture_default_colour(const char *name, bool linear, float rgba[4]);

// A box of texture coordinates.
typedef struct TextureRegion {
    float left, bottom, right, top;
} TextureRegion;
#define REGION_NONE ((TextureRegion){2, 2, -1, -1})
#define REGION_ALL ((TextureRegion){-1, -1, 2, 2})

static inline bool regions_overlap(TextureRegion a, TextureRegion b) {
    return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top && a.left <= a.right &&
           b.left <= b.right;
}

// Makes a sampler note where it is read. False unless it clamps a 2D texture that has no mipmaps.
bool texture_watch(TextureSampler *sampler);
// Where this thread has read through watched samplers since the last call.
TextureRegion texture_take_reads(void);
