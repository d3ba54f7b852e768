// The numbers and colours of a particle system's settings, which may follow a curve and differ among particles.
// Nothing random has a state: each value is a hash of a particle's seed and of what the value is for.
#pragma once

#include "renderer/formats/clip.h"

// Those with a gap after them are for one value on each axis, or more.
typedef enum Chance : uint32_t {
    CHANCE_LIFETIME,
    CHANCE_DELAY,
    CHANCE_RATE,
    CHANCE_BURST,
    CHANCE_BURST_COUNT,
    CHANCE_SPEED,
    CHANCE_COLOUR,
    CHANCE_SIZE,
    CHANCE_GRAVITY,
    CHANCE_REVERSED,
    CHANCE_ARC,
    CHANCE_RADIUS,
    CHANCE_ORBIT,
    CHANCE_RADIAL,
    CHANCE_PACE,
    CHANCE_INHERIT,
    CHANCE_LIMIT,
    CHANCE_DRAG,
    CHANCE_NOISE,
    CHANCE_TINT,
    CHANCE_GROWTH,
    CHANCE_FRAME,
    CHANCE_FIRST_FRAME,
    CHANCE_ROW,
    CHANCE_MESH,
    CHANCE_TRAIL,
    CHANCE_TRAIL_LOOK,
    CHANCE_TRIGGER,
    CHANCE_THINNING,
    CHANCE_ROTATION = 32,
    CHANCE_SPIN = 36,
    CHANCE_PLACE = 40,
    CHANCE_DIRECTION = 44,
    CHANCE_SCATTER = 48,
    CHANCE_VELOCITY = 52,
    CHANCE_FORCE = 56,
    CHANCE_FLIP = 60,
    CHANCE_STABLE = 64,
    CHANCE_VARYING = 68,
    CHANCE_CUSTOM = 72,
} Chance;

static inline uint32_t seed_mix(uint32_t seed, uint32_t with) {
    uint64_t bits = ((uint64_t)seed << 32 | with) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return (uint32_t)((bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93) >> 32);
}
// From 0 up to 1.
static inline float chance(uint32_t seed, Chance what) { return (float)(seed_mix(seed, what) >> 8) * 0x1p-24f; }

static inline float saturated(float x) { return x > 0 ? x < 1 ? x : 1 : 0; }
static inline float fraction_of(double x) { return isfinite(x) ? (float)(x - floor(x)) : 0; }
// How far a value is through a range, from 0 to 1.
static inline float share_of_range(float value, Vec2 range) {
    return saturated((value - range.x) / (range.y - range.x));
}

// A number between two others, each of which a curve may multiply. With only `high_curve`, it is just the high one.
typedef struct Ranged {
    float low, high;
    const Curve *low_curve, *high_curve;
} Ranged;

static inline Ranged ranged_constant(float value) { return (Ranged){.low = value, .high = value}; }
static inline bool ranged_is(const Ranged *ranged, float value) {
    return (!ranged->high_curve || value == 0) && ranged->low == value && ranged->high == value;
}
float ranged_curve_value(const Ranged *ranged, float at, float share);
static inline float ranged_value(const Ranged *ranged, float at, uint32_t seed, Chance what) {
    if (ranged->high_curve) return ranged_curve_value(ranged, at, chance(seed, what));
    return ranged->low == ranged->high ? ranged->low : ranged->low + (ranged->high - ranged->low) * chance(seed, what);
}
// The largest size that it reaches.
float ranged_most(const Ranged *ranged);

// Unless it is `separate`, a size has only x, and a rotation only z.
typedef struct RangedVector {
    Ranged axes[3];
    bool separate;
} RangedVector;

// Each axis has a chance of its own.
static inline Vec3 ranged_vector(const RangedVector *vector, float at, uint32_t seed, Chance what) {
    return vec3(ranged_value(&vector->axes[0], at, seed, what), ranged_value(&vector->axes[1], at, seed, what + 1),
                ranged_value(&vector->axes[2], at, seed, what + 2));
}
// The axes share one.
Vec3 ranged_size(const RangedVector *size, float at, uint32_t seed, Chance what);
bool ranged_vector_is_zero(const RangedVector *vector);
bool ranged_vector_has_curves(const RangedVector *vector);

enum { GRADIENT_KEYS = 8 };

// Colour and alpha have their own keys, at least one each.
typedef struct Gradient {
    Vec4 keys[GRADIENT_KEYS];
    float colour_times[GRADIENT_KEYS], alpha_times[GRADIENT_KEYS];
    uint32_t colour_count, alpha_count;
    bool steps;         // Each key's value holds up to its time.
    bool is_perceptual; // Set by gradient_make_perceptual.
} Gradient;

// From then on its colours blend in Oklab.
void gradient_make_perceptual(Gradient *gradient);

Vec4 gradient_value(const Gradient *gradient, float at);

// With no gradient it is white, and with both it lies between them.
typedef struct RangedColour {
    const Gradient *low, *high;
    bool anywhere; // Chance chooses the place in the gradient.
} RangedColour;

Vec4 ranged_colour(const RangedColour *colour, float at, uint32_t seed, Chance what);
