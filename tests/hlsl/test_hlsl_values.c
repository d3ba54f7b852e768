// Runs the cases in tests/data/hlsl/values. A case is a function `float4 NAME(float4 v)` whose first line ends in
// `// => x, y, z, w`. It gets v = (1, 2, 3, 4) as a constant, as a uniform and as an input, with and without passes.
#include "renderer/base/limits.h"
#include "tests/hlsl/runner.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Case {
    char name[64];
    float want[4];
} Case;
typedef LIST(Case) CaseList;

static CaseList find_cases(Arena *arena, const File *file) {
    CaseList cases = {};
    for (const char *mark = file->bytes; (mark = strstr(mark + 1, "// =>"));) {
        const char *line = mark;
        while (line > file->bytes && line[-1] != '\n') line--;
        Case *one = LIST_PUSH(arena, cases);
        assert_int_equal(sscanf(line, "float4 %63[^(]", one->name), 1);
        assert_int_equal(sscanf(mark, "// => %f, %f, %f, %f", one->want, one->want + 1, one->want + 2, one->want + 3),
                         4);
    }
    assert_true(cases.count > 0);
    return cases;
}

static float count_input(const Port *port, uint32_t) { return (float)port->component + 1; }
static float count_uniform(const Uniform *, uint32_t word) { return (float)word + 1; }

static int check(Arena *arena, const File *file, CaseList cases, const char *argument, unsigned passes) {
    Buffer text = {};
    buffer_append(&text, file->bytes, file->size);
    buffer_format(&text, "float4 given; void entry(float4 input : POSITION, out float4 got[%zu] : RESULT) {\n",
                  cases.count);
    for (size_t i = 0; i < cases.count; i++)
        buffer_format(&text, "got[%zu] = %s(%s);\n", i, cases.items[i].name, argument);
    buffer_format(&text, "}");

    Error error = {};
    Outputs outputs = {};
    Stimulus stimulus = {count_input, count_uniform, runner_echo_texture, 1};
    HlslUnit *unit = runner_parse(arena, text.bytes, text.size, &error);
    IrProgram *program = unit ? hlsl_lower(unit, "entry", STAGE_VERTEX, &error) : NULL;
    if (!program || !runner_execute(arena, program, passes, cpu_level(), &stimulus, &outputs, &error))
        fail_msg("%s:%d: %s", file->name, error.place.line, error.message);
    buffer_destroy(&text);

    int wrong = 0;
    for (size_t i = 0; i < cases.count; i++)
        for (int c = 0; c < 4; c++) {
            float want = cases.items[i].want[c];
            float got = runner_output(&outputs, arena_format(arena, "RESULT%zu", i), c, 0)->f[0];
            if (got == want || fabsf(got - want) <= 1e-5F * fmaxf(1, fabsf(want))) continue;
            print_error("%s: %s(%s)[%d] is %.9g, not %.9g\n", file->name, cases.items[i].name, argument, c, got, want);
            wrong++;
        }
    return wrong;
}

static void cases_give_their_values(void **) {
    static const char *const ARGUMENTS[] = {"float4(1, 2, 3, 4)", "given", "input"};
    glob_t found;
    assert_int_equal(glob("values/*.hlsl", 0, NULL, &found), 0);
    int wrong = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Arena arena = {.limit = 256 * MEBI};
        const File *file = runner_read(&arena, found.gl_pathv[i]);
        CaseList cases = find_cases(&arena, file);
        for (size_t k = 0; k < COUNT_OF(ARGUMENTS); k++) wrong += check(&arena, file, cases, ARGUMENTS[k], IR_PASS_ALL);
        wrong += check(&arena, file, cases, "input", 0);
        arena_destroy(&arena);
    }
    globfree(&found);
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cases_give_their_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
