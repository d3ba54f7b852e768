// What a scene has that hangs from no node: its background and its image effects.
#pragma once

#include "renderer/base/cache/hash.h"
#include "renderer/scene/material.h"

// A panorama or a skybox lights the scene. Behind any other kind, the default sky does.
typedef enum BackgroundKind {
    BACKGROUND_SKY,
    BACKGROUND_COLOUR,
    BACKGROUND_TRANSPARENT,
    BACKGROUND_PICTURE,  // `texture` covers the frame, cropped about its centre.
    BACKGROUND_PANORAMA, // `texture` is a 2D latitude-longitude picture, with +X at its centre as in Unity.
    BACKGROUND_SKYBOX,   // `material` draws it.
} BackgroundKind;

typedef struct Background {
    BackgroundKind kind;
    Vec4 colour; // An alpha below 1 leaves the picture partly transparent.
    const Texture *texture;
    const Material *material; // Behind a colour too, it is the skybox that lights the scene.
    // Of all that makes the panorama or skybox, so that scenes can share the light derived from it. Zero for none.
    Hash identity;
} Background;

// A sky is drawn after the opaque queues, wherever they left no depth.
static inline bool background_is_sky(BackgroundKind kind) {
    return kind == BACKGROUND_SKY || kind == BACKGROUND_PANORAMA || kind == BACKGROUND_SKYBOX;
}

typedef struct PostEffect {
    const Material *material;
    int pass; // As Graphics.Blit numbers them; -1 draws all in turn.
} PostEffect;

// Light above `threshold` spreads over its surroundings, before any `post`.
typedef struct Bloom {
    float intensity; // 0 is off.
    float threshold;
    float radius; // From 0 to 1: how much of the light goes far.
} Bloom;
#define BLOOM_DEFAULT ((Bloom){.intensity = 1, .threshold = 1, .radius = 0.7f})

typedef enum VolumeKind { VOLUME_NONE, VOLUME_URP, VOLUME_POST_PROCESSING } VolumeKind;
typedef enum ToneMapping { TONE_NONE, TONE_NEUTRAL, TONE_ACES } ToneMapping;

typedef struct VolumeBloom {
    float intensity; // 0 is off.
    float threshold, clamp;
    float scatter;              // URP's.
    float soft_knee, diffusion; // Post Processing's.
    Vec3 tint;
} VolumeBloom;

typedef struct Grading {
    ToneMapping tone_mapping;
    bool high_range; // The URP asset grades in HDR.
    float exposure, contrast, hue_shift, saturation, temperature, tint;
    Vec3 filter;
    Vec4 lift, gamma, gain;
} Grading;

typedef struct Vignette {
    float intensity;             // 0 is off.
    float smoothness, roundness; // URP's roundness is 1.
    bool rounded;
    Vec2 centre;
    Vec3 colour;
} Vignette;

// What a scene's volumes come to at the camera, with every number as Unity saves it. It comes before Bloom and `post`.
typedef struct Volume {
    VolumeKind kind;
    VolumeBloom bloom;
    Grading grading;
    Vignette vignette;
} Volume;
// It changes nothing. URP's defaults; Post Processing's differ only in a bloom threshold of 1.
#define VOLUME_DEFAULT                                                                                                 \
    ((Volume){.bloom = {.threshold = 0.9f,                                                                             \
                        .clamp = 65472,                                                                                \
                        .scatter = 0.7f,                                                                               \
                        .soft_knee = 0.5f,                                                                             \
                        .diffusion = 7,                                                                                \
                        .tint = {1, 1, 1}},                                                                            \
              .grading = {.filter = {1, 1, 1}, .lift = {1, 1, 1, 0}, .gamma = {1, 1, 1, 0}, .gain = {1, 1, 1, 0}},     \
              .vignette = {.smoothness = 0.2f, .roundness = 1, .centre = {0.5f, 0.5f}}})
