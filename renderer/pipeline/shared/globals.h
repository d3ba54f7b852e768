// The values and textures that Unity gives every shader. A frame changes them as it records, and each draw takes a copy
// of those that it reads.
#pragma once

#include "renderer/pipeline/graph/graph.h"
#include "renderer/scene/scene.h"

// What a program reads, where that decides what a frame must do.
typedef enum Use {
    USE_TIME = 1 << 0,
    USE_AMBIENT = 1 << 1,
    USE_LESSER_LIGHTS = 1 << 2, // Those that differ from object to object.
    USE_PRODUCTS = 1 << 3,
    USE_SHADOW_BIAS = 1 << 4,
    USE_NORMALS = 1 << 5,
    USE_ONLY_VERTEX_IDS = 1 << 6, // It makes its own triangle, as Blit.hlsl does.
} Use;

enum { MOST_NAMED_GRABS = 16 };

// The kinds of texture that pipelines supply. Each has its own names for those that it has.
typedef enum Source {
    SOURCE_NONE,
    SOURCE_IMAGE, // What an image effect works on.
    SOURCE_BLOOM,
    SOURCE_DEPTH,
    SOURCE_NORMALS,
    SOURCE_DIRECTIONAL_SHADOW,
    SOURCE_SHADOW,
    SOURCE_COOKIE,
    SOURCE_OTHER_COOKIES,
    SOURCE_FALLOFF,
    SOURCE_DITHER,
    SOURCE_DITHER_2D,
    SOURCE_REFLECTION,
    SOURCE_SECOND_REFLECTION,
    SOURCE_SKY_REFLECTION,
    SOURCE_LIGHTMAP,
    SOURCE_LIGHTMAP_DIRECTION,
    SOURCE_OPAQUE,
    SOURCE_GRAB,
    SOURCE_NAMED_GRAB,
    SOURCE_COUNT,
} Source;

typedef struct SourceId {
    Source source;
    uint32_t number; // Which named grab.
} SourceId;

typedef struct SourceTexture {
    Target *target; // The first of these three that is set.
    const Texture *texture;
    Vec4 colour;
    const SamplerState *state; // Optional, in place of its name's.
} SourceTexture;

// What a pass is seen through.
typedef struct View {
    Mat4 matrix, inverse, projection, view_projection, inverse_projection, inverse_view_projection;
    bool mirrored;
} View;

typedef struct CameraValues {
    Vec4 position, projection_params, screen_params, z_buffer_params, ortho_params, clip_planes[6];
    Mat4 projection, inverse_projection, to_world, from_world;
} CameraValues;

typedef struct ObjectValues {
    Mat4 to_world, from_world;
    Vec4 transform_params;
} ObjectValues;

// Of the object's and the view's matrices.
typedef struct Products {
    Mat4 model_view_projection, model_view, transposed_model_view, inverse_transposed_model_view;
} Products;

// Diffuse light by normal n, for each channel: a . (x, y, z, 1) + b . (xy, yz, zz, zx) + c (xx - yy).
typedef struct Harmonics {
    Vec4 a[3], b[3], c;
} Harmonics;

typedef struct AmbientValues {
    Vec4 sky, equator, ground, half_flat, mean;
} AmbientValues;

typedef struct ProbeValues {
    Vec4 box_low, box_high; // The first's w is a weight or a precedence, and the second's is the blend distance.
    Vec4 position;          // Its w is 1 for box projection.
    Vec4 decoding;          // Its x is the intensity.
} ProbeValues;

typedef struct Globals {
    double seconds;
    Vec4 time, sin_time, cos_time, delta_time;
    CameraValues camera;
    View view;
    ObjectValues object;
    Products products;
    Vec4 light_vector, light_colour; // In any pipeline, a skybox finds its sun here.
    Harmonics harmonics;
    AmbientValues ambient;
    ProbeValues probes[2];
    Vec4 sky_decoding, lightmap_tiling, fog_colour, fog_params;
    SourceTexture textures[SOURCE_COUNT], named_grabs[MOST_NAMED_GRABS];
} Globals;

static inline SourceTexture *globals_texture(Globals *globals, SourceId id) {
    return id.source == SOURCE_NAMED_GRAB ? &globals->named_grabs[id.number] : &globals->textures[id.source];
}

#define GLOBAL_FIELD(type, field) offsetof(type, field), sizeof(((type *)NULL)->field)

// One row of a table of names.
typedef struct GlobalUniform {
    const char *name;
    size_t offset, size; // By GLOBAL_FIELD; a size of 0 means that the value is always `constant`.
    unsigned uses;
    Vec4 constant;
} GlobalUniform;

typedef struct GlobalTexture {
    const char *name;
    Source source;
    TextureFilter filter;
    bool repeats;
} GlobalTexture;

typedef struct GlobalNames {
    const GlobalUniform *uniforms;
    size_t uniform_count;
    const GlobalTexture *textures;
    size_t texture_count;
} GlobalNames;

// From a pipeline's own names, then from those that all share. NULL for a name that Unity does not set, or that it sets
// to zero in a plain scene.
const GlobalUniform *global_uniform(const GlobalNames *own, const char *name);
// Likewise. It leaves out an image effect's _MainTex and named grabs, which depend on the scene.
const GlobalTexture *global_texture(const GlobalNames *own, const char *name);
// `globals` may be NULL for a constant.
void global_uniform_write(const GlobalUniform *global, const Globals *globals, const Uniform *uniform, uint32_t *words);

void globals_set_time(Globals *globals, double seconds, double frame_seconds);
void globals_update_products(Globals *globals);
ObjectValues object_values(Mat4 to_world);
