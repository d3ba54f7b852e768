// The light that comes from no lamp, and the project's settings for lamps and shadows.
#pragma once

#include "renderer/base/cache/hash.h"
#include "renderer/base/maths/bounds.h"
#include "renderer/scene/property.h"

// Nine spherical harmonics for red, then green, then blue, as Unity bakes them.
enum { BAKED_HARMONICS = 27 };

typedef enum AmbientMode { AMBIENT_SKY, AMBIENT_GRADIENT, AMBIENT_FLAT } AmbientMode;

typedef enum ReflectionMode {
    REFLECT_SKY,
    REFLECT_AMBIENT, // The flat ambient colour.
    REFLECT_CUBE,    // `cube`, or black when that is NULL.
} ReflectionMode;

// How an object takes reflection probes.
typedef enum ProbeUsage { PROBES_BLENDED, PROBES_BLENDED_WITH_SKY, PROBES_SINGLE, PROBES_OFF } ProbeUsage;

typedef struct ReflectionProbe {
    Vec3 position; // Where it looks from.
    Bounds box;    // In the world: what it serves.
    int importance;
    float intensity;
    float blend_distance; // How far inside the box URP gives it its full weight.
    bool box_projection;
    const Texture *cube; // Baked; only its first level is read. NULL draws the scene from there, at time 0:
    float near, far;
    uint32_t hidden_layers;
    bool clears_to_colour; // In place of the sky.
    Vec4 colour;
} ReflectionProbe;

typedef struct LightProbe {
    Vec3 position;
    const float *harmonics; // BAKED_HARMONICS of them.
} LightProbe;

typedef struct Lightmap {
    const Texture *colour;    // Linear light, with no encoding.
    const Texture *direction; // Optional.
} Lightmap;

typedef struct Lighting {
    AmbientMode ambient;
    Vec3 sky, equator, ground; // AMBIENT_FLAT has only the first.
    float sky_intensity;       // For AMBIENT_SKY, as the inspector shows it.
    const float *baked_sky;    // Optional for AMBIENT_SKY: BAKED_HARMONICS numbers, with the intensity already in them.
    ReflectionMode reflection;
    const Texture *cube;
    float reflection_intensity;
    LIST(ReflectionProbe) reflection_probes;
    LIST(LightProbe) light_probes;
    LIST(Lightmap) lightmaps;
} Lighting;
// A new Unity scene's. It keeps these three colours even while the sky gives the light.
#define LIGHTING_DEFAULT                                                                                               \
    ((Lighting){.sky = {0.212f, 0.227f, 0.259f},                                                                       \
                .equator = {0.114f, 0.125f, 0.133f},                                                                   \
                .ground = {0.047f, 0.043f, 0.035f},                                                                    \
                .sky_intensity = 1,                                                                                    \
                .reflection_intensity = 1})

typedef enum FogMode { FOG_OFF, FOG_LINEAR, FOG_EXP, FOG_EXP2 } FogMode;

typedef struct Fog {
    FogMode mode;
    Vec4 colour;
    float density, start, end;
} Fog;
#define FOG_DEFAULT ((Fog){.mode = FOG_EXP2, .colour = {0.5f, 0.5f, 0.5f, 1}, .density = 0.01f, .end = 300})

// As URP numbers them. The built-in pipeline has only hard and soft.
typedef enum Softness { SOFTNESS_HARD, SOFTNESS_LOW, SOFTNESS_MEDIUM, SOFTNESS_HIGH } Softness;

enum { MOST_CASCADES = 4 };

// A project's quality level, or its URP asset. Without one, every light is per pixel and shadows are fitted to the
// scene.
typedef struct Quality {
    bool given;
    bool linear_intensity; // Intensity multiplies a light's decoded colour. In URP it always does.
    uint32_t pixel_lights; // For each object. Built-in: with the main light. URP: without it.
    bool main_shadows, other_shadows;
    Softness softness; // The most that a light may have.
    float shadow_distance;
    uint32_t cascades;
    float splits[MOST_CASCADES - 1]; // Where each but the last ends, as shares of the distance.

    uint32_t shadow_resolution; // Built-in: from 0, Low, to 3, Very High.
    bool soft_particles;        // Built-in. In URP each material says.

    // URP's own.
    bool vertex_lights; // Additional lights are per vertex.
    uint32_t main_shadow_side, other_shadow_side;
    float cascade_border;
    uint32_t opaque_downsampling; // The opaque texture's sides are divided by this; 0 means 1.
    bool box_projection, probe_blending;
} Quality;
