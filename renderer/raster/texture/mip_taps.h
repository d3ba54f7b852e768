// Which texels of the level before make a texel of a mip level, along one axis.
#pragma once

#include "renderer/raster/texture/texture.h"

// A side shrinks to a third at most, and Kaiser's filter is six new texels wide.
enum { MOST_MIP_TAPS = 19 };

typedef struct MipTaps {
    uint32_t first, count;
    float weights[MOST_MIP_TAPS];
} MipTaps;

MipTaps mip_taps(MipRules rules, uint32_t index, uint32_t from_side, uint32_t side);
