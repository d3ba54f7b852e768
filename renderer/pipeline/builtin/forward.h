// What the files of the built-in pipeline share.
#pragma once

#include "renderer/pipeline/builtin/lookups.h"
#include "renderer/pipeline/shared/shadows.h"

// Bit n is the descriptor's keyword n.
typedef enum ForwardKeyword {
    KEYWORD_DIRECTIONAL = 1 << 0,
    KEYWORD_POINT = 1 << 1,
    KEYWORD_SPOT = 1 << 2,
    KEYWORD_LIGHTPROBE_SH = 1 << 3,
    KEYWORD_VERTEXLIGHT_ON = 1 << 4,
    KEYWORD_SHADOWS_SCREEN = 1 << 5,
    KEYWORD_SHADOWS_DEPTH = 1 << 6,
    KEYWORD_SHADOWS_CUBE = 1 << 7,
    KEYWORD_SHADOWS_SOFT = 1 << 8,
    KEYWORD_DIRECTIONAL_COOKIE = 1 << 9,
    KEYWORD_POINT_COOKIE = 1 << 10,
    KEYWORD_LIGHTMAP = 1 << 11,
    KEYWORD_DIRECTIONAL_LIGHTMAP = 1 << 12,
    KEYWORD_SHADOW_MASK = 1 << 13,
    KEYWORD_BOX_PROJECTION = 1 << 14,
    KEYWORD_PROBE_BLENDING = 1 << 15,
} ForwardKeyword;

// The passes of ShadowMask.shader.
typedef enum MaskPass { MASK_FITTED, MASK_HARD_CASCADES, MASK_SOFT_CASCADES, MASK_PASS_COUNT } MaskPass;

static inline MaskPass mask_pass_of(const Pipeline *pipeline, const LightPlan *light) {
    if (!pipeline->scene->quality.given) return MASK_FITTED;
    return light->shadow.softness == SOFTNESS_HARD ? MASK_HARD_CASCADES : MASK_SOFT_CASCADES;
}

typedef struct ForwardPlan {
    const Program *masks[MASK_PASS_COUNT];
    const CacheEntry *lookups; // NULL unless a program reads one.
} ForwardPlan;

// Of the pass's light, beside its position and colour.
typedef struct LightValues {
    Vec4 position_range, projection_params;
    Mat4 from_world, to_shadow[MOST_CASCADES];
    Vec4 shadow_data; // 1 - strength, then the scale and offset of its fade in z and w.
    Vec4 fade_centre; // Its w is 1 where the fade goes by distance from here, and 0 by depth.
    Vec4 cascade_spheres[MOST_CASCADES], cascade_radii; // The last are squared.
} LightValues;

enum { BASE_VERTEX_LIGHTS = 4, VERTEX_LIGHTS = 8 };

typedef struct VertexLightValues {
    Vec4 x, y, z, falloff; // ForwardBase's four, in world space.
    Vec4 colour[VERTEX_LIGHTS], position[VERTEX_LIGHTS], attenuation[VERTEX_LIGHTS], direction[VERTEX_LIGHTS];
    Vec4 count;
} VertexLightValues;

typedef struct ForwardGlobals {
    Globals shared;
    LightValues light;
    Vec4 shadow_bias;
    VertexLightValues vertex_lights;
} ForwardGlobals;

static inline ForwardGlobals *forward_globals(const Shot *shot) { return (ForwardGlobals *)shot->recorder->globals; }

// plan.c and record.c: the descriptor's two functions.
bool forward_plan(Pipeline *pipeline, Error *error);
void forward_record(Shot *shot);

// lights.c: the values through which shaders see lights.
typedef struct ForwardLight {
    const PlacedLight *placed;
    LightValues values;
    Target *shadow_map, *shadow_mask; // Each is NULL until it has been drawn.
} ForwardLight;

ForwardLight forward_light(const PlacedLight *placed);
// Makes this the light of the draws that follow.
void forward_apply_light(Shot *shot, const ForwardLight *light);
// Whether ForwardBase has point or spot lights to work out for each vertex.
bool item_has_vertex_lights(const Item *item);
// Sets the vertex lights for one pass of an item, and adds to the harmonics any lights that nothing else takes.
void forward_apply_lesser_lights(Shot *shot, const PlacedItem *placed, PassRole role);

// shadows.c
// After shadows_plan: the sizes that Unity's quality settings give.
void forward_size_shadows(Pipeline *pipeline);
// Draws a light's map, and fills in the values that read it. `depth` is the camera's depth texture.
void forward_record_shadow(Shot *shot, ForwardLight *light, size_t number, Target *depth);

// demand.c: the tiles of a sun's cascades that its mask will read. It keeps `light`, whose values may come later.
TileDemand forward_cascade_demand(Shot *shot, const ForwardLight *light, const ShadowAtlas *atlas,
                                  const Texture *depth);
