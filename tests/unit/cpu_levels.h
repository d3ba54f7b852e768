// For tests of code that is compiled once for each CpuLevel, and that want seeded random numbers.
#pragma once

#include "renderer/base/cpu.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Selects each level that this machine runs, the best last.
#define FOR_EACH_CPU_LEVEL(level)                                                                                      \
    for (CpuLevel level = 0; (level) < CPU_LEVEL_COUNT && cpu_select(cpu_level_name(level), &(Error){}); (level)++)

static inline uint32_t random_word(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 32);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t count) { return random_word(seed) % count; }

static inline float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * ((float)(random_word(seed) >> 8) * 0x1p-24f);
}
