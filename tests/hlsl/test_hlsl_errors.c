// What the front end refuses, and where it says that the fault is: the cases in errors.txt, and each limit.
#include "renderer/base/limits.h"
#include "tests/hlsl/runner.h"

#include <stdio.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// Lowers `geom` if the text has one, else `frag`.
static Error compile(const char *text) {
    Arena arena = {.limit = 1024 * MEBI};
    Error error = {};
    HlslUnit *unit = runner_parse(&arena, text, strlen(text), &error);
    bool geometry = unit && hlsl_find_function(unit, "geom");
    bool lowered =
        unit && hlsl_lower(unit, geometry ? "geom" : "frag", geometry ? STAGE_GEOMETRY : STAGE_FRAGMENT, &error);
    assert_int_equal(error.kind, lowered ? ERROR_NONE : ERROR_CONTENT);
    arena_destroy(&arena);
    return error;
}

// Each case is its source, then `=> line:column: message` or `=> accepted`, then an empty line.
static void errors_name_their_cause_and_place(void **) {
    Arena arena = {.limit = MEBI};
    const File *file = runner_read(&arena, "errors.txt");
    int cases = 0, wrong = 0;
    for (const char *at = file->bytes, *mark; (mark = strstr(at, "\n=> ")); cases++) {
        const char *source = arena_copy(&arena, at, mark - at);
        const char *want = arena_copy(&arena, mark + 4, strcspn(mark + 4, "\n"));
        at = mark + 4 + strlen(want);
        at += strspn(at, "\n");
        Error error = compile(source);
        const char *got = error.kind
                              ? arena_format(&arena, "%d:%d: %s", error.place.line, error.place.column, error.message)
                              : "accepted";
        if (strcmp(got, want) == 0) continue;
        print_error("%s\nwanted: %s\n   got: %s\n\n", source, want, got);
        wrong++;
    }
    assert_true(cases > 0);
    assert_int_equal(wrong, 0);
    arena_destroy(&arena);
}

static void places_survive_how_files_are_saved(void **) {
    // A byte order mark, CRLF, a lone CR, and a Shift-JIS comment whose last byte is a backslash.
    Error error = compile("\xEF\xBB\xBF// \x95\x5C\r\nfloat a;\r/* \xC3\xA9 */ oops b;\r\n");
    assert_int_equal(error.place.line, 3);
    assert_int_equal(error.place.column, 9);
    assert_string_equal(error.place.text, "/* \xC3\xA9 */ oops b;");
    assert_string_equal(error.place.file, "test.hlsl");
    assert_string_equal(compile("#line 7 \"other.shader\"\noops b;").place.file, "other.shader");
    assert_int_equal(compile("float4\xC2\xA0"
                             "frag() : COLOR {\xE3\x80\x80return 1; }")
                         .kind,
                     ERROR_NONE);
}

// `before`, `open` that many times, `middle`, `close` as often, `after`. In `open`, @ counts down and ` is one less.
typedef struct Pattern {
    const char *before, *open, *middle, *close, *after;
} Pattern;

static Error compile_pattern(Pattern pattern, int count) {
    Buffer text = {};
    buffer_format(&text, "%s", pattern.before);
    for (int i = 0; i < count; i++)
        for (const char *at = pattern.open; *at; at++)
            if (*at == '@' || *at == '`')
                buffer_format(&text, "%d", count - i - (*at == '`'));
            else
                buffer_append(&text, at, 1);
    buffer_format(&text, "%s", pattern.middle);
    for (int i = 0; i < count; i++) buffer_format(&text, "%s", pattern.close);
    buffer_format(&text, "%s", pattern.after);
    Error error = compile(text.bytes);
    buffer_destroy(&text);
    return error;
}

static void check_limit(Pattern pattern, int most, const char *flag) {
    Error under = compile_pattern(pattern, most), over = compile_pattern(pattern, most + 1);
    if (under.kind) fail_msg("%d of \"%s\": %s", most, pattern.open, under.message);
    if (!strstr(over.message, flag)) fail_msg("%d of \"%s\": \"%s\"", most + 1, pattern.open, over.message);
    assert_true(over.place.line > 0);
    assert_non_null(strstr(compile_pattern(pattern, 10 * most).message, flag));
}

#define FRAG "float4 frag(float x : TEXCOORD0) : COLOR { "

