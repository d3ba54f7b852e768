#include "renderer/formats/clip.h"

#include <string.h>

enum { SLOPE_IN, VALUE, SLOPE_OUT, REACH_IN, REACH_OUT };

size_t curve_stride(const Curve *curve) {
    static const size_t ENTRIES[] = {[CURVE_STEP] = 1, [CURVE_LINEAR] = 1, [CURVE_CUBIC] = 3, [CURVE_WEIGHTED] = 5};
    return ENTRIES[curve->kind] * curve->components;
}

static Vec4 entry(const Curve *curve, size_t key, size_t which) {
    const float *from = curve->keys + key * curve_stride(curve);
    if (curve->kind >= CURVE_CUBIC) from += which * curve->components;
    Vec4 value = 0;
    for (uint32_t i = 0; i < curve->components; i++) value[i] = from[i];
    return value;
}

// The last key at or before the time, or else the first. `share` is how far the time is towards the next.
static size_t find_key(const Curve *curve, double time, float *share) {
    float at = (float)time; // So that a frame's time meets the key that was saved for it.
    size_t low = 0;
    for (size_t high = curve->key_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(curve->times[middle] <= at ? &low : &high) = middle;
    }
    const float *times = curve->times + low;
    *share = low + 1 < curve->key_count && at > times[0] ? (at - times[0]) / (times[1] - times[0]) : 0;
    return low;
}

static float bezier(float a, float b, float c, float d, float t) {
    float u = 1 - t;
    return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

// Where along a Bézier curve with these handles the time has gone `share` of the way. Newton's steps are taken while
// they stay between the bounds, and halves otherwise.
static float solve_time(float out, float in, float share) {
    float low = 0, high = 1, t = share;
    for (int i = 0; i < 24; i++) {
        float miss = bezier(0, out, 1 - in, 1, t) - share, u = 1 - t;
        if (fabsf(miss) <= 0x1p-23f * share) break;
        *(miss < 0 ? &low : &high) = t;
        float next = t - miss / (3 * (u * u * out + 2 * u * t * (1 - in - out) + t * t * in));
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

static Vec4 cubic_value(const Curve *curve, size_t key, float share) {
    bool weighted = curve->kind == CURVE_WEIGHTED;
    float span = curve->times[key + 1] - curve->times[key];
    Vec4 from = entry(curve, key, VALUE), to = entry(curve, key + 1, VALUE);
    Vec4 leaving = entry(curve, key, SLOPE_OUT) * span, arriving = entry(curve, key + 1, SLOPE_IN) * span;
    Vec4 out = weighted ? entry(curve, key, REACH_OUT) : 1 / 3.f, in = weighted ? entry(curve, key + 1, REACH_IN) : out;
    for (uint32_t i = 0; i < curve->components; i++) {
        if (!isfinite(leaving[i] + arriving[i])) continue;
        float t = out[i] == 1 / 3.f && in[i] == 1 / 3.f ? share : solve_time(out[i], in[i], share);
        from[i] += bezier(0, leaving[i] * out[i], to[i] - from[i] - arriving[i] * in[i], to[i] - from[i], t);
    }
    return from;
}

Vec4 curve_value(const Curve *curve, double time) {
    float share;
    size_t key = find_key(curve, time, &share);
    Vec4 from = entry(curve, key, VALUE);
    if (!(share > 0) || curve->kind == CURVE_STEP) return from;
    if (curve->kind != CURVE_LINEAR) return cubic_value(curve, key, share);
    return from + (entry(curve, key + 1, VALUE) - from) * share;
}

Vec4 curve_rotation(const Curve *curve, double time) {
    if (curve->kind != CURVE_LINEAR) return quat_normalise(curve_value(curve, time));
    float share;
    size_t key = find_key(curve, time, &share);
    Vec4 from = quat_normalise(entry(curve, key, VALUE));
    return share > 0 ? quat_slerp(from, quat_normalise(entry(curve, key + 1, VALUE)), share) : from;
}

static bool is_level(Vec4 slopes) {
    for (int i = 0; i < 4; i++)
        if (slopes[i] != 0 && isfinite(slopes[i])) return false;
    return true;
}

bool curve_is_constant(const Curve *curve) {
    for (size_t key = 1; key < curve->key_count; key++) {
        if (!__builtin_reduce_and(entry(curve, key, VALUE) == entry(curve, 0, VALUE))) return false;
        if (curve->kind < CURVE_CUBIC) continue;
        if (!is_level(entry(curve, key - 1, SLOPE_OUT)) || !is_level(entry(curve, key, SLOPE_IN))) return false;
    }
    return true;
}

double playback_time(Playback playback, double time) {
    if (!(playback.length > 0)) return playback.start;
    double played = time * playback.speed + (playback.speed < 0 ? playback.length : 0);
    if (playback.loop) played -= floor(played / playback.length) * playback.length;
    return playback.start + maths_clamp(played, 0, playback.length);
}
