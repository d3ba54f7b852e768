// Drives LLVM, and writes the kernel's image. The shader-level work was done in our IR, so LLVM only has to turn stack
// variables into SSA, select instructions and allocate registers.
#include "renderer/compiler/codegen/codegen.h"

#include "renderer/compiler/codegen/architecture.h"
#include "renderer/compiler/codegen/generator.h"
#include "renderer/compiler/codegen/link.h"
#include "renderer/formats/kernel_image.h"

#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>

// Well within a worker thread's stack.
static const char MAX_STACK_BYTES[] = "1048576";
enum { ARENA_LIMIT = 1 << 30, ASSUMED_ROUNDS = 8 };

typedef struct Compilation {
    CodeGenerator generator;
    Arena arena;
    LLVMTargetMachineRef machine;
    LLVMMemoryBufferRef object;
    Buffer prepared, steps, code;
    bool overflows_stack;
} Compilation;

static void start_llvm(void) {
    architecture_start_llvm();
    // These passes would undo our placement of work, and scheduling from the top keeps the parts interleaved.
    const char *options[] = {"shadercast", "-disable-lsr", "-disable-machine-licm", "-disable-machine-sink",
                             "-misched-topdown"};
    LLVMParseCommandLineOptions(COUNT_OF(options), options, NULL);
}

// Gives each value before the body its place in the uniform block, and lists the steps that fill those places.
static void plan_preparation(Compilation *compilation) {
    CodeGenerator *generator = &compilation->generator;
    const IrProgram *program = generator->program;
    generator->table_offset = program->interface.uniform_words * WORD_BYTES;
    buffer_append(&compilation->prepared, program->table.items, program->table.count * WORD_BYTES);
    for (IrValue at = 1; at < program->body; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        uint32_t *offset = &generator->generated[at].offset;
        if (instruction->operation == IR_UNIFORM) {
            *offset =
                (program->interface.uniforms.items[instruction->immediate].offset + instruction->detail) * WORD_BYTES;
            continue;
        }
        *offset = generator->table_offset + compilation->prepared.size;
        buffer_put_u32(&compilation->prepared, instruction->immediate);
        if (!ir_is_pure(program, at)) continue;
        PrepareStep step = {instruction->operation, *offset / WORD_BYTES};
        for (int k = 0; k < 3; k++)
            step.operands[k] = generator->generated[instruction->operands[k]].offset / WORD_BYTES;
        buffer_append(&compilation->steps, &step, sizeof step);
    }
}

static uint32_t estimate_cost(const IrProgram *program) {
    uint64_t cost = 0, depth = 0;
    for (IrValue at = program->body; at < program->code.count; at++) {
        depth += (ir_operation(program, at) == IR_LOOP) - (ir_operation(program, at) == IR_END_LOOP);
        cost += ir_cost(program, at) * (1 + depth * depth * ASSUMED_ROUNDS);
    }
    return cost < UINT32_MAX ? cost : UINT32_MAX;
}

static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *compilation) {
    // The one warning that is asked for is about the stack.
    if (LLVMGetDiagInfoSeverity(diagnostic) <= LLVMDSWarning) ((Compilation *)compilation)->overflows_stack = true;
}

static void start_module(Compilation *compilation) {
    CodeGenerator *generator = &compilation->generator;
    LLVMTargetRef target = NULL;
    LLVMGetTargetFromTriple(ARCHITECTURE_TRIPLE, &target, NULL);
    compilation->machine =
        LLVMCreateTargetMachine(target, ARCHITECTURE_TRIPLE, generator->cpu->llvm_cpu, generator->cpu->llvm_features,
                                LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelSmall);
    generator->context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(generator->context, true);
    LLVMContextSetDiagnosticHandler(generator->context, note_diagnostic, compilation);
    generator->module = LLVMModuleCreateWithNameInContext("", generator->context);
    LLVMSetTarget(generator->module, ARCHITECTURE_TRIPLE);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(compilation->machine);
    LLVMSetModuleDataLayout(generator->module, layout);
    LLVMDisposeTargetData(layout);
    generator->builder = LLVMCreateBuilderInContext(generator->context);
    generator->variable_builder = LLVMCreateBuilderInContext(generator->context);
}

