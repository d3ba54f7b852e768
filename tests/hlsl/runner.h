// Takes HLSL text through every step to running code, in this process, on inputs that a test chooses.
#pragma once

#include "renderer/base/cpu.h"
#include "renderer/compiler/hlsl/hlsl.h"
#include "renderer/compiler/ir/optimise.h"
#include "renderer/formats/kernel.h"

// Lanes count through all packets. Values are given as floats, and converted for integers and bools.
typedef struct Stimulus {
    float (*input)(const Port *port, uint32_t lane);
    float (*uniform)(const Uniform *uniform, uint32_t word);
    const Sampler *(*texture)(Arena *arena, const TextureSlot *slot);
    uint32_t packets;
} Stimulus;

typedef struct Outputs {
    LIST(Port) ports;
    Row *rows; // [packet][port]
} Outputs;

// Set it to end a kernel's loops.
extern atomic_int runner_stop;

// NULL if it cannot be read.
const File *runner_read(Arena *arena, const char *path);
// Every #include finds the text itself.
HlslUnit *runner_parse(Arena *arena, const char *text, size_t size, Error *error);
// Optimises, generates code and runs it. It fails if the interpreter gives other results. The program is used up.
bool runner_execute(Arena *arena, IrProgram *program, unsigned passes, CpuLevel cpu, const Stimulus *stimulus,
                    Outputs *outputs, Error *error);
// The first packet's row for a port, or NULL.
const Row *runner_output(const Outputs *outputs, const char *semantic, int component, int vertex);
// Whether they are the same bit for bit, but for which NaN each has.
bool runner_rows_equal(const Row *a, const Row *b);

// A texture that tells what it was asked: (x, y, detail, 10 * mode + the last digit of its name). The detail is the
// gradient 10 * ddx.x + ddy.y, or else EXTRA + 100 * z. Its size is 8 by 4 by 2, with 3 levels.
const Sampler *runner_echo_texture(Arena *arena, const TextureSlot *slot);
