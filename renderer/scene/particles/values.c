#include "renderer/scene/particles/values.h"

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

Vec4 gradient_value(const Gradient *gradient, float at) {
    return vec3_extend(between_keys(gradient, gradient->colour_times, gradient->colour_count, at).xyz,
                       between_keys(gradient, gradient->alpha_times, gradient->alpha_count, at).w);
}

Vec4 ranged_colour(const RangedColour *colour, float at, uint32_t seed, Chance what) {
    if (!colour->high) return 1;
    Vec4 high = gradient_value(colour->high, colour->anywhere ? chance(seed, what) : at);
    if (!colour->low) return high;
    Vec4 low = gradient_value(colour->low, at);
    return low + (high - low) * chance(seed, what);
}