static void nesting_is_limited(void **) {
    int most = (int)limits.nesting, flat = 8 * most;
    const char *flag = "--max-nesting";
    check_limit((Pattern){FRAG "return ", "(", "x", ")", "; }"}, most - 2, flag);
    check_limit((Pattern){FRAG "return ", "- ", "x", "", "; }"}, most - 2, flag);
    check_limit((Pattern){FRAG, "{", "", "}", "return x; }"}, most, flag);
    check_limit((Pattern){FRAG, "if (x) ", ";", "", "return x; }"}, most - 1, flag);
    check_limit((Pattern){FRAG "return x", " + x", "", "", "; }"}, flat + 4, flag);
    check_limit((Pattern){FRAG, "if (x == @) x = 0; else ", ";", "", "return x; }"}, flat + 3, flag);
    check_limit((Pattern){"#if ", "(", "1", ")", "\n#endif\n" FRAG "return x; }"}, most, flag);
    check_limit((Pattern){"#define F(a) a\n" FRAG "return ", "F(", "x", ")", "; }"}, most + 1, flag);
    check_limit((Pattern){"float a", "[1]", ";", "", FRAG "return x; }"}, most, flag);
    assert_non_null(strstr(compile("#include \"itself\"").message, flag));
}

static void calls_are_limited(void **) {
    for (int over = 0; over < 2; over++) {
        int depth = (int)limits.nesting - 2 + over;
        Buffer text = {};
        buffer_format(&text, "float f0(float x) { return x; }\n");
        for (int i = 1; i <= depth; i++) buffer_format(&text, "float f%d(float x) { return f%d(x); }\n", i, i - 1);
        buffer_format(&text, FRAG "return f%d(x); }", depth);
        assert_int_equal(strstr(compile(text.bytes).message, "--max-nesting") != NULL, over);
        buffer_destroy(&text);
    }
}

static void sizes_are_limited(void **) {
    Limits defaults = limits;
    static const char PROGRAM[] = FRAG "return x; }";
    limits.source = 1000;
    check_limit((Pattern){PROGRAM, " ", "", "", ""}, 1000 - (int)strlen(PROGRAM), "--max-source");
    limits = defaults;
    limits.macro_tokens = 1000;
    check_limit((Pattern){"#define PAIR ; ;\n", "PAIR ", "", "", PROGRAM}, 500, "--max-macro-tokens");
    limits = defaults;
    limits.instructions = 1000;
    Pattern roots = {FRAG "return ", "float4(sqrt(x.xxxx)) + ", "x", "", "; }"};
    assert_int_equal(compile_pattern(roots, 120).kind, ERROR_NONE);
    assert_non_null(strstr(compile_pattern(roots, 125).message, "--max-instructions"));
    limits = defaults;
}

// Text that doubles at each step is refused by the default limits, even where it would come to nothing.
static void doubling_is_refused(void **) {
    Pattern macros = {"", "#define M@ M` M`\n", "#define M0\nM60\n", "", ""};
    assert_non_null(strstr(compile_pattern(macros, 60).message, "--max-macro-tokens"));
    Buffer text = {};
    buffer_format(&text, "void f0() {}\n");
    for (int i = 1; i <= 60; i++) buffer_format(&text, "void f%d() { f%d(); f%d(); }\n", i, i - 1, i - 1);
    buffer_format(&text, FRAG "f60(); return x; }");
    assert_non_null(strstr(compile(text.bytes).message, "--max-instructions"));
    buffer_destroy(&text);
}

static void running_out_of_memory_is_an_error(void **) {
    static const char TEXT[] =
        "#define TWICE(a) (a + a)\nstruct S { float a[9]; };" FRAG "S s = (S)x; return TWICE(s.a[x]); }";
    bool lowered = false;
    for (size_t limit = 64; !lowered; limit += 64) {
        Arena arena = {.limit = limit};
        Error error = {};
        HlslUnit *unit = runner_parse(&arena, TEXT, strlen(TEXT), &error);
        lowered = unit && hlsl_lower(unit, "frag", STAGE_FRAGMENT, &error);
        assert_true(lowered || strstr(error.message, "too much memory"));
        arena_destroy(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_their_cause_and_place),
        cmocka_unit_test(places_survive_how_files_are_saved),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(calls_are_limited),
        cmocka_unit_test(sizes_are_limited),
        cmocka_unit_test(doubling_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
