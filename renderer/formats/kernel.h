// A compiled shader stage, and how to call it. Vertex, geometry and fragment stages are called alike: a kernel reads
// packets of inputs and writes packets of outputs, and knows nothing of triangles or frame buffers.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"
#include "renderer/base/simd/packet.h"
#include "renderer/formats/interface.h"

#include <stdatomic.h>

// The head of a texture bound to a slot. Kernels call `sample[mode]` on from one to MOST_SAMPLED_PACKETS packets. Each
// has SAMPLE_ARGUMENT_COUNT rows of arguments, in which any bits may stand, and only those that the mode and the slot's
// shape use are filled. Each has four rows of results. Bit c of `channels` asks for row c; the others may be written or
// left.
enum { MOST_SAMPLED_PACKETS = 8 };
typedef struct Sampler Sampler;
typedef void SampleFunction(const Sampler *sampler, const Row *arguments, Row *results, unsigned channels,
                            unsigned packets);
struct Sampler {
    SampleFunction *sample[SAMPLE_MODE_COUNT];
};

typedef struct KernelCall {
    const Row *inputs;              // [packet][interface.inputs.count]
    Row *outputs;                   // [packet][interface.outputs.count]
    const uint32_t *uniforms;       // After kernel_prepare.
    const Sampler *const *samplers; // One for each of interface.textures.
    void *scratch;                  // `scratch_size` bytes aligned to 64, for this thread alone.
    const atomic_int *stop;         // When it is not zero, the kernel ends early, and no output may be used.
    uint32_t packets;
    // Not zero when `scratch` is as this kernel's last call left it, with the same uniforms. Noise shaders then keep
    // their lattice work, which pays best when each packet lies beside the one before it.
    uint32_t resume;
} KernelCall;

// One pure operation of the per-draw work, on words of the uniform block.
typedef struct PrepareStep {
    uint32_t operation, result, operands[3];
} PrepareStep;

typedef struct InterpretedCode InterpretedCode;
typedef void KernelFunction(const KernelCall *call, InterpretedCode *interpreted);

// Immutable once loaded, so any number of threads may use one.
typedef struct Kernel {
    StageInterface interface; // Only what the code really reads and writes.
    size_t uniform_size;      // Bytes: the interface's uniforms, then what kernel_prepare adds.
    size_t scratch_size;
    size_t memory_size; // What keeping this kernel costs.
    uint32_t cost;      // Rough instructions a lane.
    bool reads_quads;   // Has a derivative or an implicit mip level. Otherwise lanes need not come in quads.
    KernelFunction *run;
    InterpretedCode *interpreted; // NULL for machine code.
    // For kernel_prepare: the words that follow the interface's, and the steps that fill them in.
    const uint32_t *prepared;
    const PrepareStep *steps;
    uint32_t prepared_words, step_count;
} Kernel;

// Does the work that depends only on uniforms, once a draw. `uniforms` is `uniform_size` bytes, with the first
// interface.uniform_words words filled in.
void kernel_prepare(const Kernel *kernel, uint32_t *uniforms);

static inline void kernel_run(const Kernel *kernel, const KernelCall *call) { kernel->run(call, kernel->interpreted); }
