// What the importers are asked for, and the kinds of thing that they report.
#pragma once

#include "renderer/base/maths/cube.h"
#include "renderer/formats/interface.h"
#include "renderer/formats/sampler_state.h"

typedef enum AlphaSource { ALPHA_FROM_FILE, ALPHA_NONE, ALPHA_FROM_GREY } AlphaSource;

// Zero is a plain 2D texture with mipmaps, sampled as stored.
typedef struct ImageOptions {
    // A cube is made from a panorama (2:1), a cross (4:3, 3:4), a strip (6:1, 1:6) or a mirror ball (1:1).
    // A 3D texture or an array is cut from a grid of `columns` by `rows`, from the top left.
    TextureShape shape;
    uint32_t columns, rows;
    bool srgb; // Decode from sRGB when sampling: set it for colours, in a linear project only. HDR files ignore it.
    bool no_mipmaps;
    bool normal_map;   // Overrides `srgb` and `alpha`: the texels are taken as stored, with alpha 1.
    bool flip_green;   // Of a normal map.
    bool pack_normals; // Of a normal map: stores (1, y, y, x), as Unity imports one for the desktop.
    float bumpiness;   // Above 0, the normal map is made from the picture as a height map.
    AlphaSource alpha;
    bool bleed_colours; // Spreads colours into transparent texels, so that filtering gives no fringe.
    uint32_t max_side;  // Above 0, a larger picture is halved until it fits.
} ImageOptions;

typedef enum SavedKind { SAVED_NUMBER, SAVED_VECTOR, SAVED_TEXTURE } SavedKind;
