// Seeded random programs, compiled with the passes on and off, against a plain interpreter of the program as built.
#include "tests/unit/kernel_rig.h"

#include "renderer/assets/shader/kernel_loader.h"
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/maths.h"
#include "renderer/formats/evaluate.h"
#include "renderer/formats/kernel_image.h"

#include <math.h>

enum { INPUTS = 3, UNIFORM_WORDS = 6, OUTPUTS = 4, LANES = 7 * PACKET_LANES, MAX_LENGTH = 7, POOL = 4096 };

static const atomic_int RUNNING;

// Writing programs. All values are floats.

typedef struct Author {
    IrProgram *program;
    uint64_t seed;
    IrValue values[POOL];
    IrVariable variables[POOL];
    IrLabel labels[POOL];
    unsigned value_count, variable_count, label_count;
} Author;

static unsigned roll(Author *author, unsigned bound) { return rig_random(&author->seed, bound); }

static IrValue apply(Author *author, IrPure operation, IrValue a, IrValue b) {
    return ir_apply(author->program, operation, a, b, 0);
}

static IrValue any_value(Author *author) {
    static const float CONSTANTS[] = {0, -0.0F, 1, -1, 2, 0.5F, 3, 0.3F};
    if (!roll(author, 5)) return ir_float(author->program, CONSTANTS[roll(author, COUNT_OF(CONSTANTS))]);
    unsigned recent = roll(author, 2) && author->value_count > 4 ? 4 : author->value_count;
    return author->values[author->value_count - 1 - roll(author, recent)];
}

static IrValue any_index(Author *author) {
    if (roll(author, 4)) return ir_word(author->program, roll(author, MAX_LENGTH));
    return apply(author, IR_FLOAT_TO_INT, any_value(author), 0);
}

static IrValue any_condition(Author *author) {
    IrValue a = any_value(author), condition = apply(author, IR_FEQ + roll(author, 4), a, any_value(author));
    return roll(author, 4) ? condition : apply(author, IR_NOT, condition, 0);
}

// Of a - b, or now and then something that only looks like it.
static IrValue write_sign(Author *author, IrValue a, IrValue b) {
    IrValue below = apply(author, IR_FLT, a, b),
            above = apply(author, IR_FLT, b, roll(author, 4) ? a : any_value(author));
    return apply(author, IR_INT_TO_FLOAT, apply(author, IR_ISUB, below, above), 0);
}

static IrValue write_expression(Author *author) {
    IrProgram *program = author->program;
    IrValue a = any_value(author), b = any_value(author), c = any_value(author);
    IrVariable variable = author->variables[roll(author, author->variable_count)];
    switch (roll(author, 12)) {
    case 0: return ir_apply(program, IR_FMA, a, b, c);
    case 1: return ir_apply(program, IR_SELECT, any_condition(author), a, b);
    case 2: return (roll(author, 2) ? ir_min : ir_max)(program, a, b);
    case 3: return roll(author, 2) ? ir_saturate(program, a) : write_sign(author, a, b);
    case 4: return apply(author, IR_FNEG + roll(author, 7), a, 0);
    case 5: return ir_sin(program, apply(author, IR_FADD, apply(author, IR_FLOOR, a, 0), b));
    case 6: return ir_uniform(program, 0, any_index(author));
    case 7:
    case 8: return ir_get(program, variable, any_index(author));
    default: return apply(author, IR_FADD + roll(author, 4), a, b);
    }
}

static void write_statements(Author *author, unsigned count, unsigned depth);

static void jump_if(Author *author, IrValue condition, IrLabel label) {
    ir_if(author->program, condition);
    ir_jump(author->program, label);
    ir_end_if(author->program);
}

static void write_block(Author *author, unsigned depth) {
    author->labels[author->label_count++] = ir_block(author->program);
    write_statements(author, 6, depth);
    ir_end_block(author->program);
    author->label_count--;
}

