// The instruction set that this process generates code for and picks its vector loops by. It never changes a pixel.
#pragma once

#include "renderer/base/error.h"

enum { CACHE_LINE = 64 };

// The one table of targets, which the build reads too. Each architecture's levels go from the least to the best.
// X(suffix, name for --cpu and -march, LLVM's CPU, LLVM's features, lanes, whether it fuses and rounds by itself,
//   whether this machine runs it)
#define CPU_LEVELS_x86_64(X)                                                                                           \
    X(baseline, "x86-64", "x86-64", "+fast-gather", 4, false, true)                                                    \
    X(avx2, "x86-64-v3", "x86-64-v3", "+fast-gather", 8, true, __builtin_cpu_supports("x86-64-v3"))                    \
    X(avx512, "x86-64-v4", "x86-64-v4", "+fast-gather", 16, true, __builtin_cpu_supports("x86-64-v4"))
#define CPU_LEVELS_aarch64(X) X(neon, "armv8-a", "generic", "+neon", 4, true, true)

#define CPU_JOIN(a, b) CPU_JOIN_EXPANDED(a, b)
#define CPU_JOIN_EXPANDED(a, b) a##b
#define CPU_LEVELS CPU_JOIN(CPU_LEVELS_, CPU_ARCHITECTURE)

// A row of this architecture's table.
typedef unsigned CpuLevel;
#define CPU_COUNT_LEVEL(...) 0,
enum { CPU_BASELINE, CPU_LEVEL_COUNT = sizeof((char[]){CPU_LEVELS(CPU_COUNT_LEVEL)}) };

typedef struct CpuTarget {
    const char *suffix, *name, *llvm_cpu, *llvm_features;
    unsigned lanes;
    bool has_fma; // And rounding. Otherwise kernels call the C library for them.
} CpuTarget;

// Replaces the default, which is the best that this machine runs, by a level's name or a processor's. Call it before
// any other thread starts. It refuses a name that is unknown or that this machine cannot run.
bool cpu_select(const char *name, Error *error);
CpuLevel cpu_level(void);
// The cores that this thread may run on.
unsigned cpu_count(void);
const CpuTarget *cpu_target(CpuLevel level);
static inline const char *cpu_level_name(CpuLevel level) { return cpu_target(level)->name; }

// The selected level's copy of a table of functions that vector code defines as `ROUTINES PER_LEVEL(name)`. The file
// defines CPU_ROUTINES as that name.
#define CPU_DECLARE_ROUTINES(suffix, ...) CPU_JOIN(CPU_ROUTINES, _##suffix),
#define CPU_LIST_ROUTINES(suffix, ...) &CPU_JOIN(CPU_ROUTINES, _##suffix),
#define CPU_CHOOSE_ROUTINES(type)                                                                                      \
    ({                                                                                                                 \
        extern const type CPU_LEVELS(CPU_DECLARE_ROUTINES) CPU_ROUTINES;                                               \
        static const typeof(CPU_ROUTINES) *const BY_LEVEL[] = {CPU_LEVELS(CPU_LIST_ROUTINES)};                         \
        BY_LEVEL[cpu_level()];                                                                                         \
    })
