// The ShaderLab parser. Expected numbers are those of Unity's enumerations.
#include "renderer/base/limits.h"
#include "renderer/compiler/shaderlab/parse.h"
#include "renderer/pipeline/pipeline.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static const char SYNTAX[] = {
#embed "../data/shaderlab/syntax.shader"
    , 0};
static const char FIXED[] = {
#embed "../data/shaderlab/fixed.shader"
    , 0};
static const char SURFACE[] = {
#embed "../data/shaderlab/surface.shader"
    , 0};

static Arena arena = {.limit = 1024 * MEBI};
static ShaderSource source;
static Error error;

static bool parses(const char *text, size_t size) {
    error = (Error){};
    File file = {"test.shader", arena_copy(&arena, text, size), size};
    return shaderlab_parse(&file, (FileFinder){}, &arena, &source, &error);
}

static const ShaderDescription *describe(const char *text) {
    if (!parses(text, strlen(text))) fail_msg("%d: %s", error.place.line, error.message);
    return &source.description;
}

static const SubShader *subshader_of(const char *body) {
    return &describe(arena_format(&arena, "Shader \"S\" { SubShader {\n%s\n} }", body))->subshaders.items[0];
}

static const char *joined(const TextList *texts) {
    const char *text = "";
    for (size_t i = 0; i < texts->count; i++)
        text = arena_format(&arena, "%s%s%s", text, i ? "|" : "", texts->items[i]);
    return text;
}

static void properties(void **) {
    const ShaderPropertyList *list = &describe(SYNTAX)->properties;
    const ShaderProperty *tint = &list->items[0], *size = &list->items[1], *bump = &list->items[7];
    assert_int_equal(list->count, 10);
    assert_string_equal(tint->label, "色");
    assert_memory_equal(tint->value, ((float[]){0.5f, 0.25f, -0.1f, 1}), sizeof tint->value);
    assert_int_equal(tint->flags, PROPERTY_HDR | PROPERTY_GAMMA);
    assert_string_equal(joined(&tint->attributes.items[0].arguments), "Two words (and more) [nested]");
    assert_true(size->type == PROPERTY_RANGE && size->minimum == -1 && size->maximum == 2 && size->value[0] == 1.5f);
    assert_string_equal(joined(&list->items[6].attributes.items[0].arguments), "Off|0|On|1");
    assert_string_equal(bump->texture, "bump");
    assert_int_equal(bump->flags, PROPERTY_NORMAL | PROPERTY_NO_SCALE_OFFSET);
    assert_int_equal(list->items[9].type, PROPERTY_2D_ARRAY);
}

static void drawers(void **) {
    const ShaderProperty *items = describe(SYNTAX)->properties.items;
    assert_string_equal(shaderlab_drawer_keyword(&items[2], -1), "_GLOW_ON");
    assert_null(shaderlab_drawer_keyword(&items[2], 0.0005f));
    assert_string_equal(shaderlab_drawer_keyword(&items[3], 1), "FANCY");
    assert_string_equal(shaderlab_drawer_keyword(&items[4], 0), "_SHINE_OFF");
    assert_string_equal(shaderlab_drawer_keyword(&items[5], 1), "_MODE_SOFT_LIGHT");
    assert_null(shaderlab_drawer_keyword(&items[5], 2));
    assert_null(shaderlab_drawer_keyword(&items[6], 1));
}

static PassRole role_of(const ShaderPass *pass) { return dialect_light_mode(pipeline_dialect("builtin"), pass).role; }

static void state(void **) {
    static const float EXPECTED[STATE_FIELD_COUNT] = {
        [STATE_CULL] = 1,
        [STATE_Z_TEST] = 8,
        [STATE_Z_CLIP] = 1,
        [STATE_OFFSET_FACTOR] = -1,
        [STATE_SOURCE_COLOR] = 5,
        [STATE_SOURCE_ALPHA] = 1,
        [STATE_COLOR_OPERATION] = 2,
        [STATE_ALPHA_OPERATION] = 4,
        [STATE_COLOR_MASK] = 10,
        [STATE_ALPHA_TO_MASK] = 1,
        [STATE_STENCIL_REFERENCE] = 3,
        [STATE_STENCIL_READ_MASK] = 15,
        [STATE_STENCIL_WRITE_MASK] = 255,
        [STATE_FRONT_COMPARE] = 6,
        [STATE_FRONT_PASS] = 6,
        [STATE_FRONT_Z_FAIL] = 5,
        [STATE_BACK_Z_FAIL] = 5,
    };
    const SubShader *subshader = &describe(SYNTAX)->subshaders.items[0];
    const ShaderPass *passes = subshader->passes.items;
    for (size_t i = 0; i < STATE_FIELD_COUNT; i++) assert_float_equal(passes[0].state[i].number, EXPECTED[i], 0);
    assert_string_equal(passes[0].state[STATE_DESTINATION_COLOR].property, "_Destination");
    assert_string_equal(passes[0].state[STATE_BACK_COMPARE].property, "_Compare");
    assert_float_equal(passes[3].state[STATE_CULL].number, 0, 0);
    assert_int_equal(subshader->queue, 2990);
    assert_string_equal(passes[0].name, "FIRST");
    assert_int_equal(role_of(&passes[0]), ROLE_LIT);
    assert_int_equal(role_of(&passes[3]), ROLE_EXTRA_LIGHT);
    assert_true(passes[1].kind == PASS_GRAB && passes[2].kind == PASS_USE);
    assert_string_equal(passes[1].target, "_Behind");
    assert_string_equal(passes[1].light_mode, "");
}

