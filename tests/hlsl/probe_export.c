// probe-export SHADER vertex|fragment: prints one stage of a shader's first pass as self-contained HLSL.
//
// It ends in a fragment function `probe`, which makes the stage's inputs up from the pixel's position and returns one
// of its outputs, a different one every 8 columns. Any compiler can run that with no vertex data.
#include "renderer/base/limits.h"
#include "renderer/compiler/compile.h"
#include "renderer/compiler/hlsl/syntax.h"
#include "renderer/pipeline/pipeline.h"
#include "tests/hlsl/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Arena arena = {.limit = 2048 * MEBI};
static Stage wanted;
static int inputs_made, outputs_shown;

typedef void Visit(const char *path, const HlslField *field);

// Calls `visit` for each scalar, vector or row of a matrix.
static void for_each_row(HlslUnit *unit, const char *path, HlslField field, Visit *visit) {
    HlslFields members;
    int count = field.elements ? field.elements : field.rows > 1 ? field.rows : 0;
    if (count) {
        *(field.elements ? &field.elements : &field.rows) = !field.elements;
        for (int i = 0; i < count; i++) for_each_row(unit, arena_format(&arena, "%s[%d]", path, i), field, visit);
    } else if (field.rows) {
        visit(path, &field);
    } else if (hlsl_find_struct(unit, field.type, &members)) {
        for (size_t i = 0; i < members.count; i++)
            for_each_row(unit, arena_format(&arena, "%s.%s", path, members.items[i].name), members.items[i], visit);
    }
}

static void fill(const char *path, const HlslField *field) {
    printf("%s = probe_input(at, %d).%.*s%s;\n", path, inputs_made++, field->columns, "xyzw",
           field->scalar == SCALAR_FLOAT ? "" : " * 3");
}

static void show(const char *path, const HlslField *field) {
    static const char *const PADDING[] = {"", ", 0, 0, 0", ", 0, 0", ", 0", ""};
    printf("if (column == %d) return float4(%s%s);\n", outputs_shown++, path, PADDING[field->columns]);
}

static void print_probe(HlslUnit *unit, const HlslFunction *entry) {
    HlslFields parameters = entry->parameters;
    printf("float _ProbeNudge;\n"
           "float4 probe_input(float2 at, float k) {\n"
           "float4 start = frac(k * 0.37 + float4(0.11, 0.53, 0.29, 0.71)) * 0.3 + 0.05 + _ProbeNudge;\n"
           "return start + at.x * float4(0.0713, 0.0031, 0.0419, 0.0107) + at.y * float4(0.0043, 0.0697, -0.0211, "
           "0.0313);\n}\n"
           "float4 probe(float4 pixel : SV_Position) : SV_Target {\n"
           "int column = (int)(pixel.x / 8);\nfloat2 at = pixel.xy - float2(column * 8, 0);\n");
    for (size_t i = 0; i < parameters.count; i++) {
        printf("%s argument%zu = (%s)0;\n", parameters.items[i].type, i, parameters.items[i].type);
        if (parameters.items[i].in)
            for_each_row(unit, arena_format(&arena, "argument%zu", i), parameters.items[i], fill);
    }
    if (strcmp(entry->result.type, "void") != 0) printf("%s result = ", entry->result.type);
    printf("%s(", entry->result.name);
    for (size_t i = 0; i < parameters.count; i++) printf("%sargument%zu", i ? ", " : "", i);
    printf(");\n");
    for_each_row(unit, "result", entry->result, show);
    for (size_t i = 0; i < parameters.count; i++)
        if (parameters.items[i].out)
            for_each_row(unit, arena_format(&arena, "argument%zu", i), parameters.items[i], show);
    printf("return 0;\n}\n");
}

IrProgram *__real_hlsl_lower(HlslUnit *unit, const char *entry, Stage stage, Error *error);

IrProgram *__wrap_hlsl_lower(HlslUnit *unit, const char *entry, Stage stage, Error *error) {
    IrProgram *program = __real_hlsl_lower(unit, entry, stage, error);
    if (!program || stage != wanted) return program;
    for (const Token *token = unit->source->tokens.items; token->kind != TOKEN_END; token++)
        printf("%s%c", token->name->text, strchr(";{}", token->name->text[0]) ? '\n' : ' ');
    print_probe(unit, hlsl_find_function(unit, entry));
    exit(0);
}

// Beside the file that asks, or in any folder above it, which finds paths that start at a Unity project.
static const File *find_on_disk(void *, FileReference, const char *path, const char *from, Error *) {
    const File *file = NULL;
    for (const char *slash = from + strlen(from); !file && (slash = memrchr(from, '/', slash - from));)
        file = runner_read(&arena, arena_format(&arena, "%.*s/%s", (int)(slash - from), from, path));
    return file;
}

static const ShaderPass *first_pass(const ShaderDescription *shader, const ShaderDialect *dialect) {
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        const SubShader *subshader = &shader->subshaders.items[i];
        if (dialect_subshader_refusal(dialect, subshader).feature[0]) continue;
        for (size_t k = 0; k < subshader->passes.count; k++) {
            const ShaderPass *pass = &subshader->passes.items[k];
            if (pass->kind == PASS_DRAW && dialect_light_mode(dialect, pass).role != ROLE_NONE &&
                !dialect_pass_refusal(dialect, pass).feature[0])
                return pass;
        }
    }
    return NULL;
}

int main(int count, char **words) {
    const File *file = count == 3 ? runner_read(&arena, words[1]) : NULL;
    if (!file) return fputs("usage: probe-export SHADER vertex|fragment\n", stderr), 2;
    wanted = strcmp(words[2], "vertex") == 0 ? STAGE_VERTEX : STAGE_FRAGMENT;
    Error error = {.message = "it has no pass of its own"};
    ShaderSource source;
    FileFinder finder = {find_on_disk};
    const ShaderDialect *dialect = pipeline_dialect("builtin");
    const ShaderPass *pass =
        shaderlab_parse(file, finder, &arena, &source, &error) ? first_pass(&source.description, dialect) : NULL;
    if (pass) {
        CompileInput input = {file, finder, &source.programs.items[pass->program]};
        for (size_t i = 0; i < pass->keyword_sets.count; i++)
            if (pass->keyword_sets.items[i].items[0][0])
                *LIST_PUSH(&arena, input.keywords) = pass->keyword_sets.items[i].items[0];
        for (size_t i = 0; i < dialect->macro_count; i++) *LIST_PUSH(&arena, input.keywords) = dialect->macros[i];
        const char *macro = dialect_light_mode(dialect, pass).macro;
        if (macro) *LIST_PUSH(&arena, input.keywords) = macro;
        compile_variant(&input, &arena, (IrProgram *[STAGE_COUNT]){}, &error);
    }
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
