// How entry points meet the pipeline: ports, uniforms, discards and streams. And what a unit tells about itself.
#include "renderer/base/limits.h"
#include "tests/hlsl/runner.h"

#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Arena arena = {.limit = 256 * MEBI};

static HlslUnit *parse(const char *path) {
    const File *file = runner_read(&arena, path);
    Error error = {};
    HlslUnit *unit = runner_parse(&arena, file->bytes, file->size, &error);
    if (!unit) fail_msg("%s:%d: %s", path, error.place.line, error.message);
    return unit;
}

static IrProgram *lower(const char *path, const char *entry, Stage stage) {
    Error error = {};
    IrProgram *program = hlsl_lower(parse(path), entry, stage, &error);
    if (!program) fail_msg("%s:%d: %s", path, error.place.line, error.message);
    return program;
}

// Each semantic once, with its number of components, and a letter for what is not a smooth float.
static const char *summary(const Port *ports, size_t count) {
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        const Port *port = &ports[i];
        if (port->component) continue;
        int components = 0;
        for (size_t k = 0; k < count; k++) components += strcmp(ports[k].semantic, port->semantic) == 0;
        text = arena_format(&arena, "%s%s%s:%d%.*s%.*s%s", text, *text ? " " : "", port->semantic, components,
                            port->type != SCALAR_FLOAT, &" iub"[port->type], port -> interpolation != 0,
                            &" LF"[port->interpolation], port -> centroid ? "C" : "");
    }
    return text;
}

static void check_ports(const char *entry, Stage stage, const char *inputs, const char *outputs) {
    const StageInterface *interface = ir_interface(lower("programs/semantics.hlsl", entry, stage));
    assert_string_equal(summary(interface->inputs.items, interface->inputs.count), inputs);
    assert_string_equal(summary(interface->outputs.items, interface->outputs.count), outputs);
}

static void semantics_get_one_spelling(void **) {
    check_ports("vert", STAGE_VERTEX, "POSITION0:4 TEXCOORD0:2 BLENDINDICES0:1 SV_VERTEXID:1u",
                "SV_POSITION:4 TEXCOORD1:3 TEXCOORD2:3 TEXCOORD3:1 TEXCOORD4:1 MINE0:1i COLOR1:4 COLOR0:2");
    check_ports(
        "frag", STAGE_FRAGMENT,
        "SV_POSITION:4 TEXCOORD1:3 TEXCOORD2:3 TEXCOORD3:1L TEXCOORD4:1L MINE0:1iF COLOR1:4C SV_ISFRONTFACE:1bF",
        "SV_TARGET0:4 SV_DEPTH:1");
    check_ports("both_positions", STAGE_VERTEX, "POSITION0:4", "SV_POSITION:4 POSITION0:3");
    check_ports("old_names", STAGE_FRAGMENT, "SV_POSITION:2", "SV_TARGET0:4 SV_DEPTH:1");
}

static float lane_number(const Port *port, uint32_t lane) { return (float)(lane + 100 * port->vertex); }
static float word_number(const Uniform *, uint32_t word) { return (float)word + 1; }

static Outputs execute(const char *path, const char *entry, Stage stage) {
    Outputs outputs;
    Error error = {};
    Stimulus stimulus = {lane_number, word_number, runner_echo_texture, 1};
    if (!runner_execute(&arena, lower(path, entry, stage), IR_PASS_ALL, cpu_level(), &stimulus, &outputs, &error))
        fail_msg("%s", error.message);
    return outputs;
}

static float colour(const Outputs *outputs, int component, int lane) {
    return runner_output(outputs, "SV_TARGET0", component, 0)->f[lane];
}

static void fragments_have_faces_derivatives_and_uniform_parameters(void **) {
    Outputs outputs = execute("programs/fragments.hlsl", "face", STAGE_FRAGMENT);
    assert_true(colour(&outputs, 0, 0) == -1 && colour(&outputs, 0, 1) == 1);
    assert_true(colour(&outputs, 1, 0) == 0 && colour(&outputs, 3, 0) == 1);
    outputs = execute("programs/fragments.hlsl", "slopes", STAGE_FRAGMENT);
    // x * x over the quad 4, 5, 6, 7, seen from its first pixel.
    assert_true(colour(&outputs, 0, 4) == 9 && colour(&outputs, 1, 4) == 20 && colour(&outputs, 2, 4) == 29);
    outputs = execute("programs/fragments.hlsl", "parameters", STAGE_FRAGMENT);
    assert_true(colour(&outputs, 0, 3) == 3 && colour(&outputs, 1, 3) == 6 && colour(&outputs, 3, 3) == 7);
}

