// The texture that an imported image becomes. The importer and its caller must agree on it.
#pragma once

#include "renderer/formats/image.h"
#include "renderer/raster/texture/texture.h"

TextureLayout imported_layout(const FlatImage *image, const ImageOptions *options);
