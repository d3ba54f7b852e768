#include "renderer/compiler/compile.h"

#include "renderer/compiler/fixed_function.h"
#include "renderer/compiler/includes.h"
#include "renderer/compiler/ir/optimise.h"
#include "renderer/compiler/surface/surface.h"
#include "renderer/compiler/text/text.h"

#include <string.h>

typedef struct Compiler {
    const CompileInput *input;
    Arena *arena;
    Error *error;
    Includes includes;
    LIST(SourceText) texts;
    TextList defines;
    NamedFunction entries[STAGE_COUNT];
    uint32_t line; // What is blamed for an error in generated code.
    Preprocessed *preprocessed;
} Compiler;

static const char *const STAGE_MACROS[STAGE_COUNT] = {"SHADER_STAGE_VERTEX", "SHADER_STAGE_HULL", "SHADER_STAGE_DOMAIN",
                                                      "SHADER_STAGE_GEOMETRY", "SHADER_STAGE_FRAGMENT"};

static void define(Compiler *compiler, const char *macro) { *LIST_PUSH(compiler->arena, compiler->defines) = macro; }

// What Unity's editor defines for a desktop player.
static void define_platform(Compiler *compiler) {
    static const char *const PLATFORM[] = {"SHADER_API_D3D11", "SHADER_API_DESKTOP", "UNITY_VERSION=202230"};
    for (size_t i = 0; i < COUNT_OF(PLATFORM); i++) define(compiler, PLATFORM[i]);
    define(compiler, arena_format(compiler->arena, "SHADER_TARGET=%d", compiler->input->program->target));
}

static void add_own_text(Compiler *compiler, FileList files, const char *name) {
    const File *file = file_list_find(files, name);
    *LIST_PUSH(compiler->arena, compiler->texts) = (SourceText){file, 0, file->size};
}

static void add_blocks(Compiler *compiler) {
    const CompileInput *input = compiler->input;
    const File *file = compiler->includes.upgrade ? upgrade_source(compiler->arena, input->file) : input->file;
    for (size_t i = 0; i < input->program->blocks.count; i++) {
        const CodeBlock *block = &input->program->blocks.items[i];
        *LIST_PUSH(compiler->arena, compiler->texts) =
            (SourceText){file, (size_t)(block->text - input->file->bytes), block->size};
    }
}

static HlslUnit *parse(Compiler *compiler, Stage stage) {
    define(compiler, STAGE_MACROS[stage]);
    PreprocessInput input = {compiler->texts.items, compiler->texts.count, compiler->defines.items,
                             compiler->defines.count--, includes_finder(&compiler->includes)};
    compiler->preprocessed = preprocess(compiler->arena, &input, compiler->error);
    HlslUnit *unit =
        compiler->preprocessed ? hlsl_parse(compiler->arena, compiler->preprocessed, compiler->error) : NULL;
    // `if (KEYWORD)` works as well as #if. Those that are on have been replaced by 1.
    const KeywordSetList *sets = &compiler->input->program->keyword_sets;
    for (size_t i = 0; unit && i < sets->count; i++)
        for (size_t k = 0; k < sets->items[i].count; k++) hlsl_assume_false(unit, sets->items[i].items[k]);
    return unit;
}

static void name_generated_entries(Compiler *compiler, const char *const names[STAGE_COUNT]) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        compiler->entries[stage] = (NamedFunction){names[stage], compiler->line};
}

// The author's code is parsed once by itself, to learn what the stages must do for it.
static bool assemble_surface(Compiler *compiler, const SurfaceOptions *options) {
    compiler->line = options->function.line;
    surface_define_options(options, compiler->arena, &compiler->defines);
    add_own_text(compiler, compiler_files, SURFACE_PROLOGUE);
    add_blocks(compiler);
    HlslUnit *unit = parse(compiler, STAGE_FRAGMENT);
    if (!unit || !surface_define_code(options, unit, compiler->arena, &compiler->defines, compiler->error))
        return false;
    add_own_text(compiler, compiler_files, SURFACE_STAGES);
    name_generated_entries(compiler, surface_entries(options));
    return true;
}

static bool assemble(Compiler *compiler) {
    const PassProgram *program = compiler->input->program;
    define_platform(compiler);
    for (size_t i = 0; i < compiler->input->keywords.count; i++) define(compiler, compiler->input->keywords.items[i]);
    if (!program->bare || program->surface.function.name) add_own_text(compiler, compiler_files, "implicit.hlsl");
    if (program->surface.function.name) return assemble_surface(compiler, &program->surface);
    if (program->fixed) {
        fixed_function_define(program->fixed, compiler->arena, &compiler->defines);
        add_own_text(compiler, compiler_files, FIXED_FUNCTION_SOURCE);
        name_generated_entries(
            compiler,
            (const char *[STAGE_COUNT]){
                [STAGE_VERTEX] = FIXED_FUNCTION_VERTEX_ENTRY, [STAGE_FRAGMENT] = FIXED_FUNCTION_FRAGMENT_ENTRY});
        return true;
    }
    add_blocks(compiler);
    const NamedFunction *entries = memcpy(compiler->entries, program->entries, sizeof program->entries);
    if (!entries[STAGE_HULL].name != !entries[STAGE_DOMAIN].name)
        return error_set(compiler->error, ERROR_CONTENT, "tessellation needs both #pragma hull and #pragma domain");
    return (entries[STAGE_VERTEX].name && entries[STAGE_FRAGMENT].name) ||
           error_set(compiler->error, ERROR_CONTENT, "this program needs #pragma vertex and #pragma fragment");
}

static bool depends_on_stage(const Preprocessed *source) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (preprocess_mentions(source, STAGE_MACROS[stage])) return true;
    return false;
}

// Last stage first, so that each knows which of its outputs are read.
static bool compile_stages(Compiler *compiler, IrProgram *stages[STAGE_COUNT]) {
    HlslUnit *unit = NULL;
    const StageInterface *consumer = NULL;
    for (Stage stage = STAGE_COUNT; stage-- > 0;) {
        NamedFunction entry = compiler->entries[stage];
        stages[stage] = NULL;
        if (!entry.name) continue;
        compiler->line = entry.line;
        if ((!unit || depends_on_stage(compiler->preprocessed)) && !(unit = parse(compiler, stage))) return false;
        IrProgram *lowered = hlsl_lower(unit, entry.name, stage, compiler->error);
        if (!lowered) return false;
        stages[stage] = ir_optimise(lowered, consumer, compiler->input->passes);
        consumer = ir_interface(stages[stage]);
    }
    return true;
}

static bool compile_or_escape(Compiler *compiler, jmp_buf *escape, IrProgram *stages[STAGE_COUNT]) {
    if (setjmp(*escape)) return error_out_of_memory(compiler->error);
    return assemble(compiler) && compile_stages(compiler, stages);
}

bool compile_variant(const CompileInput *input, Arena *arena, IrProgram *stages[STAGE_COUNT], Error *error) {
    const PassProgram *program = input->program;
    Compiler compiler = {.input = input,
                         .arena = arena,
                         .error = error,
                         .includes = {arena, input->files, !program->bare},
                         .line = program->line};
    jmp_buf escape, *outer = arena->escape;
    arena->escape = &escape;
    bool compiled = compile_or_escape(&compiler, &escape, stages);
    arena->escape = outer;
    if (compiled) return true;
    if (is_generated_file(error->place.file)) error->place = (SourcePlace){};
    return text_locate(input->file, compiler.line, error);
}
