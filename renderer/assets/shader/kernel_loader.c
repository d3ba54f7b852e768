// Loads a kernel. Machine code is writable or executable but never both.
#include "renderer/assets/shader/kernel_loader.h"

#include "renderer/assets/shader/interpreter.h"
#include "renderer/formats/kernel_image.h"
#include "renderer/formats/operations.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_DESCRIPTION_BYTES = 256 << 20 };

typedef struct LoadedKernel {
    Kernel kernel;
    Arena arena;
    KernelHeader header;
    char *code;
} LoadedKernel;

static bool read_description(Reader *reader, LoadedKernel *loaded) {
    KernelHeader *header = &loaded->header;
    if (!interface_read(reader, &loaded->arena, &loaded->kernel.interface)) return false;
    reader_copy(reader, header, sizeof *header);
    loaded->kernel.prepared = reader_array(reader, &loaded->arena, header->prepared_words, sizeof(uint32_t));
    loaded->kernel.steps = reader_array(reader, &loaded->arena, header->step_count, sizeof(PrepareStep));
    if (!loaded->kernel.prepared || !loaded->kernel.steps) return false;

    size_t words = (size_t)loaded->kernel.interface.uniform_words + header->prepared_words;
    for (size_t i = 0; i < header->step_count; i++) {
        const PrepareStep *step = &loaded->kernel.steps[i];
        if (step->operation >= IR_PURE_COUNT || step->result >= words) return false;
        for (int k = 0; k < 3; k++)
            if (step->operands[k] >= words) return false;
    }
    loaded->kernel.uniform_size = words * sizeof(uint32_t);
    loaded->kernel.prepared_words = header->prepared_words;
    loaded->kernel.step_count = header->step_count;
    loaded->kernel.scratch_size = header->scratch_size;
    loaded->kernel.reads_quads = header->reads_quads;
    loaded->kernel.cost = header->cost;
    loaded->kernel.memory_size = loaded->arena.used + header->code_size + (size_t)getpagesize();
    return header->scratch_size <= KERNEL_MAX_SCRATCH &&
           (header->is_interpreted ||
            (header->entry >= IMPORT_COUNT * sizeof(void *) && header->entry < header->code_size));
}

static bool map_code(LoadedKernel *loaded, const void *code) {
    const void *const imports[] = {
#define X(name) (const void *)(name),
        KERNEL_IMPORTS(X)
#undef X
    };
    size_t size = loaded->header.code_size;
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return false;
    loaded->code = pages;
    memcpy(pages, code, size);
    memcpy(pages, imports, sizeof imports);
    __builtin___clear_cache(pages, pages + size);
    loaded->kernel.run = (KernelFunction *)(pages + loaded->header.entry);
    return !mprotect(pages, size, PROT_READ | PROT_EXEC);
}

Kernel *kernel_load(Reader *reader, Error *error) {
    LoadedKernel *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        error_out_of_memory(error);
        return NULL;
    }
    loaded->arena.limit = MAX_DESCRIPTION_BYTES;
    const char *code = read_description(reader, loaded) ? reader_take(reader, loaded->header.code_size, 1) : NULL;
    bool is_machine_code = code && !loaded->header.is_interpreted;
    if (is_machine_code ? map_code(loaded, code)
                        : code && interpreter_load(&(Reader){.at = code, .end = code + loaded->header.code_size},
                                                   &loaded->arena, &loaded->kernel))
        return &loaded->kernel;
    error_set(error, ERROR_INTERNAL,
              is_machine_code ? "cannot map executable memory" : "the compiled shader is damaged");
    kernel_destroy(&loaded->kernel);
    return NULL;
}

void kernel_destroy(Kernel *kernel) {
    LoadedKernel *loaded = (LoadedKernel *)kernel;
    if (!loaded) return;
    if (loaded->code) munmap(loaded->code, loaded->header.code_size);
    arena_destroy(&loaded->arena);
    free(loaded);
}
