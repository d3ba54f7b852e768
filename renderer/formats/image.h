// What the image importer is asked for, and its reply.
//
// shadercast-image takes an ImageOptions and a u32 that says whether the header is all that is wanted. It replies with
// each layer's rows at the first level that is kept, top row first, unless that is so; and then a FlatImage. No record
// has padding, or a member that could be invalid to read.
#pragma once

#include "renderer/base/file.h"
#include "renderer/base/maths/cube.h"
#include "renderer/formats/interface.h"
#include "renderer/formats/sampler_state.h"

typedef enum AlphaSource : uint32_t { ALPHA_FROM_FILE, ALPHA_NONE, ALPHA_FROM_GREY } AlphaSource;
// Each side to a power of two.
typedef enum SideRounding : uint32_t { SIDES_KEPT, SIDES_TO_NEAREST, SIDES_TO_LARGER, SIDES_TO_SMALLER } SideRounding;
typedef enum ResizeFilter : uint32_t { RESIZE_MITCHELL, RESIZE_BILINEAR } ResizeFilter;
// By its proportions, a picture is a cross (4:3, 3:4), a strip (6:1, 1:6), a mirror ball (1:1) or else a panorama.
typedef enum CubeMapping : uint32_t { CUBE_BY_PROPORTIONS, CUBE_MIRROR_BALL, CUBE_PANORAMA } CubeMapping;
typedef enum Convolution : uint32_t { CONVOLVE_NONE, CONVOLVE_SPECULAR, CONVOLVE_DIFFUSE } Convolution;

// Where a channel comes from, as Unity numbers it: red, green, blue or alpha; one minus each; zero; one.
enum { SWIZZLE_INVERSE = 4, SWIZZLE_ZERO = 8, SWIZZLE_ONE = 9, SWIZZLE_NONE = 0x03020100 };

// Zero is a plain 2D texture with mipmaps, sampled as stored. Flags are u32s.
typedef struct ImageOptions {
    int64_t object_id; // Which texture of an .asset; else the first.
    TextureShape shape;
    CubeMapping mapping;
    Convolution convolution; // Of a cube.
    uint32_t columns, rows;  // The grid that a 3D texture or an array is cut from, from the top left.

    uint32_t srgb;        // It holds colours, as opposed to numbers.
    uint32_t gamma;       // The project does not decode those when sampling.
    uint32_t encodes_hdr; // So HDR colours, which are linear, are encoded for it.
    uint32_t applies_png_gamma, removes_matte, first_row_is_bottom; // For PNG, PSD and DDS.

    SideRounding rounding;
    uint32_t max_side; // Above 0, a larger picture is scaled down to it.
    ResizeFilter resize;

    AlphaSource alpha;
    uint32_t bleed_colours; // Spreads colours into transparent texels, so that filtering gives no fringe.
    uint32_t swizzle;       // A byte for each channel, red lowest, exclusive-ored with SWIZZLE_NONE.

    uint32_t normal_map;   // Overrides `srgb` and `alpha`: the texels are taken as stored, with alpha 1.
    uint32_t flip_green;   // Of a normal map.
    uint32_t pack_normals; // Of a normal map: stores (1, y, y, x), as Unity imports one for the desktop.
    float bumpiness;       // Above 0, the normal map is made from the picture as a height map.
    uint32_t smooth_bumps; // With Sobel's filter.

    uint32_t no_mipmaps;
    uint32_t finest_side;                  // Above 0, larger mip levels may be left out. See texture_view.
    uint16_t kaiser_mipmaps, keeps_border; // See MipRules.
    float coverage_cutoff;                 // Above 0, each mip level keeps the share of texels whose alpha is over it.
    uint32_t fade_start, fade_end;         // With an end above 0, mip levels turn grey between these.
} ImageOptions;

// Of each channel. Whole numbers run from 0 to 1.
typedef enum ImageDepth : uint32_t { DEPTH_BYTES, DEPTH_SHORTS, DEPTH_FLOATS } ImageDepth;

static inline size_t image_texel_size(ImageDepth depth) { return (size_t)4 << depth; }
static inline bool image_shape_is_cube(TextureShape shape) {
    return shape == TEXTURE_CUBE || shape == TEXTURE_CUBE_ARRAY;
}

typedef struct FlatSampler {
    uint32_t wrap[3], filter, anisotropy;
} FlatSampler;

// From Unity's numbers, in which -1 is the default.
static inline TextureWrap wrap_of_unity(int64_t mode) {
    return mode < 0 || mode > WRAP_MIRROR_ONCE ? WRAP_REPEAT : (TextureWrap)mode;
}
static inline TextureFilter filter_of_unity(int64_t mode) {
    return mode == 0 ? FILTER_POINT : mode == 2 ? FILTER_TRILINEAR : FILTER_BILINEAR;
}

typedef struct FlatImage {
    uint32_t width, height, layers;
    ImageDepth depth;
    uint32_t source_width, source_height;
    // Unity's own texture files say these for themselves.
    uint32_t has_settings, is_data, no_mipmaps;
    FlatSampler sampler;
} FlatImage;

// These go to shadercast-rare-image instead, since their libraries take longer to load than a small picture to decode.
typedef enum RareFormat { NOT_RARE, RARE_TIFF, RARE_EXR, RARE_WEBP } RareFormat;
RareFormat image_rare_format(const File *file);
