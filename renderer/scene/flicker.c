// A flame-like flicker from an intermittent-chaos map, which lingers near 0 and 1 and so has a falling spectrum.
#include "renderer/scene/property.h"

// The map starts afresh from a random state this often, which bounds the work for any time.
enum { STEPS_A_RUN = 1 << 16 };

// The guards at each end keep it from sticking to the fixed points 0 and 1.
static double intermittent_map(double x) {
    if (x <= 0.01) return x + 0.02;
    if (x < 0.5) return x + 2 * x * x;
    if (x >= 0.99) return x - 0.01;
    return x - 2 * (1 - x) * (1 - x);
}

// SplitMix64's output function.
static uint64_t scramble(uint64_t bits) {
    bits += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static double random_at(uint64_t seed, uint64_t step) {
    return (double)(scramble(scramble(seed) + step) >> 11) * 0x1p-53;
}

static uint64_t steps_into_run(const Flicker *flicker, uint64_t step) {
    return flicker->mode == FLICKER_CHAOS ? step % STEPS_A_RUN : 0;
}

static double state_at(const Flicker *flicker, uint64_t step) {
    uint64_t taken = steps_into_run(flicker, step);
    double state = random_at(flicker->seed, step - taken);
    for (uint64_t i = 0; i <= taken; i++) state = intermittent_map(state);
    return state;
}

double flicker_value(const Flicker *flicker, double time) {
    double position = maths_clamp(time / flicker->interval, -0x1p62, 0x1p62), whole = floor(position);
    uint64_t step = (uint64_t)(int64_t)whole;
    double from = state_at(flicker, step);
    double to = steps_into_run(flicker, step + 1) ? intermittent_map(from) : state_at(flicker, step + 1);
    return maths_lerp(fmax(from, flicker->minimum), fmax(to, flicker->minimum), position - whole);
}
