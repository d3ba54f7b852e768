// Blurs a cube's mip levels for ever rougher surfaces, as Unity's reflection probes are.
#pragma once

#include "renderer/raster/texture/texture.h"

// Before it, the lobe is no wider than a texel.
enum { FIRST_ROUGH_LEVEL = 2 };

// Writes one face of each level from that one on. `boxed` is finished, has ordinary mipmaps, and is of the same size.
void cube_convolve_face(const Texture *boxed, Texture *into, uint32_t face);
// A new cube with all of them. A `diffuse` one is small, and all of its levels are what a matt surface sees.
Texture *cube_convolve(const Texture *boxed, bool diffuse, Error *error);