// An arm that does much with the loop's values and variables, and then leaves.
static void write_exit(Author *author, unsigned depth) {
    IrProgram *program = author->program;
    IrValue zero = ir_word(program, 0), value = write_expression(author);
    IrVariable local = author->variables[author->variable_count++] = ir_variable(program, 1 + roll(author, 3));
    ir_set(program, local, any_index(author), write_expression(author));
    ir_if(program, any_condition(author));
    if (roll(author, 2)) ir_else(program);
    write_statements(author, roll(author, 6), depth);
    value = ir_sin(program, apply(author, IR_FADD, ir_cos(program, value), ir_get(program, local, zero)));
    ir_set(program, author->variables[roll(author, OUTPUTS)], zero, value);
    ir_jump(program, author->labels[roll(author, author->label_count)]);
    ir_end_if(program);
    author->variable_count--;
}

static void write_loop(Author *author, unsigned depth) {
    IrProgram *program = author->program;
    IrValue zero = ir_word(program, 0), bound = ir_float(program, 1 + roll(author, 4));
    if (roll(author, 2)) bound = ir_min(program, any_value(author), bound);
    IrVariable counter = ir_variable(program, 1);
    IrLabel loop = author->labels[author->label_count++] = ir_loop(program);
    IrValue round = author->values[author->value_count++] = ir_get(program, counter, zero);
    jump_if(author, apply(author, IR_NOT, apply(author, IR_FLT, round, bound), 0), loop);
    if (roll(author, 2)) write_exit(author, depth);
    write_block(author, depth);
    ir_set(program, counter, zero, apply(author, IR_FADD, round, ir_float(program, 1)));
    ir_end_loop(program);
    author->label_count--;
    author->values[author->value_count - 1] = ir_get(program, counter, zero);
}

static void write_statements(Author *author, unsigned count, unsigned depth) {
    IrProgram *program = author->program;
    unsigned values = author->value_count, variables = author->variable_count;
    for (unsigned i = 0; i < count; i++) {
        IrValue value = write_expression(author);
        author->values[author->value_count++] = value;
        IrVariable variable = author->variables[roll(author, author->variable_count)];
        unsigned choice = roll(author, depth ? 14 : 9);
        if (choice < 5) {
            IrValue index = any_index(author);
            ir_set(program, variable, index, apply(author, IR_FADD, value, ir_get(program, variable, index)));
        } else if (choice == 5) {
            author->variables[author->variable_count++] = ir_variable(program, 1 + roll(author, MAX_LENGTH));
        } else if (choice == 6 && author->label_count) {
            IrValue condition = roll(author, 8) ? any_condition(author) : ir_bool(program, true);
            jump_if(author, condition, author->labels[roll(author, author->label_count)]);
        } else if (choice == 9 || choice == 10) {
            ir_if(program, any_condition(author));
            write_statements(author, roll(author, 6), depth - 1);
            ir_else(program);
            write_statements(author, roll(author, 2) * 4, depth - 1);
            ir_end_if(program);
        } else if (choice > 10) {
            (choice == 11 ? write_block : write_loop)(author, depth - 1);
        }
    }
    author->value_count = values;
    author->variable_count = variables;
}

static IrProgram *write_program(Arena *arena, uint64_t seed) {
    Author *author = ARENA_NEW(arena, Author, 1);
    IrProgram *program = author->program = ir_create(arena, seed % 5 ? STAGE_FRAGMENT : STAGE_VERTEX);
    author->seed = seed;
    ir_declare_uniform(program, (Uniform){.name = "u", .elements = UNIFORM_WORDS, .rows = 1, .columns = 1});
    for (unsigned i = 0; i < INPUTS; i++) {
        author->values[author->value_count++] = ir_uniform(program, 0, ir_word(program, i));
        author->values[author->value_count++] = ir_input(program, rig_port(i));
    }
    for (unsigned i = 0; i < OUTPUTS; i++) author->variables[author->variable_count++] = ir_variable(program, 1);
    IrVariable table = author->variables[author->variable_count++] = ir_variable(program, MAX_LENGTH);
    for (unsigned i = 0; i < MAX_LENGTH; i++) ir_set(program, table, ir_word(program, i), ir_float(program, i * 0.7F));
    write_statements(author, 12, 3);
    for (unsigned i = 0; i < OUTPUTS; i++)
        ir_output(program, rig_port(i), ir_get(program, author->variables[i], ir_word(program, 0)));
    return program;
}

