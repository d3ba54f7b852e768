// Unity's MinMaxCurve, MinMaxGradient and Gradient.
#include "api/load/particles.h"

#include "api/load/saved_clip.h"

#include <stdio.h>

enum { NUMBER_CONSTANT, NUMBER_CURVE, NUMBER_TWO_CURVES, NUMBER_TWO_CONSTANTS };
enum { COLOUR_CONSTANT, COLOUR_GRADIENT, COLOUR_TWO_CONSTANTS, COLOUR_TWO_GRADIENTS, COLOUR_RANDOM };

// A lifetime may be saved as Infinity.
static float bounded(const Datum *datum, float otherwise) {
    double number = datum_number(datum, otherwise);
    return isnan(number) ? otherwise : (float)maths_clamp(number, -1e9, 1e9);
}

static const Curve *read_curve(Arena *arena, const Datum *fields) {
    static const float ZERO[] = {0}, ONE[] = {1};
    Curve *curve = ARENA_NEW(arena, Curve, 1);
    *curve = curve_from_keys(datum_find(fields, "m_Curve"), 1, arena);
    if (!curve->key_count)
        *curve = (Curve){.kind = CURVE_STEP, .components = 1, .key_count = 1, .times = ZERO, .keys = ONE};
    return curve;
}

static float start_value(const Curve *curve, float scale) {
    return scale * (float)maths_clamp(curve_value(curve, 0).x, -1e9, 1e9);
}

// Level curves become numbers, which let a flight be worked out in one step.
static Ranged between_curves(const Curve *low, const Curve *high, float scale) {
    if (scale == 0 || (curve_is_constant(high) && (!low || curve_is_constant(low))))
        return (Ranged){.low = start_value(low ? low : high, scale), .high = start_value(high, scale)};
    return (Ranged){.low = scale, .high = scale, .low_curve = low, .high_curve = high};
}

Ranged read_scaled_curve(Arena *arena, const Datum *curve, float scale) {
    return between_curves(NULL, read_curve(arena, curve), scale);
}

Ranged read_ranged(Arena *arena, const Datum *module, const char *name, float otherwise) {
    const Datum *fields = datum_find(module, name), *least = datum_find(fields, "minScalar");
    if (!datum_count(fields)) return ranged_constant(bounded(fields, otherwise));
    float scale = bounded(datum_find(fields, "scalar"), otherwise);
    int mode = choice_at(fields, "minMaxState", NUMBER_CONSTANT, NUMBER_TWO_CONSTANTS);
    if (mode == NUMBER_CONSTANT) return ranged_constant(scale);
    if (mode == NUMBER_TWO_CONSTANTS && least) return (Ranged){.low = bounded(least, 0), .high = scale};
    const Curve *high = read_curve(arena, datum_find(fields, "maxCurve"));
    const Curve *low = mode == NUMBER_CURVE ? NULL : read_curve(arena, datum_find(fields, "minCurve"));
    // Before Unity 5.6, two constants were the first keys of the curves.
    if (mode == NUMBER_TWO_CONSTANTS) return (Ranged){.low = start_value(low, scale), .high = start_value(high, scale)};
    return between_curves(low, high, scale);
}

RangedVector read_ranged_vector(Arena *arena, const Datum *module, const char *const names[static 3], float otherwise) {
    RangedVector vector = {.separate = true};
    for (int i = 0; i < 3; i++) vector.axes[i] = read_ranged(arena, module, names[i], otherwise);
    return vector;
}

static const Datum *numbered(const Datum *fields, const char *stem, int number) {
    char name[16];
    snprintf(name, sizeof name, "%s%d", stem, number);
    return datum_find(fields, name);
}

const Gradient *read_gradient(Arena *arena, const Datum *fields) {
    enum { MODE_FIXED = 1, MODE_PERCEPTUAL };
    Gradient *gradient = ARENA_NEW(arena, Gradient, 1);
    gradient->colour_count = (uint32_t)number_within(fields, "m_NumColorKeys", 2, 1, GRADIENT_KEYS);
    gradient->alpha_count = (uint32_t)number_within(fields, "m_NumAlphaKeys", 2, 1, GRADIENT_KEYS);
    gradient->steps = datum_integer_at(fields, "m_Mode", 0) == MODE_FIXED;
    for (int i = 0; i < GRADIENT_KEYS; i++) {
        gradient->keys[i] = datum_vector(numbered(fields, "key", i), 1);
        gradient->colour_times[i] = bounded(numbered(fields, "ctime", i), 0) / UINT16_MAX;
        gradient->alpha_times[i] = bounded(numbered(fields, "atime", i), 0) / UINT16_MAX;
    }
    if (datum_integer_at(fields, "m_Mode", 0) == MODE_PERCEPTUAL) gradient_make_perceptual(gradient);
    return gradient;
}

const Gradient *gradient_between(Arena *arena, Vec4 start, Vec4 end) {
    Gradient *gradient = ARENA_NEW(arena, Gradient, 1);
    uint32_t count = __builtin_reduce_and(start == end) ? 1 : 2;
    *gradient = (Gradient){.keys = {start, end},
                           .colour_times = {0, 1},
                           .alpha_times = {0, 1},
                           .colour_count = count,
                           .alpha_count = count};
    return gradient;
}

static const Gradient *read_plain(Arena *arena, const Datum *fields, const char *name) {
    Vec4 colour = datum_vector(datum_find(fields, name), 1);
    return gradient_between(arena, colour, colour);
}

RangedColour read_ranged_colour(Arena *arena, const Datum *module, const char *name) {
    const Datum *fields = datum_find(module, name);
    if (!fields) return (RangedColour){};
    int mode = choice_at(fields, "minMaxState", COLOUR_CONSTANT, COLOUR_RANDOM);
    if (mode == COLOUR_CONSTANT || mode == COLOUR_TWO_CONSTANTS)
        return (RangedColour){.low = mode ? read_plain(arena, fields, "minColor") : NULL,
                              .high = read_plain(arena, fields, "maxColor")};
    return (RangedColour){.low = mode == COLOUR_TWO_GRADIENTS ? read_gradient(arena, datum_find(fields, "minGradient"))
                                                              : NULL,
                          .high = read_gradient(arena, datum_find(fields, "maxGradient")),
                          .anywhere = mode == COLOUR_RANDOM};
}

const float *read_colour_table(Loader *loader, const Datum *renderer) {
    enum { LEVELS = 256 };
    if (!loader->linear || !flag_at(renderer, "m_ApplyActiveColorSpace", false)) return NULL;
    if (loader->unity.to_linear) return loader->unity.to_linear;
    float *table = ARENA_NEW(&loader->arena, float, LEVELS);
    for (int i = 0; i < LEVELS; i++) table[i] = (float)maths_srgb_to_linear(i / (LEVELS - 1.0));
    return loader->unity.to_linear = table;
}
