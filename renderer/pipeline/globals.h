// The values and textures that Unity gives every shader. A frame changes them as it records, and each draw takes a copy
// of those that it reads.
#pragma once

#include "renderer/scene/scene.h"

// What a program reads, where that decides what a frame must do.
typedef enum Use {
    USE_TIME = 1 << 0,
    USE_CAMERA = 1 << 1,
    USE_AMBIENT = 1 << 2,
    USE_VERTEX_LIGHTS = 1 << 3,
    USE_PRODUCTS = 1 << 4,
    USE_SHADOW_BIAS = 1 << 5,
    USE_NORMALS = 1 << 6,
} Use;

enum { MOST_NAMED_GRABS = 16 };

// The textures that the pipeline supplies.
typedef enum Source {
    SOURCE_IMAGE, // An image effect's _MainTex.
    SOURCE_BLOOM,
    SOURCE_DEPTH,
    SOURCE_DEPTH_NORMALS,
    SOURCE_DIRECTIONAL_SHADOW,
    SOURCE_SHADOW,
    SOURCE_LIGHT, // The four from here are lookups.
    SOURCE_SPOT_FALLOFF,
    SOURCE_DITHER,
    SOURCE_DITHER_2D,
    SOURCE_REFLECTION,
    SOURCE_GRAB,
    SOURCE_NAMED_GRAB,
    SOURCE_COUNT = SOURCE_NAMED_GRAB + MOST_NAMED_GRABS,
    SOURCE_NONE = SOURCE_COUNT,
} Source;

typedef struct SourceTexture {
    const Texture *texture;
    Vec4 colour; // Without a texture.
} SourceTexture;

// What a pass is seen through.
typedef struct View {
    Mat4 matrix, inverse, projection, view_projection;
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

typedef struct LightValues {
    Vec4 position, colour, position_range, projection_params;
    Mat4 from_world, to_shadow;
} LightValues;

enum { BASE_VERTEX_LIGHTS = 4, VERTEX_LIGHTS = 8 };

typedef struct VertexLightValues {
    Vec4 x, y, z, falloff; // ForwardBase's four, in world space.
    Vec4 colour[VERTEX_LIGHTS], position[VERTEX_LIGHTS], attenuation[VERTEX_LIGHTS], direction[VERTEX_LIGHTS];
    Vec4 count;
} VertexLightValues;

// Diffuse light by normal n, for each channel: a . (x, y, z, 1) + b . (xy, yz, zz, zx) + c (xx - yy).
typedef struct Harmonics {
    Vec4 a[3], b[3], c;
} Harmonics;

typedef struct AmbientValues {
    Vec4 sky, equator, ground, half_flat, mean;
} AmbientValues;

typedef struct Globals {
    double seconds;
    Vec4 time, sin_time, cos_time, delta_time;
    CameraValues camera;
    View view;
    ObjectValues object;
    Products products;
    LightValues light;
    Vec4 shadow_bias;
    VertexLightValues vertex_lights;
    Harmonics harmonics;
    AmbientValues ambient;
    SourceTexture textures[SOURCE_COUNT];
} Globals;

// One row of the table of names.
typedef struct GlobalUniform {
    const char *name;
    size_t offset, size; // Within Globals; a size of 0 means that the value is always `constant`.
    unsigned uses;
    Vec4 constant;
} GlobalUniform;

// NULL for a name that Unity does not set, or that it sets to zero in a plain scene.
const GlobalUniform *global_uniform(const char *name);
// `globals` may be NULL for a constant.
void global_uniform_write(const GlobalUniform *global, const Globals *globals, const Uniform *uniform, uint32_t *words);
// Leaves out SOURCE_IMAGE and named grabs, whose names depend on the scene.
Source global_texture(const char *name);

void globals_set_time(Globals *globals, double seconds, double frame_seconds);
void globals_update_products(Globals *globals);
ObjectValues object_values(Mat4 to_world);
