// The instruction set that this process generates code for and picks its vector loops by. It never changes a pixel.
#pragma once

#include "renderer/base/error.h"

typedef enum CpuLevel {
    CPU_BASELINE, // -march=x86-64
    CPU_AVX2,     // -march=x86-64-v3
    CPU_AVX512,   // -march=x86-64-v4
    CPU_LEVEL_COUNT,
} CpuLevel;

// Replaces the default, which is the best that this machine runs, by an LLVM CPU name. Call it before any other
// thread starts. It refuses a name that is unknown or that this machine cannot run.
bool cpu_select(const char *name, Error *error);
CpuLevel cpu_level(void);
// LLVM's name for a level.
const char *cpu_level_name(CpuLevel level);
