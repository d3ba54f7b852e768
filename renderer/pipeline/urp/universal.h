// What the files of URP share.
#pragma once

#include "renderer/pipeline/shared/shadows.h"

// Bit n is the descriptor's keyword n.
typedef enum UniversalKeyword {
    URP_MAIN_SHADOWS = 1 << 0,
    URP_MAIN_CASCADES = 1 << 1,
    URP_PIXEL_LIGHTS = 1 << 2,
    URP_VERTEX_LIGHTS = 1 << 3,
    URP_LAMP_SHADOWS = 1 << 4,
    URP_SOFT = 1 << 5,
    URP_SOFT_LOW = 1 << 6,
    URP_SOFT_MEDIUM = 1 << 7,
    URP_SOFT_HIGH = 1 << 8,
    URP_COOKIES = 1 << 9,
    URP_LIGHTMAP = 1 << 10,
    URP_DIRECTIONAL_LIGHTMAP = 1 << 11,
    URP_BOX_PROJECTION = 1 << 12,
    URP_PROBE_BLENDING = 1 << 13,
    URP_LAMP_CASTER = 1 << 14,
} UniversalKeyword;

// For one object. Unity's own includes can index only the first eight lights.
enum { MOST_OBJECT_LIGHTS = 32, MOST_OBJECT_SLICES = 32 };

typedef struct UniversalPlan {
    Softness softness;       // Of all lights that have shadows,
    bool softness_varies;    // unless this says that it is only the most.
    uint32_t lamp_squares;   // In the atlas of spot and point lights' shadows.
    const Program **cookies; // For each light but the main one, what draws its cookie into an atlas, or NULL.
    uint32_t cookie_count;
    bool has_depth_prepass, shrinks_opaque_texture;
} UniversalPlan;

// What a filter needs to know of an atlas.
typedef struct AtlasValues {
    Vec4 size, offsets[2];
} AtlasValues;

typedef struct SunValues {
    Mat4 to_shadow[MOST_CASCADES + 1], to_cookie;
    Vec4 shadow_params, spheres[MOST_CASCADES], radii, cookie_format;
    AtlasValues atlas;
} SunValues;

// Unity's arrays hold every light in view, and an object has indices into them. Ours hold just that object's.
typedef struct ObjectLights {
    Vec4 data, count;
    Vec4 position[MOST_OBJECT_LIGHTS], colour[MOST_OBJECT_LIGHTS], attenuation[MOST_OBJECT_LIGHTS];
    Vec4 direction[MOST_OBJECT_LIGHTS], shadow_params[MOST_OBJECT_LIGHTS];
    Mat4 to_shadow[MOST_OBJECT_SLICES];
    Vec4 cookie_bits, cookie_place[MOST_OBJECT_LIGHTS], type[MOST_OBJECT_LIGHTS];
    Mat4 to_cookie[MOST_OBJECT_LIGHTS];
} ObjectLights;

typedef struct UniversalGlobals {
    Globals shared;
    Vec4 time_parameters, screen_size, alpha_to_mask, pass_data, environment_colour, bounds_low, bounds_high,
        indices[2];
    SunValues sun;
    ObjectLights lights;
    AtlasValues lamp_atlas;
    Vec4 lamp_fade;
    Vec4 shadow_bias, caster_direction, caster_position;
} UniversalGlobals;

static inline UniversalGlobals *universal_globals(const Shot *shot) {
    return (UniversalGlobals *)shot->recorder->globals;
}

// An additional light, as the arrays hold it.
typedef struct UniversalLight {
    const PlacedLight *placed;
    Vec4 attenuation, direction;
    Vec4 shadow_params; // Without its first slice.
    uint32_t slices;    // 0 without shadows.
    const Mat4 *to_shadow;
    Vec4 cookie_place; // Zero without a cookie.
    Mat4 to_cookie;
} UniversalLight;

// plan.c and record.c: the descriptor's two functions.
bool universal_plan(Pipeline *pipeline, Error *error);
void universal_record(Shot *shot);

// lights.c
// One for each of the pipeline's. It also sets the main light's globals.
UniversalLight *universal_lights(Shot *shot);
void universal_apply_lights(Shot *shot, const UniversalLight *lights, const Item *item);

// shadows.c
// After shadows_plan: which lights URP gives shadows to, and how soft.
void universal_choose_shadows(Pipeline *pipeline);
// Once it is known which are wanted.
void universal_size_shadows(Pipeline *pipeline);
void universal_record_shadows(Shot *shot, UniversalLight *lights);

// cookies.c
bool universal_plan_cookies(Pipeline *pipeline, Error *error);
void universal_record_cookies(Shot *shot, UniversalLight *lights);