static void pragmas(void **) {
    static const char *const SETS[] = {"|SHARED", "|ONE|TWO", "|LONE",
                                       "POINT|DIRECTIONAL|POINT_COOKIE|DIRECTIONAL_COOKIE"};
    const ShaderPass *pass = &describe(SYNTAX)->subshaders.items[0].passes.items[3];
    const PassProgram *program = &source.programs.items[pass->program];
    assert_int_equal(pass->keyword_sets.count, COUNT_OF(SETS));
    for (size_t i = 0; i < COUNT_OF(SETS); i++) assert_string_equal(joined(&pass->keyword_sets.items[i]), SETS[i]);
    assert_string_equal(program->entries[STAGE_VERTEX].name, "first");
    assert_string_equal(program->entries[STAGE_FRAGMENT].name, "second");
    assert_true(program->bare && program->target == 45 && program->blocks.count == 2);
    assert_string_equal(pass->refusal.feature, "");
    assert_string_equal(shaderlab_pick_keyword(&pass->keyword_sets.items[1], (const char *[]){"X", "TWO"}, 2), "TWO");
    assert_string_equal(shaderlab_pick_keyword(&pass->keyword_sets.items[3], NULL, 0), "POINT");
}

static void surface_passes(void **) {
    static const struct {
        const char *options;
        size_t passes;
        float source, destination, additive_source, z_write, mask;
        bool shadowed;
    } CASES[] = {
        {"Lambert", 2, 1, 0, 1, 1, 15, true},
        {"Lambert alpha", 2, 5, 10, 5, 0, 14, false},
        {"Standard alpha", 2, 1, 10, 1, 0, 14, false},
        {"Standard alpha : fade addshadow", 3, 5, 10, 5, 0, 14, false},
        {"Lambert decal:add", 2, 1, 1, 1, 0, 15, true},
        {"Lambert alphatest:_Cutoff noshadow", 2, 1, 0, 1, 1, 14, false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const SubShader *subshader =
            subshader_of(arena_format(&arena, "CGPROGRAM\n#pragma surface s %s\nENDCG", CASES[i].options));
        const ShaderPass *base = &subshader->passes.items[0], *add = base + 1;
        assert_int_equal(subshader->passes.count, CASES[i].passes);
        assert_float_equal(base->state[STATE_SOURCE_COLOR].number, CASES[i].source, 0);
        assert_float_equal(base->state[STATE_DESTINATION_COLOR].number, CASES[i].destination, 0);
        assert_float_equal(base->state[STATE_Z_WRITE].number, CASES[i].z_write, 0);
        assert_float_equal(base->state[STATE_COLOR_MASK].number, CASES[i].mask, 0);
        assert_int_equal(shaderlab_pass_declares(base, "SHADOWS_SCREEN"), CASES[i].shadowed);
        assert_float_equal(add->state[STATE_SOURCE_COLOR].number, CASES[i].additive_source, 0);
        assert_true(add->state[STATE_DESTINATION_COLOR].number == 1 && add->state[STATE_Z_WRITE].number == 0);
    }
}

static void syntax_errors_have_places(void **) {
    static const struct {
        const char *text, *message;
        int line, column;
    } CASES[] = {
        {"", "expected 'Shader'", 1, 1},
        {"Shader \"é\" { Blend One Two }", "found 'Two'", 1, 24},
        {"Shader \"S\" {\r\n Properties { _A (\"A\", Colour) = 1 } }", "property type", 2, 24},
        {"Shader \"S\" {\r SubShader { Pass {\r  CGPROGRAM } } }", "no ENDCG", 3, 3},
        {"Shader \"S\" { SubShader { Pass { Cul Off } } Fallback \"Diffuse\" }", "found 'Cul'", 1, 33},
        {"// A kernel.\n#pragma kernel Main\nvoid Main() {}", "compute shader", 2, 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_false(parses(CASES[i].text, strlen(CASES[i].text)));
        if (!strstr(error.message, CASES[i].message)) fail_msg("%s", error.message);
        assert_int_equal(error.place.line, CASES[i].line);
        assert_int_equal(error.place.column, CASES[i].column);
    }
}

static void utf_16_is_named(void **) {
    assert_false(parses((const char *)u"\uFEFFShader", 14));
    assert_non_null(strstr(error.message, "UTF-16"));
}

static void nesting_has_a_limit(void **) {
    for (uint64_t depth = limits.nesting; depth <= limits.nesting + 1; depth++) {
        const char *text = "";
        for (uint64_t i = 0; i < depth; i++) text = arena_format(&arena, "Category { %s }", text);
        text = arena_format(&arena, "Shader \"S\" { %s }", text);
        assert_int_equal(parses(text, strlen(text)), depth == limits.nesting);
    }
    assert_non_null(strstr(error.message, "--max-nesting"));
}

static void every_truncation_is_an_error(void **) {
    const char *const TEXTS[] = {SYNTAX, FIXED, SURFACE};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Buffer flat = {};
        shaderlab_write(describe(TEXTS[i]), &flat);
        for (size_t size = 0; size <= flat.size; size++) {
            Reader reader = {flat.bytes, flat.bytes + size};
            assert_int_equal(shaderlab_read(&reader, &arena, &source.description, &(Error){}), size == flat.size);
            arena_destroy(&arena);
        }
        buffer_destroy(&flat);
        for (size_t size = 0; TEXTS[i] + size <= strrchr(TEXTS[i], '}'); size++) {
            assert_false(parses(TEXTS[i], size));
            assert_true(error.kind == ERROR_CONTENT && error.place.line);
            arena_destroy(&arena);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties),
        cmocka_unit_test(drawers),
        cmocka_unit_test(state),
        cmocka_unit_test(pragmas),
        cmocka_unit_test(surface_passes),
        cmocka_unit_test(syntax_errors_have_places),
        cmocka_unit_test(utf_16_is_named),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(every_truncation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
