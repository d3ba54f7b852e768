// Drives LLVM, and writes the kernel's image. The shader-level work was done in our IR, so LLVM only has to turn stack
// variables into SSA, select instructions and allocate registers.
#include "renderer/compiler/codegen/codegen.h"

#include "renderer/compiler/codegen/architecture.h"
#include "renderer/compiler/codegen/generator.h"
#include "renderer/compiler/codegen/link.h"
#include "renderer/compiler/ir/image.h"

#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>

// Well within a worker thread's stack.
static const char MAX_STACK_BYTES[] = "1048576";
enum { ARENA_LIMIT = 1 << 30 };

typedef struct Compilation {
    CodeGenerator generator;
    Arena arena;
    LLVMTargetMachineRef machine;
    LLVMMemoryBufferRef object;
    Buffer code;
    bool overflows_stack;
} Compilation;

static void start_llvm(void) {
    architecture_start_llvm();
    // These passes would undo our placement of work, and scheduling from the top keeps the parts interleaved.
    const char *options[] = {"shadercast", "-disable-lsr", "-disable-machine-licm", "-disable-machine-sink",
                             "-misched-topdown"};
    LLVMParseCommandLineOptions(COUNT_OF(options), options, NULL);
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
    Preparation preparation = ir_prepare(program, arena);
    generator->table_offset = preparation.table_word * WORD_BYTES;
    for (IrValue at = 1; at < program->body; at++) generator->generated[at].offset = preparation.words[at] * WORD_BYTES;
    start_module(compilation);
    generate_function(generator);
    if (generator->scratch_size > KERNEL_MAX_SCRATCH)
        return error_set(error, ERROR_CONTENT, "the shader's arrays need more than the limit of %d MB a thread",
                         KERNEL_MAX_SCRATCH >> 20);
    if (!emit_object(compilation, error)) return false;
    if (compilation->overflows_stack)
        return error_set(error, ERROR_CONTENT, "the shader keeps more than the limit of %s bytes of values at once",
                         MAX_STACK_BYTES);

    KernelHeader header = {.scratch_size = generator->scratch_size};
    if (!link_object(LLVMGetBufferStart(compilation->object), arena, &compilation->code, &header.entry))
        return error_set(error, ERROR_INTERNAL, "the generated code could not be linked");
    ir_write_image(program, &preparation, header, &compilation->code, out);
    return !out->failed || error_out_of_memory(error);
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
    buffer_destroy(&compilation.code);
    arena_destroy(&compilation.arena);
    return compiled;
}
