// The mip levels that import settings ask for.
#pragma once

#include "renderer/formats/image.h"
#include "renderer/raster/texture/texture.h"

// Finishes a texture whose first level has been written. It may put another in its place.
bool mipmaps_make(Texture **texture, const ImageOptions *options, Error *error);
