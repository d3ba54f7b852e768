#include "tests/hlsl/runner.h"

#include "renderer/assets/shader/kernel_loader.h"
#include "renderer/compiler/codegen/codegen.h"
#include "renderer/compiler/ir/image.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

atomic_int runner_stop;

const File *runner_read(Arena *arena, const char *path) {
    struct stat status;
    FILE *stream = stat(path, &status) || !S_ISREG(status.st_mode) ? NULL : fopen(path, "rb");
    if (!stream) return NULL;
    char *bytes = arena_allocate(arena, status.st_size + 1, 1);
    File *file = ARENA_NEW(arena, File, 1);
    *file = (File){arena_copy(arena, path, strlen(path)), bytes, fread(bytes, 1, status.st_size, stream)};
    return fclose(stream) ? NULL : file;
}

static const File *find_self(void *file, FileReference, const char *, const char *, Error *) { return file; }

HlslUnit *runner_parse(Arena *arena, const char *text, size_t size, Error *error) {
    File *file = ARENA_NEW(arena, File, 1);
    *file = (File){"test.hlsl", text, size};
    PreprocessInput input = {.texts = &(SourceText){file, 0, size}, .text_count = 1, .finder = {find_self, file}};
    Preprocessed *source = preprocess(arena, &input, error);
    return source ? hlsl_parse(arena, source, error) : NULL;
}

typedef struct Kernels {
    Kernel *compiled, *interpreted; // The second only where the program can be.
} Kernels;

static Kernel *load(const Buffer *image, Error *error) {
    return image->size ? kernel_load(&(Reader){image->bytes, image->bytes + image->size}, error) : NULL;
}

static bool compile(Arena *arena, IrProgram *program, unsigned passes, CpuLevel cpu, Kernels *kernels, Error *error) {
    Buffer flat = {}, code = {}, steps = {};
    ir_write(ir_optimise(program, NULL, passes), &flat);
    program = ir_read(&(Reader){flat.bytes, flat.bytes + flat.size}, arena, error);
    if (program && codegen_compile(program, cpu, &code, error)) {
        ir_write_row_steps(program, arena, &steps);
        *kernels = (Kernels){.compiled = load(&code, error), .interpreted = load(&steps, error)};
    }
    buffer_destroy(&flat);
    buffer_destroy(&code);
    buffer_destroy(&steps);
    return !error->kind;
}

static uint32_t to_word(float value, ScalarType type) {
    if (type == SCALAR_FLOAT) return __builtin_bit_cast(uint32_t, value);
    return type == SCALAR_BOOL ? -(uint32_t)(value >= 0.5F) : (uint32_t)(int32_t)value;
}

static void *allocate_rows(Arena *arena, size_t bytes) {
    uintptr_t start = (uintptr_t)arena_allocate(arena, bytes + alignof(Row), 1);
    return (void *)((start + alignof(Row) - 1) & -alignof(Row));
}

static void run(Arena *arena, const Kernel *kernel, const Stimulus *stimulus, Outputs *outputs) {
    const StageInterface *interface = &kernel->interface;
    size_t ports = interface->inputs.count;
    Row *inputs = allocate_rows(arena, stimulus->packets * ports * sizeof(Row));
    for (uint32_t lane = 0; lane < stimulus->packets * PACKET_LANES; lane++)
        for (size_t i = 0; i < ports; i++) {
            const Port *port = &interface->inputs.items[i];
            inputs[lane / PACKET_LANES * ports + i].u[lane % PACKET_LANES] =
                to_word(stimulus->input(port, lane), port->type);
        }
    uint32_t *uniforms = allocate_rows(arena, kernel->uniform_size);
    for (size_t i = 0; i < interface->uniforms.count; i++) {
        const Uniform *uniform = &interface->uniforms.items[i];
        for (uint32_t word = 0; word < uniform->elements * uniform->rows * uniform->columns; word++)
            uniforms[uniform->offset + word] = to_word(stimulus->uniform(uniform, word), uniform->type);
    }
    const Sampler **samplers = ARENA_NEW(arena, const Sampler *, interface->textures.count);
    for (size_t i = 0; i < interface->textures.count; i++)
        samplers[i] = stimulus->texture(arena, &interface->textures.items[i]);

    *outputs = (Outputs){.rows = allocate_rows(arena, stimulus->packets * interface->outputs.count * sizeof(Row))};
    for (size_t i = 0; i < interface->outputs.count; i++)
        *LIST_PUSH(arena, outputs->ports) = interface->outputs.items[i];
    kernel_prepare(kernel, uniforms);
    kernel_run(kernel, &(KernelCall){inputs, outputs->rows, uniforms, samplers,
                                     allocate_rows(arena, kernel->scratch_size), &runner_stop, stimulus->packets});
}

