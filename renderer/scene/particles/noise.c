// Eight plane waves, each of which pushes across its own direction, so that the sum has no divergence. Their lengths
// are unrelated, and all near two units.
#include "renderer/scene/particles/noise.h"

// Cycles a unit, by axis, and then the push, which is perpendicular.
static const Vec4 WAVES[2][3] = {
    {{0.47f, -0.13f, 0.19f, -0.33f}, {0.17f, 0.53f, -0.11f, 0.37f}, {-0.09f, 0.21f, 0.41f, 0.29f}},
    {{0.39f, 0.23f, -0.61f, 0.07f}, {-0.43f, 0.31f, -0.15f, -0.27f}, {0.25f, 0.49f, 0.35f, -0.29f}},
};
static const Vec4 LEANS[2][3] = {
    {{0, 1.9f, 0, 1.2f}, {0, 0, 2.2f, 1.2f}, {2, 0, 0, 0}},
    {{1.1f, 0, 0, 0}, {0, 1.1f, 1.4f, 0}, {-1.1f, -1.1f, 0, 3.2f}},
};
static const Vec4 PHASES[2] = {{0.13f, 0.71f, 0.37f, 0.89f}, {0.59f, 0.23f, 0.97f, 0.43f}};
static const Vec4 DRIFTS[2] = {{0.31f, -0.43f, 0.23f, -0.37f}, {0.47f, -0.19f, 0.41f, -0.29f}};

// Nearly the sine of so many turns: two parabolas. Adding and removing 1.5 * 2^23 rounds to a whole number.
static Vec4 wave(Vec4 turns) {
    Vec4 part = turns - ((turns + 0x1.8p23f) - 0x1.8p23f);
    return part * (8 - 16 * __builtin_elementwise_abs(part));
}

static float sum_of(Vec4 v) { return (v.x + v.y) + (v.z + v.w); }

static Vec3 one_octave(Vec3 at, float drift) {
    static const float SIZE = 0.55f;
    Vec4 x = 0, y = 0, z = 0;
#pragma unroll
    for (int i = 0; i < 2; i++) {
        const Vec4 *k = WAVES[i], *lean = LEANS[i];
        Vec4 height = wave(k[0] * at.x + k[1] * at.y + k[2] * at.z + PHASES[i] + DRIFTS[i] * drift);
        x += (k[1] * lean[2] - k[2] * lean[1]) * height;
        y += (k[2] * lean[0] - k[0] * lean[2]) * height;
        z += (k[0] * lean[1] - k[1] * lean[0]) * height;
    }
    return vec3(sum_of(x), sum_of(y), sum_of(z)) * SIZE;
}

Vec3 noise_flow(const NoiseModule *noise, Vec3 position, float drift) {
    Vec3 at = position * noise->frequency, flow = one_octave(at, drift);
    float strength = 1, total = 1;
    for (uint32_t i = 1; i < noise->octaves; i++) {
        at = at * noise->octave_scale + 7.3f;
        total += strength *= noise->octave_strength;
        flow += one_octave(at, drift) * strength;
    }
    if (total != 1) flow /= total;
    for (int i = 0; noise->remaps && i < 3; i++)
        flow[i] = ranged_value(&noise->remap.axes[noise->remap.separate ? i : 0], saturated(flow[i] / 2 + 0.5f), 0,
                               CHANCE_NOISE);
    return flow;
}