// The interpreter

typedef struct Word {
    uint32_t value, contents[MAX_LENGTH];
} Word;

static uint32_t *element(const IrProgram *program, Word *words, const IrValue *operands) {
    return &words[operands[0]]
                .contents[ir_clamp_index(words[operands[1]].value, ir_at(program, operands[0])->immediate)];
}

static void interpret(const IrProgram *program, const IrPlace *places, Word *words, const uint32_t *uniform,
                      const uint32_t *inputs, uint32_t *outputs) {
    for (IrValue at = 1; at < program->code.count; at++) {
        const IrInstruction *leaf = ir_at(program, at);
        if (leaf->operation == IR_CONSTANT) words[at].value = leaf->immediate;
        if (leaf->operation == IR_INPUT) words[at].value = inputs[leaf->immediate * LANES];
        if (leaf->operation == IR_UNIFORM) words[at].value = uniform[leaf->detail];
    }
    for (IrValue at = 1; at < program->code.count; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        const IrValue *operands = instruction->operands;
        uint32_t a = words[operands[0]].value, b = words[operands[1]].value, c = words[operands[2]].value;
        switch (instruction->operation) {
        case IR_UNIFORM_AT: words[at].value = uniform[ir_clamp_index(a, UNIFORM_WORDS)]; break;
        case IR_OUTPUT: outputs[instruction->immediate] = a; break;
        case IR_DECLARE: words[at] = (Word){}; break;
        case IR_GET: words[at].value = *element(program, words, operands); break;
        case IR_SET: *element(program, words, operands) = c; break;
        case IR_IF: at = a ? at : places[at].partner; break;
        case IR_ELSE:
        case IR_END_LOOP: at = places[at].partner; break;
        case IR_JUMP: at = places[instruction->immediate].partner; break;
        default:
            if (ir_is_pure(program, at)) words[at].value = ir_evaluate(instruction->operation, a, b, c);
        }
    }
}

static void check_program(uint64_t seed) {
    // The inputs change slowly, so that lattice reuse both hits and misses.
    uint32_t inputs[INPUTS][LANES], outputs[OUTPUTS][LANES], want[LANES][OUTPUTS], uniform[UNIFORM_WORDS];
    uint64_t state = seed;
    for (size_t i = 0; i < UNIFORM_WORDS; i++) uniform[i] = rig_bits(rig_random(&state, 24) * 0.25F - 2);
    for (size_t lane = 0; lane < LANES; lane++) {
        inputs[0][lane] = rig_bits(lane * 0.02F);
        inputs[1][lane] = rig_bits(3.9F - lane * 0.013F);
        inputs[2][lane] = rig_bits(rig_random(&state, 12) * 0.5F - 2);
    }
    Arena arena = RIG_ARENA;
    IrProgram *program = write_program(&arena, seed);
    const IrPlace *places = ir_find_places(program, &arena);
    Word *words = ARENA_NEW(&arena, Word, program->code.count);
    for (size_t lane = 0; lane < LANES; lane++)
        interpret(program, places, words, uniform, &inputs[0][lane], want[lane]);

    FixedValue known = {.stage = program->interface.stage};
    memcpy(known.words, uniform, sizeof known.words);
    for (int round = 0; round < 3; round++) {
        unsigned passes = round == 1 ? rig_random(&state, IR_PASS_ALL) : IR_PASS_ALL;
        CpuLevel cpu = round && !rig_random(&state, 3) ? rig_random(&state, cpu_level() + 1) : cpu_level();
        IrProgram *optimised = ir_optimise(program, NULL, passes);
        if (round == 2) optimised = ir_specialise(optimised, &known, 1, NULL, passes);
        if (round == 1) optimised->least_packets = seed % 5;
        Kernel *kernel = rig_generate(optimised, &arena, cpu);
        rig_run(kernel, uniform, LANES, *inputs, *outputs, &RUNNING);
        for (size_t i = 0; i < (size_t)LANES * OUTPUTS; i++) {
            uint32_t got = outputs[i % OUTPUTS][i / OUTPUTS], wanted = want[i / OUTPUTS][i % OUTPUTS];
            if (got != wanted && !(isnan(rig_float(got)) && isnan(rig_float(wanted))))
                fail_msg("seed %d, passes %#x, %s: word %zu is %a, not %a", (int)seed, passes, cpu_level_name(cpu), i,
                         rig_float(got), rig_float(wanted));
        }
        kernel_destroy(kernel);
    }
    arena_destroy(&arena);
}

