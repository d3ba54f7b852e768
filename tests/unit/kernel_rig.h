// Builds a kernel from IR and runs it, for tests of the compiler's back half.
#pragma once

#include "renderer/assets/shader/kernel_loader.h"
#include "renderer/compiler/codegen/codegen.h"
#include "renderer/compiler/ir/optimise.h"
#include "renderer/formats/kernel.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// Running out jumps to an unset buffer, which crashes the test.
static jmp_buf rig_escape;
#define RIG_ARENA ((Arena){.limit = 1 << 28, .escape = &rig_escape})

// Ports are told apart by number: number n is component n % 4 of TEXCOORD(n / 4), for n below 40.
static inline Port rig_port(unsigned number) {
    Port port = {"TEXCOORD0", number % 4};
    port.semantic[8] += number / 4;
    return port;
}

static inline unsigned rig_number(const Port *port) { return 4 * (port->semantic[8] - '0') + port->component; }

static inline Kernel *rig_generate(const IrProgram *optimised, Arena *arena, CpuLevel cpu) {
    Buffer flat = {}, image = {};
    Error error = {};
    ir_write(optimised, &flat);
    IrProgram *program = ir_read(&(Reader){flat.bytes, flat.bytes + flat.size}, arena, &error);
    Kernel *kernel = NULL;
    if (program && codegen_compile(program, cpu, &image, &error))
        kernel = kernel_load(&(Reader){image.bytes, image.bytes + image.size}, &error);
    buffer_destroy(&flat);
    buffer_destroy(&image);
    if (!kernel) fail_msg("%s", error.message);
    return kernel;
}

static inline Kernel *rig_compile(IrProgram *source, Arena *arena, unsigned passes, CpuLevel cpu) {
    return rig_generate(ir_optimise(source, NULL, passes), arena, cpu);
}

// `inputs` and `outputs` are [port number][lane], and the one uniform, if any, is filled from `uniform`.
static inline void rig_run(const Kernel *kernel, const uint32_t *uniform, size_t lanes, const uint32_t *inputs,
                           uint32_t *outputs, const atomic_int *stop) {
    const StageInterface *interface = &kernel->interface;
    size_t packets = lanes / PACKET_LANES, in = interface->inputs.count, out = interface->outputs.count;
    Row *rows = aligned_alloc(sizeof(Row), packets * (in + out) * sizeof(Row) + kernel->scratch_size);
    uint32_t *block = malloc(kernel->uniform_size + 1);
    if (interface->uniform_words) memcpy(block, uniform, interface->uniform_words * sizeof *block);
    kernel_prepare(kernel, block);
    KernelCall call = {rows, rows + packets * in, block, NULL, rows + packets * (in + out), stop, packets};
    memset(call.scratch, 0xa5, kernel->scratch_size);
    for (size_t i = 0; i < packets * in; i++)
        memcpy(&rows[i], inputs + rig_number(&interface->inputs.items[i % in]) * lanes + i / in * PACKET_LANES,
               sizeof(Row));
    kernel_run(kernel, &call);
    for (size_t i = 0; i < packets * out; i++)
        memcpy(outputs + rig_number(&interface->outputs.items[i % out]) * lanes + i / out * PACKET_LANES,
               &call.outputs[i], sizeof(Row));
    free(block);
    free(rows);
}

static inline uint32_t rig_bits(float value) { return __builtin_bit_cast(uint32_t, value); }
static inline float rig_float(uint32_t bits) { return __builtin_bit_cast(float, bits); }

static inline uint32_t rig_random(uint64_t *state, uint32_t bound) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32) % bound;
}
