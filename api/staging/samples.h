// Generated textures that stand in where a bare shader has none. A request names one as "sample:NAME".
#pragma once

#include "renderer/raster/texture/texture.h"

bool sample_exists(const char *name);
// Made on first use, and kept for ever. `srgb` says whether colours are decoded. NULL when memory runs out.
const Texture *sample_texture(const char *name, bool srgb, Error *error);