static void random_programs_agree_with_the_interpreter(void **) {
    const char *wanted = getenv("SHADERCAST_TEST_PROGRAMS");
    for (uint64_t seed = 1, last = wanted ? strtoul(wanted, NULL, 10) : 100; seed <= last; seed++) check_program(seed);
}

// if (x > 0) { if (y > 0) { long work on x } output = ddx(x) }, where the first quad's lanes disagree about x > 0.
static void a_derivative_in_a_branch_depends_only_on_its_quad(void **) {
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    IrValue zero = ir_word(program, 0), x = ir_input(program, rig_port(0)), y = ir_input(program, rig_port(1));
    IrVariable inner = ir_variable(program, 1), result = ir_variable(program, 1);
    ir_if(program, ir_apply(program, IR_FLT, zero, x, 0));
    ir_if(program, ir_apply(program, IR_FLT, zero, y, 0));
    ir_set(program, inner, zero, ir_apply(program, IR_FMUL, x, x, 0));
    ir_end_if(program);
    ir_set(program, result, zero, ir_apply(program, IR_DDX, ir_get(program, inner, zero), 0, 0));
    ir_end_if(program);
    ir_output(program, rig_port(0), ir_get(program, result, zero));

    uint32_t inputs[2][2 * PACKET_LANES] = {}, outputs[2 * PACKET_LANES];
    for (int packet = 0; packet < 2; packet++) {
        inputs[0][packet * PACKET_LANES] = rig_bits(2);
        inputs[0][packet * PACKET_LANES + 1] = rig_bits(-3);
        inputs[1][packet * PACKET_LANES + 1] = rig_bits(1);
    }
    // Only in the second packet does another quad really enter the inner branch.
    inputs[0][PACKET_LANES + 8] = inputs[1][PACKET_LANES + 8] = rig_bits(1);
    for (unsigned passes = 0; passes <= IR_PASS_ALL; passes += IR_PASS_ALL) {
        Kernel *kernel = rig_compile(program, &arena, passes, cpu_level());
        rig_run(kernel, NULL, COUNT_OF(outputs), *inputs, outputs, &RUNNING);
        assert_int_equal(outputs[0], rig_bits(9));
        assert_int_equal(outputs[PACKET_LANES], rig_bits(9));
        kernel_destroy(kernel);
    }
    arena_destroy(&arena);
}

static void an_endless_loop_ends_when_told_to_stop(void **) {
    static const atomic_int STOPPED = ERROR_TIMEOUT;
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    ir_loop(program);
    ir_end_loop(program);
    ir_output(program, rig_port(0), ir_float(program, 5));
    uint32_t outputs[PACKET_LANES] = {};
    Kernel *kernel = rig_compile(program, &arena, IR_PASS_ALL, cpu_level());
    rig_run(kernel, NULL, PACKET_LANES, outputs, outputs, &STOPPED);
    assert_int_equal(outputs[0], rig_bits(5));
    kernel_destroy(kernel);
    arena_destroy(&arena);
}