static void run_both(Arena *arena, Kernels kernels, const Stimulus *stimulus, Outputs *outputs, Error *error) {
    Outputs again;
    run(arena, kernels.compiled, stimulus, outputs);
    if (kernels.interpreted) run(arena, kernels.interpreted, stimulus, &again);
    for (size_t i = 0; kernels.interpreted && !runner_stop && i < stimulus->packets * outputs->ports.count; i++)
        if (!runner_rows_equal(&outputs->rows[i], &again.rows[i]))
            error_set(error, ERROR_INTERNAL, "the interpreter and the machine code differ in row %zu", i);
}

bool runner_execute(Arena *arena, IrProgram *program, unsigned passes, CpuLevel cpu, const Stimulus *stimulus,
                    Outputs *outputs, Error *error) {
    jmp_buf escape, *outer = arena->escape;
    Kernels *kernels = ARENA_NEW(arena, Kernels, 1);
    arena->escape = &escape;
    if (setjmp(escape))
        error_out_of_memory(error);
    else if (compile(arena, program, passes, cpu, kernels, error))
        run_both(arena, *kernels, stimulus, outputs, error);
    arena->escape = outer;
    kernel_destroy(kernels->compiled);
    kernel_destroy(kernels->interpreted);
    return !error->kind;
}

const Row *runner_output(const Outputs *outputs, const char *semantic, int component, int vertex) {
    for (size_t i = 0; i < outputs->ports.count; i++) {
        const Port *port = &outputs->ports.items[i];
        if (strcmp(port->semantic, semantic) == 0 && port->component == component && port->vertex == vertex)
            return &outputs->rows[i];
    }
    return NULL;
}

bool runner_rows_equal(const Row *a, const Row *b) {
    for (int lane = 0; lane < PACKET_LANES; lane++)
        if (a->u[lane] != b->u[lane] && !(isnan(a->f[lane]) && isnan(b->f[lane]))) return false;
    return true;
}

typedef struct Echo {
    Sampler head;
    int digit;
    bool has_z;
} Echo;

static void answer(const Sampler *sampler, SampleMode mode, const Row *arguments, Row result[4]) {
    const Echo *echo = (const Echo *)sampler;
    for (int lane = 0; lane < PACKET_LANES; lane++) {
        float told[4] = {8, 4, 2, 3};
        if (mode != SAMPLE_SIZE) {
            told[0] = arguments[SAMPLE_X].f[lane];
            told[1] = arguments[SAMPLE_Y].f[lane];
            told[3] = (float)(10 * mode + echo->digit);
        }
        if (mode == SAMPLE_GRADIENT)
            told[2] = 10 * arguments[SAMPLE_DDX].f[lane] + arguments[SAMPLE_DDY + 1].f[lane];
        else if (mode != SAMPLE_SIZE)
            told[2] = (mode == SAMPLE_IMPLICIT ? 0 : arguments[SAMPLE_EXTRA].f[lane]) +
                      (echo->has_z ? 100 * arguments[SAMPLE_Z].f[lane] : 0);
        for (int c = 0; c < 4; c++) result[c].f[lane] = told[c];
    }
}

#define MODES(X) X(IMPLICIT) X(BIAS) X(LEVEL) X(GRADIENT) X(COMPARE) X(FETCH) X(GATHER) X(SIZE)
#define X(mode)                                                                                                        \
    static void echo_##mode(const Sampler *sampler, const Row *arguments, Row *results, unsigned, unsigned packets) {  \
        for (size_t i = 0; i < packets; i++)                                                                           \
            answer(sampler, SAMPLE_##mode, arguments + i * SAMPLE_ARGUMENT_COUNT, results + 4 * i);                    \
    }
MODES(X)
#undef X

const Sampler *runner_echo_texture(Arena *arena, const TextureSlot *slot) {
    Echo *echo = ARENA_NEW(arena, Echo, 1);
    char last = slot->name[strlen(slot->name) - 1];
#define X(mode) [SAMPLE_##mode] = echo_##mode,
    *echo = (Echo){{{MODES(X)}}, isdigit((unsigned char)last) ? last - '0' : 0, slot->shape != TEXTURE_2D};
#undef X
    return &echo->head;
}
