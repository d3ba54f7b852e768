// shadercast-codegen: turns one stage's IR into machine code. See protocol.h.
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/compiler/codegen/codegen.h"
#include "renderer/compiler/ir/optimise.h"

static bool answer(SandboxRequest *request, Buffer *reply, Error *error) {
    uint32_t cpu = reader_u32(&request->bytes);
    if (cpu >= CPU_LEVEL_COUNT) return error_set(error, ERROR_INTERNAL, "there is no such CPU level");
    Arena arena = {.limit = limits.child_memory};
    Reader reader = {request->file->bytes, request->file->bytes + request->file->size};
    const IrProgram *program = ir_read(&reader, &arena, error);
    bool compiled = program && codegen_compile(program, cpu, reply, error);
    arena_destroy(&arena);
    return compiled;
}

int main(void) { return sandbox_serve(answer); }
