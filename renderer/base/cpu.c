#include "renderer/base/cpu.h"

#include "renderer/base/arena.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum { PROCESSORS_PER_LEVEL = 16 };

static const CpuTarget TARGETS[] = {
#define X(suffix, name, llvm_cpu, llvm_features, lanes, has_fma, runs)                                                 \
    {#suffix, name, llvm_cpu, llvm_features, lanes, has_fma},
    CPU_LEVELS(X)
#undef X
};

// LLVM's names for processors, by the level that they run.
static const struct {
    const char *suffix, *names[PROCESSORS_PER_LEVEL];
} PROCESSORS[] = {
    {"baseline",
     {"x86-64-v2", "generic", "k8", "core2", "penryn", "nehalem", "westmere", "sandybridge", "ivybridge", "silvermont",
      "goldmont", "tremont", "btver2"}},
    {"avx2",
     {"haswell", "core-avx2", "broadwell", "skylake", "alderlake", "raptorlake", "meteorlake", "znver1", "znver2",
      "znver3"}},
    {"avx512",
     {"skylake-avx512", "cascadelake", "cooperlake", "icelake-client", "icelake-server", "tigerlake", "rocketlake",
      "sapphirerapids", "emeraldrapids", "graniterapids", "znver4", "znver5"}},
    {"neon",
     {"generic", "cortex-a53", "cortex-a72", "cortex-a76", "neoverse-n1", "neoverse-n2", "neoverse-v1", "neoverse-v2",
      "ampere1", "apple-m1", "apple-m2", "apple-m3", "apple-m4"}},
};

static CpuLevel selected = CPU_LEVEL_COUNT;

static CpuLevel host_level(void) {
    CpuLevel count = 0;
#define X(suffix, name, llvm_cpu, llvm_features, lanes, has_fma, runs) count += (bool)(runs);
    CPU_LEVELS(X)
#undef X
    return count - 1;
}

static bool is_named(const CpuTarget *target, const char *name) {
    for (size_t row = 0; row < COUNT_OF(PROCESSORS); row++)
        for (size_t i = 0; i < PROCESSORS_PER_LEVEL && PROCESSORS[row].names[i]; i++)
            if (!strcmp(PROCESSORS[row].suffix, target->suffix) && !strcmp(PROCESSORS[row].names[i], name)) return true;
    return !strcmp(target->name, name);
}

bool cpu_select(const char *name, Error *error) {
    if (!strcmp(name, "native")) {
        selected = host_level();
        return true;
    }
    for (CpuLevel level = 0; level < CPU_LEVEL_COUNT; level++) {
        if (!is_named(&TARGETS[level], name)) continue;
        if (level > host_level()) return error_set(error, ERROR_REQUEST, "this machine cannot run %s code", name);
        selected = level;
        return true;
    }
#define X(suffix, name, ...) name ", "
    return error_set(error, ERROR_REQUEST, "unknown CPU '%s'; try " CPU_LEVELS(X) "or native", name);
#undef X
}

CpuLevel cpu_level(void) { return selected == CPU_LEVEL_COUNT ? host_level() : selected; }

const CpuTarget *cpu_target(CpuLevel level) { return &TARGETS[level]; }

unsigned cpu_count(void) {
    static atomic_uint count;
    cpu_set_t cpus;
    if (!count) count = sched_getaffinity(0, sizeof cpus, &cpus) ? 1 : (unsigned)CPU_COUNT(&cpus);
    return count;
}