// while (x < 1) x += step; with x never read afterwards.
static bool keeps_unused_loop(float step) {
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    IrValue zero = ir_word(program, 0), one = ir_float(program, 1);
    IrVariable x = ir_variable(program, 1);
    ir_set(program, x, zero, ir_input(program, rig_port(0)));
    IrLabel loop = ir_loop(program);
    jump_if(&(Author){program}, ir_apply(program, IR_FLE, one, ir_get(program, x, zero), 0), loop);
    ir_set(program, x, zero, ir_apply(program, IR_FADD, ir_get(program, x, zero), ir_float(program, step), 0));
    ir_end_loop(program);
    ir_output(program, rig_port(0), one);
    bool reads_x = ir_interface(ir_optimise(program, NULL, IR_PASS_ALL))->inputs.count;
    arena_destroy(&arena);
    return reads_x;
}

static void an_unused_loop_is_dropped_only_if_it_counts(void **) {
    assert_false(keeps_unused_loop(0.25F));
    assert_true(keeps_unused_loop(0));
}

// for (float i = start; i < limit; i += step) x = sqrt(x); and, if it `leaves`, a break once x < 1.
static uint32_t cost_of_loop(float start, float limit, float step, bool leaves) {
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    IrValue zero = ir_word(program, 0);
    IrVariable x = ir_variable(program, 1), i = ir_variable(program, 1);
    ir_set(program, x, zero, ir_input(program, rig_port(0)));
    ir_set(program, i, zero, ir_float(program, start));
    IrLabel loop = ir_loop(program);
    Author author = {program};
    jump_if(&author, ir_apply(program, IR_FLE, ir_float(program, limit), ir_get(program, i, zero), 0), loop);
    if (leaves) jump_if(&author, ir_apply(program, IR_FLT, ir_get(program, x, zero), ir_float(program, 1), 0), loop);
    ir_set(program, x, zero, ir_apply(program, IR_SQRT, ir_get(program, x, zero), 0, 0));
    ir_set(program, i, zero, ir_apply(program, IR_FADD, ir_get(program, i, zero), ir_float(program, step), 0));
    ir_end_loop(program);
    ir_output(program, rig_port(0), ir_get(program, x, zero));
    uint32_t cost = ir_estimate_cost(ir_optimise(program, NULL, IR_PASS_ALL & ~IR_PASS_UNROLL));
    arena_destroy(&arena);
    return cost;
}

static void a_loop_costs_as_many_rounds_as_its_counter_takes(void **) {
    uint32_t hundred = cost_of_loop(0, 100, 1, false);
    assert_in_range(cost_of_loop(0, 400, 1, false), 4 * hundred - 10, 4 * hundred);
    assert_int_equal(cost_of_loop(-20, 30, 0.5F, false), hundred);
    assert_in_range(cost_of_loop(0, 100, 1, true), hundred / 4, hundred / 2);
    assert_in_range(cost_of_loop(0, 100, 0, false), 1, hundred / 10);
}

// while (true) { if (x < 1) { result = sin(sin(sin(x))); break; } x -= 1; }, and perhaps ddx of the result.
static size_t length_of_marching_loop(bool takes_derivative) {
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    IrValue zero = ir_word(program, 0), one = ir_float(program, 1);
    IrVariable x = ir_variable(program, 1), result = ir_variable(program, 1);
    ir_set(program, x, zero, ir_input(program, rig_port(0)));
    IrLabel loop = ir_loop(program);
    IrValue now = ir_get(program, x, zero);
    ir_if(program, ir_apply(program, IR_FLT, now, one, 0));
    ir_set(program, result, zero, ir_sin(program, ir_sin(program, ir_sin(program, now))));
    ir_jump(program, loop);
    ir_end_if(program);
    ir_set(program, x, zero, ir_apply(program, IR_FSUB, now, one, 0));
    ir_end_loop(program);
    IrValue output = ir_get(program, result, zero);
    ir_output(program, rig_port(0), takes_derivative ? ir_apply(program, IR_DDX, output, 0, 0) : output);
    program = ir_optimise(program, NULL, IR_PASS_ALL);
    for (loop = 1; ir_operation(program, loop) != IR_LOOP;) loop++;
    size_t length = ir_find_places(program, &arena)[loop].partner - loop;
    arena_destroy(&arena);
    return length;
}

