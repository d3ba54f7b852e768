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
    const Material *material;
    // Of all that makes the panorama or skybox, so that scenes can share the light derived from it. Zero for none.
    Hash identity;
} Background;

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