static void discard_marks_pixels_and_ends_loops(void **) {
    Outputs outputs = execute("programs/fragments.hlsl", "frag", STAGE_FRAGMENT);
    for (int lane = 0; lane < PACKET_LANES; lane++) {
        bool discarded = lane < 2 || lane == 5 || lane % 4 == 3;
        assert_int_equal(runner_output(&outputs, "SV_DISCARD", 0, 0)->i[lane], -discarded);
        if (!discarded) assert_true(colour(&outputs, 0, lane) == (float)lane);
    }
}

static void streams_emit_strips_up_to_their_count(void **) {
    const StageInterface *interface = ir_interface(lower("programs/geometry.hlsl", "geom", STAGE_GEOMETRY));
    assert_memory_equal(&interface->geometry, ((uint32_t[]){3, 2, 5, 2}), sizeof interface->geometry);
    Outputs outputs = execute("programs/geometry.hlsl", "geom", STAGE_GEOMETRY);
    for (int lane = 0; lane < 8; lane++)
        for (int vertex = 0; vertex < 5; vertex++) {
            int mark = vertex >= lane ? 0 : vertex % 2 ? 1 : 2;
            assert_int_equal(runner_output(&outputs, "SV_EMITTED", 0, vertex)->i[lane], mark);
            if (mark)
                assert_true(runner_output(&outputs, "SV_POSITION", 1, vertex)->f[lane] ==
                            (float)(lane + vertex % 3 * 100));
        }
}

static void units_describe_themselves(void **) {
    HlslUnit *unit = parse("programs/surface.hlsl");
    HlslFields members;
    assert_false(hlsl_find_struct(unit, "_Tint", &members));
    assert_true(hlsl_find_struct(unit, "Input", &members) && members.count == 3);
    assert_string_equal(members.items[1].type, "half4");
    assert_string_equal(members.items[1].semantic, "COLOR");
    assert_true(members.items[2].elements == 2 && members.items[2].rows == 3);
    assert_true(hlsl_has_global(unit, "_Tint") && !hlsl_has_global(unit, "surf"));

    const HlslFunction *surf = hlsl_find_function(unit, "surf");
    assert_true(surf->parameters.count == 2 && surf->parameters.items[1].out && !surf->next);
    assert_int_equal(hlsl_member_use(unit, surf, 1, "Normal"), HLSL_WRITTEN);
    assert_int_equal(hlsl_member_use(unit, surf, 1, "Albedo"), HLSL_READ | HLSL_WRITTEN);
    assert_int_equal(hlsl_member_use(unit, surf, 1, "Gloss"), HLSL_WRITTEN);
    assert_int_equal(hlsl_member_use(unit, surf, 1, "Alpha"), 0);
    assert_int_equal(hlsl_member_use(unit, surf, 0, "uv"), HLSL_READ);
}

static void keywords_that_are_off_can_be_tested(void **) {
    static const char TEXT[] = "float4 frag() : COLOR { if (_GLOW) return missing; return 1; }";
    HlslUnit *unit = runner_parse(&arena, TEXT, strlen(TEXT), &(Error){});
    assert_null(hlsl_lower(unit, "frag", STAGE_FRAGMENT, &(Error){}));
    hlsl_assume_false(unit, "_GLOW");
    assert_non_null(hlsl_lower(unit, "frag", STAGE_FRAGMENT, &(Error){}));
}

static void preprocessing_reports_pragmas_and_mentions(void **) {
    static const char TEXT[] = "#pragma  surface surf/**/alpha:fade // why\n#if GIVEN == 2\n#pragma b \\\n c\n"
                               "#else\n#pragma d\nHIDDEN\n#endif\n";
    File file = {"a", TEXT, strlen(TEXT)};
    PreprocessInput input = {&(SourceText){&file, 0, file.size}, 1, (const char *[]){"GIVEN=2", "SPARE"}, 2};
    Error error = {};
    const Preprocessed *source = preprocess(&arena, &input, &error);
    assert_int_equal(source->pragmas.count, 2);
    assert_string_equal(source->pragmas.items[0].text, "surface surf alpha:fade");
    assert_string_equal(source->pragmas.items[1].text, "b c");
    preprocess_locate(source, source->pragmas.items[1].position, &error);
    assert_int_equal(error.place.line, 3);
    assert_true(preprocess_mentions(source, "GIVEN") && preprocess_defines(source, "SPARE"));
    assert_false(preprocess_mentions(source, "SPARE") || preprocess_mentions(source, "HIDDEN"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(semantics_get_one_spelling),
        cmocka_unit_test(fragments_have_faces_derivatives_and_uniform_parameters),
        cmocka_unit_test(discard_marks_pixels_and_ends_loops),
        cmocka_unit_test(streams_emit_strips_up_to_their_count),
        cmocka_unit_test(units_describe_themselves),
        cmocka_unit_test(keywords_that_are_off_can_be_tested),
        cmocka_unit_test(preprocessing_reports_pragmas_and_mentions),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_destroy(&arena);
    return failed;
}
