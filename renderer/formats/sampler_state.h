// How a texture is read.
#pragma once

typedef enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_MIRROR_ONCE } TextureWrap;
// As in Unity, point and bilinear both read the nearest mip level.
typedef enum TextureFilter { FILTER_BILINEAR, FILTER_POINT, FILTER_TRILINEAR } TextureFilter;

// Zero is Unity's default: repeating and bilinear.
typedef struct SamplerState {
    TextureWrap wrap[3]; // Along u, v and w.
    TextureFilter filter;
    // A 2D depth texture is compared under a tent three texels wide, as by four bilinear samples half a texel away
    // along each diagonal. The tent stops at the texture's edges.
    bool wide_compare;
} SamplerState;
