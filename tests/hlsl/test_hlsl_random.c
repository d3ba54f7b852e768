// A random program must give the same bits whether its arguments are constants, uniforms or inputs, with the IR passes
// on or off, on every CPU level, and whether or not values pass through a sampler that gives back its coordinates.
// `test_hlsl_random FIRST COUNT` tries other seeds.
#include "renderer/base/limits.h"
#include "tests/hlsl/generator.h"
#include "tests/hlsl/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { PACKETS = MOST_SAMPLED_PACKETS + 3 };

static uint32_t first_seed = 1, seed_count = 24, seed;
static uint32_t lively_seeds; // Those whose result differs from lane to lane, without which agreeing is easy.

// Lanes differ, so that branches and loops diverge, but neighbours are close, so that lattice work is reused.
static float argument(uint32_t component, uint32_t lane) {
    uint32_t hash = (seed * 8 + component + 1) * 2654435761U;
    return (float)((int)(hash >> 27) - 12) * 0.25F + (float)(lane * (hash >> 20 & 3) * (seed % 3 ? 13 : 1)) / 128;
}

// The lane whose arguments the constants and uniforms have.
static uint32_t chosen_lane(void) { return seed * 7 % (PACKETS * PACKET_LANES); }

static float input_value(const Port *port, uint32_t lane) {
    return argument(port->component + 4 * (strcmp(port->semantic, "TEXCOORD1") == 0), lane);
}

static float uniform_value(const Uniform *, uint32_t word) { return argument(word, chosen_lane()); }

static void add_entry_points(Buffer *text) {
    buffer_format(text, "static const float4 fixed_values[2] = {");
    for (uint32_t i = 0; i < 8; i++) buffer_format(text, "%.9e, ", argument(i, chosen_lane()));
    buffer_format(text, "};\nfloat4 given[2];\n"
                        "#define ENTRY(name, x, y) float4 name(float4 a : TEXCOORD0, float4 b : TEXCOORD1) : COLOR "
                        "{ return program(x, y); }\n"
                        "ENTRY(varying, a, b) ENTRY(constant, fixed_values[0], fixed_values[1])\n"
                        "ENTRY(per_draw, given[0], given[1]) ENTRY(mixed, a, given[1])\n");
}

static Outputs execute(Arena *arena, HlslUnit *unit, const char *entry, unsigned passes, CpuLevel cpu) {
    Error error = {};
    Outputs outputs = {};
    Stimulus stimulus = {input_value, uniform_value, runner_echo_texture, PACKETS};
    IrProgram *program = hlsl_lower(unit, entry, STAGE_FRAGMENT, &error);
    if (!program || !runner_execute(arena, program, passes, cpu, &stimulus, &outputs, &error))
        fail_msg("seed %u, %s: %s\n%s", seed, entry, error.message, error.place.text);
    return outputs;
}

static bool agree(const Outputs *a, const Outputs *b, bool all_lanes) {
    uint32_t packet = chosen_lane() / PACKET_LANES, lane = chosen_lane() % PACKET_LANES;
    for (uint32_t row = 0; row < 4 * PACKETS; row++)
        if (all_lanes ? !runner_rows_equal(&a->rows[row], &b->rows[row])
                      : row / 4 == packet && a->rows[row].u[lane] != b->rows[row].u[lane])
            return false;
    return true;
}

static HlslUnit *parse(Arena *arena, const char *head, const Buffer *text) {
    Error error = {};
    const char *whole = arena_format(arena, "%s\n%s", head, text->bytes);
    HlslUnit *unit = runner_parse(arena, whole, strlen(whole), &error);
    if (!unit) fail_msg("seed %u: %s\n%s", seed, error.message, error.place.text);
    return unit;
}

static bool check_seed(Arena *arena, const Buffer *text) {
    const struct {
        const char *entry;
        unsigned passes;
        CpuLevel cpu;
    } WAYS[] = {
        {"varying", IR_PASS_ALL, cpu_level()},
        {"varying", seed % (IR_PASS_ALL + 1), cpu_level() ? seed % cpu_level() : CPU_BASELINE},
        {"constant", seed % 2 ? IR_PASS_ALL : 0, cpu_level()},
        {"per_draw", IR_PASS_ALL, cpu_level()},
        {"mixed", IR_PASS_ALL, cpu_level()},
    };
    Outputs plain = execute(arena, parse(arena, "#define ECHO(at) (at)", text), "varying", 0, cpu_level());
    HlslUnit *unit = parse(arena, "sampler2D echo;\n#define ECHO(at) tex2Dlod(echo, float4(at, 0, 0)).xy", text);
    lively_seeds += plain.rows[0].u[0] != plain.rows[0].u[PACKET_LANES - 1];
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        Outputs other = execute(arena, unit, WAYS[i].entry, WAYS[i].passes, WAYS[i].cpu);
        if (agree(&plain, &other, strcmp(WAYS[i].entry, "varying") == 0)) continue;
        print_error("seed %u: %s with passes %#x on %s differs from varying with none\n", seed, WAYS[i].entry,
                    WAYS[i].passes, cpu_level_name(WAYS[i].cpu));
        return false;
    }
    return true;
}

static void every_way_gives_the_same_bits(void **) {
    int failures = 0;
    for (seed = first_seed; seed < first_seed + seed_count; seed++) {
        Arena arena = {.limit = 1024 * MEBI};
        Buffer text = {};
        generate_program(seed, &text);
        add_entry_points(&text);
        bool agreed = check_seed(&arena, &text);
        if (!agreed && seed_count == 1) fputs(text.bytes, stdout);
        failures += !agreed;
        buffer_destroy(&text);
        arena_destroy(&arena);
    }
    assert_int_equal(failures, 0);
    assert_true(lively_seeds >= seed_count * 3 / 4);
}

int main(int count, char **words) {
    if (count == 3) {
        first_seed = strtoul(words[1], NULL, 10);
        seed_count = strtoul(words[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
