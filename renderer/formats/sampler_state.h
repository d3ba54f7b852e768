// How a texture is read.
#pragma once

#include <stdint.h>

enum { MOST_ANISOTROPY = 16 };

typedef enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_MIRROR_ONCE } TextureWrap;
// As in Unity, point and bilinear both read the nearest mip level.
typedef enum TextureFilter { FILTER_BILINEAR, FILTER_POINT, FILTER_TRILINEAR } TextureFilter;

// Zero is Unity's default: repeating and bilinear.
typedef struct SamplerState {
    TextureWrap wrap[3]; // Along u, v and w.
    TextureFilter filter;
    // A 2D depth texture is compared under a tent so many texels wide: 3, 5 or 7. The narrowest is as four bilinear
    // samples half a texel away along each diagonal. The tent stops at the texture's edges.
    uint8_t tent_width;
    // Above 1, up to so many trilinear samples of a 2D texture or array are averaged along a slanted pixel's length.
    // It has no effect with point filtering, or without mipmaps.
    uint8_t anisotropy;
} SamplerState;
