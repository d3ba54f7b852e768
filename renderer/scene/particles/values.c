#include "renderer/scene/particles/values.h"

#include "renderer/base/maths/scalar.h"

float ranged_curve_value(const Ranged *ranged, float at, float share) {
    float high = ranged->high * curve_value(ranged->high_curve, at).x;
    if (!ranged->low_curve) return high;
    float low = ranged->low * curve_value(ranged->low_curve, at).x;
    return low + (high - low) * share;
}

float ranged_most(const Ranged *ranged) {
    enum { SAMPLES = 64 };
    if (!ranged->high_curve) return fmaxf(fabsf(ranged->low), fabsf(ranged->high));
    float most = 0;
    for (int i = 0; i <= SAMPLES; i++)
        for (int side = 0; side < 2; side++)
            most = fmaxf(most, fabsf(ranged_curve_value(ranged, (float)i / SAMPLES, (float)side)));
    return most;
}

Vec3 ranged_size(const RangedVector *size, float at, uint32_t seed, Chance what) {
    Vec3 value = ranged_value(&size->axes[0], at, seed, what);
    for (int i = 1; size->separate && i < 3; i++) value[i] = ranged_value(&size->axes[i], at, seed, what);
    return value;
}

bool ranged_vector_is_zero(const RangedVector *vector) {
    return ranged_is(&vector->axes[0], 0) && ranged_is(&vector->axes[1], 0) && ranged_is(&vector->axes[2], 0);
}

bool ranged_vector_has_curves(const RangedVector *vector) {
    return vector->axes[0].high_curve || vector->axes[1].high_curve || vector->axes[2].high_curve;
}

static Vec4 between_keys(const Gradient *gradient, const float *times, uint32_t count, float at) {
    uint32_t next = 0;
    while (next + 1 < count && times[next] < at) next++;
    if (!next || gradient->steps || at >= times[next]) return gradient->keys[next];
    Vec4 from = gradient->keys[next - 1];
    return from + (gradient->keys[next] - from) * ((at - times[next - 1]) / (times[next] - times[next - 1]));
}

// Björn Ottosson's Oklab is a linear map of the cube roots of the cones' responses, so the keys hold those.
void gradient_make_perceptual(Gradient *gradient) {
    static const Vec3 TO_CONES[3] = {{0.41222147f, 0.53633254f, 0.05144599f},
                                     {0.2119035f, 0.68069955f, 0.10739696f},
                                     {0.08830246f, 0.28171884f, 0.6299787f}};
    gradient->is_perceptual = true;
    for (uint32_t key = 0; key < gradient->colour_count; key++) {
        Vec3 light = 0;
        for (int i = 0; i < 3; i++) light[i] = (float)maths_srgb_to_linear(fmaxf(gradient->keys[key][i], 0));
        for (int i = 0; i < 3; i++) gradient->keys[key][i] = (float)maths_pow(vec3_dot(TO_CONES[i], light), 1.0 / 3);
    }
}

static Vec3 from_perceptual(Vec3 roots) {
    static const Vec3 FROM_CONES[3] = {{4.0767417f, -3.3077116f, 0.23096993f},
                                       {-1.268438f, 2.6097574f, -0.3413194f},
                                       {-0.00419609f, -0.7034186f, 1.7076147f}};
    Vec3 cones = roots * roots * roots, colour = 0;
    for (int i = 0; i < 3; i++) colour[i] = (float)maths_linear_to_srgb(fmaxf(vec3_dot(FROM_CONES[i], cones), 0));
    return colour;
}

Vec4 gradient_value(const Gradient *gradient, float at) {
    Vec3 colour = between_keys(gradient, gradient->colour_times, gradient->colour_count, at).xyz;
    return vec3_extend(gradient->is_perceptual ? from_perceptual(colour) : colour,
                       between_keys(gradient, gradient->alpha_times, gradient->alpha_count, at).w);
}

Vec4 ranged_colour(const RangedColour *colour, float at, uint32_t seed, Chance what) {
    if (!colour->high) return 1;
    Vec4 high = gradient_value(colour->high, colour->anywhere ? chance(seed, what) : at);
    if (!colour->low) return high;
    Vec4 low = gradient_value(colour->low, at);
    return low + (high - low) * chance(seed, what);
}
