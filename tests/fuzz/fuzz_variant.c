// A whole shader, through the surface-shader generator and our includes, to IR that reads back.
// The bytes of that IR are then damaged, for the reader that the code generator depends on, and so are those of the
// interpreter's steps.
#include "renderer/assets/shader/kernel_loader.h"
#include "renderer/base/limits.h"
#include "renderer/compiler/compile.h"
#include "renderer/compiler/includes.h"
#include "renderer/compiler/ir/image.h"
#include "renderer/compiler/ir/optimise.h"
#include "renderer/formats/optional_passes.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void load_steps(const IrProgram *program, Arena *arena) {
    Buffer image = {};
    ir_write_row_steps(program, arena, &image);
    for (int is_damaged = 0; image.size && is_damaged < 2; is_damaged++) {
        Kernel *kernel = kernel_load(&(Reader){.at = image.bytes, .end = image.bytes + image.size}, &(Error){});
        if (!kernel && !is_damaged) abort();
        kernel_destroy(kernel);
        fuzz_damage(&image);
    }
    buffer_destroy(&image);
}

static void read_back(const IrProgram *program, Arena *arena) {
    Buffer flat = {};
    Error error = {};
    ir_write(program, &flat);
    Reader whole = {.at = flat.bytes, .end = flat.bytes + flat.size}, damaged = whole;
    if (!ir_read(&whole, arena, &error) && error.kind != ERROR_BUSY) abort();
    fuzz_damage(&flat);
    ir_read(&damaged, arena, &error);
    buffer_destroy(&flat);
    load_steps(program, arena);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    limits.macro_tokens = 500000;
    limits.instructions = 50000;
    Arena arena = {.limit = 1024 * MEBI};
    File file = {.name = "fuzz.shader", .bytes = arena_copy(&arena, bytes, size), .size = size};
    ShaderSource source;
    Includes includes = {.arena = &arena};
    Error error = {};
    bool compiled = false;
    if (shaderlab_parse(&file, includes_finder(&includes), &arena, &source, &error) && source.programs.count) {
        CompileInput input = {
            .file = &file, .program = &source.programs.items[size % source.programs.count], .passes = IR_PASS_ALL};
        IrProgram *stages[STAGE_COUNT];
        compiled = compile_variant(&input, &arena, stages, &error);
        if (!compiled && !*error.message) abort();
        for (Stage stage = 0; compiled && stage < STAGE_COUNT; stage++)
            if (stages[stage]) read_back(stages[stage], &arena);
    }
    arena_destroy(&arena);
    return compiled;
}
