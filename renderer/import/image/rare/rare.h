// The readers of the formats that image_rare_format names.
#pragma once

#include "renderer/import/image/reader.h"

PictureReader read_tiff, read_exr, read_webp;