static bool emit_object(Compilation *compilation, Error *error) {
    CodeGenerator *generator = &compilation->generator;
    LLVMAddTargetDependentFunctionAttr(generator->function, "warn-stack-size", MAX_STACK_BYTES);
    LLVMAddTargetDependentFunctionAttr(generator->function, "prefer-vector-width", "512");
    // Without a frame pointer LLVM cannot align the stack, and spilled vectors straddle cache lines.
    LLVMAddTargetDependentFunctionAttr(generator->function, "frame-pointer", "all");
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMConsumeError(LLVMRunPasses(generator->module, "mem2reg", compilation->machine, options));
    LLVMDisposePassBuilderOptions(options);
    char *message = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(compilation->machine, generator->module, LLVMObjectFile, &message,
                                            &compilation->object))
        error_set(error, ERROR_INTERNAL, "LLVM could not generate code: %s", message);
    LLVMDisposeMessage(message);
    return compilation->object;
}

static bool compile(Compilation *compilation, Buffer *out, Error *error) {
    CodeGenerator *generator = &compilation->generator;
    const IrProgram *program = generator->program;
    Arena *arena = generator->arena;
    generator->places = ir_find_places(program, arena);
    generator->varying = ir_find_varying(program, generator->places, arena);
    generator->generated = ARENA_NEW(arena, Generated, program->code.count);
    plan_preparation(compilation);
    start_module(compilation);
    generate_function(generator);
    if (generator->scratch_size > KERNEL_MAX_SCRATCH)
        return error_set(error, ERROR_CONTENT, "the shader's arrays need more than the limit of %d MB a thread",
                         KERNEL_MAX_SCRATCH >> 20);
    if (!emit_object(compilation, error)) return false;
    if (compilation->overflows_stack)
        return error_set(error, ERROR_CONTENT, "the shader keeps more than the limit of %s bytes of values at once",
                         MAX_STACK_BYTES);

    KernelHeader header = {.prepared_words = compilation->prepared.size / WORD_BYTES,
                           .step_count = compilation->steps.size / sizeof(PrepareStep),
                           .scratch_size = generator->scratch_size,
                           .cost = estimate_cost(program),
                           .reads_quads = generator->generated[0].reads_quad};
    if (!link_object(LLVMGetBufferStart(compilation->object), arena, &compilation->code, &header.entry))
        return error_set(error, ERROR_INTERNAL, "the generated code could not be linked");
    header.code_size = compilation->code.size;
    interface_write(&program->interface, out);
    buffer_append(out, &header, sizeof header);
    buffer_append(out, compilation->prepared.bytes, compilation->prepared.size);
    buffer_append(out, compilation->steps.bytes, compilation->steps.size);
    buffer_append(out, compilation->code.bytes, compilation->code.size);
    return !(out->failed || compilation->prepared.failed || compilation->steps.failed) || error_out_of_memory(error);
}

static bool compile_within_memory(Compilation *compilation, Buffer *out, Error *error) {
    jmp_buf escape;
    compilation->arena = (Arena){ARENA_LIMIT, &escape};
    if (setjmp(escape)) return error_set(error, ERROR_CONTENT, "the shader is too large to generate code for");
    bool compiled = compile(compilation, out, error);
    compilation->arena.escape = NULL;
    return compiled;
}

bool codegen_compile(const IrProgram *program, CpuLevel cpu, Buffer *out, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_llvm);
    Compilation compilation = {.generator = {.program = program, .arena = &compilation.arena, .cpu = cpu_target(cpu)}};
    bool compiled = compile_within_memory(&compilation, out, error);

    CodeGenerator *generator = &compilation.generator;
    if (compilation.object) LLVMDisposeMemoryBuffer(compilation.object);
    if (compilation.machine) {
        LLVMDisposeBuilder(generator->builder);
        LLVMDisposeBuilder(generator->variable_builder);
        LLVMContextDispose(generator->context);
        LLVMDisposeTargetMachine(compilation.machine);
    }
    buffer_destroy(&compilation.prepared);
    buffer_destroy(&compilation.steps);
    buffer_destroy(&compilation.code);
    arena_destroy(&compilation.arena);
    return compiled;
}