static void work_on_the_way_out_leaves_its_loop_unless_a_quad_is_read(void **) {
    assert_in_range(length_of_marching_loop(false), 1, 14);
    assert_in_range(length_of_marching_loop(true), 40, 80);
}

// Each of many branches in a loop has costly work on the counter, which would like a table of its own.
static void reuse_never_takes_all_the_scratch_memory(void **) {
    enum { TABLES = 200 };
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    IrValue zero = ir_word(program, 0), x = ir_input(program, rig_port(0));
    IrVariable i = ir_variable(program, 1), sum = ir_variable(program, 1);
    IrLabel loop = ir_loop(program);
    IrValue round = ir_get(program, i, zero);
    jump_if(&(Author){program}, ir_apply(program, IR_FLE, ir_float(program, 50), round, 0), loop);
    for (int table = 0; table < TABLES; table++) {
        IrValue work = ir_apply(program, IR_FADD, round, ir_float(program, table), 0);
        ir_if(program, ir_apply(program, IR_FLT, x, ir_float(program, table), 0));
        for (int k = 0; k < 5; k++) work = ir_apply(program, IR_SQRT, work, 0, 0);
        ir_set(program, sum, zero, ir_apply(program, IR_FADD, ir_get(program, sum, zero), work, 0));
        ir_end_if(program);
    }
    ir_set(program, i, zero, ir_apply(program, IR_FADD, round, ir_float(program, 1), 0));
    ir_end_loop(program);
    ir_output(program, rig_port(0), ir_get(program, sum, zero));
    Kernel *kernel = rig_compile(program, &arena, IR_PASS_ALL, cpu_level());
    assert_in_range(kernel->scratch_size, KERNEL_MAX_SCRATCH / 8, KERNEL_MAX_SCRATCH / 3);
    kernel_destroy(kernel);
    arena_destroy(&arena);
}

// Whatever a damaged program says, it is refused, or its code compiles and stays within its buffers.
static void damaged_programs_are_refused_or_harmless(void **) {
    static const atomic_int STOPPED = ERROR_TIMEOUT;
    static uint32_t inputs[INPUTS][LANES], outputs[OUTPUTS][LANES], uniform[UNIFORM_WORDS];
    unsigned refused = 0;
    uint64_t state = 1;
    enum { ROUNDS = 200 };
    for (unsigned round = 0; round < ROUNDS; round++) {
        Arena arena = RIG_ARENA;
        IrProgram *program = ir_optimise(write_program(&arena, round % 8), NULL, IR_PASS_ALL);
        uint32_t *fields = (uint32_t *)ir_at(program, rig_random(&state, program->code.count));
        unsigned field = rig_random(&state, 5);
        fields[field] = rig_random(&state, field ? program->code.count : IR_OPERATION_COUNT + 1);
        Buffer flat = {}, image = {};
        Error error = {};
        ir_write(program, &flat);
        program = ir_read(&(Reader){flat.bytes, flat.bytes + flat.size}, &arena, &error);
        refused += !program;
        if (program) {
            assert_true(codegen_compile(program, cpu_level(), &image, &error));
            Kernel *kernel = kernel_load(&(Reader){image.bytes, image.bytes + image.size}, &error);
            rig_run(kernel, uniform, LANES, *inputs, *outputs, &STOPPED);
            kernel_destroy(kernel);
        }
        buffer_destroy(&flat);
        buffer_destroy(&image);
        arena_destroy(&arena);
    }
    assert_in_range(refused, ROUNDS / 4, ROUNDS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_agree_with_the_interpreter),
        cmocka_unit_test(a_derivative_in_a_branch_depends_only_on_its_quad),
        cmocka_unit_test(an_endless_loop_ends_when_told_to_stop),
        cmocka_unit_test(an_unused_loop_is_dropped_only_if_it_counts),
        cmocka_unit_test(a_loop_costs_as_many_rounds_as_its_counter_takes),
        cmocka_unit_test(work_on_the_way_out_leaves_its_loop_unless_a_quad_is_read),
        cmocka_unit_test(reuse_never_takes_all_the_scratch_memory),
        cmocka_unit_test(damaged_programs_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
