#include "renderer/base/cpu.h"

#include <string.h>

enum { NAMES_PER_LEVEL = 16 };

static const char *const NAMES[CPU_LEVEL_COUNT][NAMES_PER_LEVEL] = {
    [CPU_BASELINE] = {"x86-64", "x86-64-v2", "generic", "k8", "core2", "penryn", "nehalem", "westmere", "sandybridge",
                      "ivybridge", "silvermont", "goldmont", "tremont", "btver2"},
    [CPU_AVX2] = {"x86-64-v3", "haswell", "core-avx2", "broadwell", "skylake", "alderlake", "raptorlake", "meteorlake",
                  "znver1", "znver2", "znver3"},
    [CPU_AVX512] = {"x86-64-v4", "skylake-avx512", "cascadelake", "cooperlake", "icelake-client", "icelake-server",
                    "tigerlake", "rocketlake", "sapphirerapids", "emeraldrapids", "graniterapids", "znver4", "znver5"},
};

static CpuLevel selected = CPU_LEVEL_COUNT;

static CpuLevel host_level(void) {
    if (__builtin_cpu_supports("x86-64-v4")) return CPU_AVX512;
    return __builtin_cpu_supports("x86-64-v3") ? CPU_AVX2 : CPU_BASELINE;
}

bool cpu_select(const char *name, Error *error) {
    if (!strcmp(name, "native")) {
        selected = host_level();
        return true;
    }
    for (CpuLevel level = 0; level < CPU_LEVEL_COUNT; level++)
        for (size_t i = 0; i < NAMES_PER_LEVEL && NAMES[level][i]; i++) {
            if (strcmp(name, NAMES[level][i]) != 0) continue;
            if (level > host_level()) return error_set(error, ERROR_REQUEST, "this machine cannot run %s code", name);
            selected = level;
            return true;
        }
    return error_set(error, ERROR_REQUEST, "unknown CPU '%s'; try x86-64, x86-64-v3, x86-64-v4 or native", name);
}

CpuLevel cpu_level(void) { return selected == CPU_LEVEL_COUNT ? host_level() : selected; }

const char *cpu_level_name(CpuLevel level) { return NAMES[level][0]; }
