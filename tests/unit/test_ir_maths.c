// Each pure operation's machine code against its definition, and each maths function against libm in doubles.
#include "tests/unit/kernel_rig.h"

#include "renderer/compiler/ir/maths.h"
#include "renderer/compiler/ir/program.h"
#include "renderer/formats/evaluate.h"

#include <float.h>
#include <math.h>

static const atomic_int RUNNING;

static const uint32_t AWKWARD[] = {
    0,          1,          2,          7,          31,         33,         0xffffffff, 0xfffffff9,
    0x7fffffff, 0x80000000, 0x3f800000, 0xbf800000, 0x3f000000, 0x40200000, 0xc0600000, 0x3eaaaaab,
    0x7f800000, 0xff800000, 0x7fc00000, 0x4f000000, 0xcf000000, 0x4f800000, 0x4effffff, 0x4f7fffff,
    0x00400000, 0x7f7fffff, 0x4b000001, 0xbeffffff, 0x12345678, 0xdeadbeef, 0x3fc00000, 0xcf000001,
};
enum { KINDS = COUNT_OF(AWKWARD), PAIRS = KINDS * KINDS, BATCH = 24 };

static void check_operations(IrPure first, IrPure last, CpuLevel cpu) {
    static uint32_t inputs[3][PAIRS], outputs[BATCH][PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        inputs[0][i] = AWKWARD[i % KINDS];
        inputs[1][i] = AWKWARD[i / KINDS];
        inputs[2][i] = AWKWARD[(i * 7 + i / KINDS) % KINDS];
    }
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    for (IrPure operation = first; operation < last; operation++) {
        IrValue operands[3] = {};
        for (int k = 0; k < 3 && IR_OPERATIONS[operation].operands[k] == IR_VALUE; k++)
            operands[k] = ir_input(program, rig_port(k));
        ir_output(program, rig_port(operation - first),
                  ir_apply(program, operation, operands[0], operands[1], operands[2]));
    }
    Kernel *kernel = rig_compile(program, &arena, IR_PASS_ALL, cpu);
    rig_run(kernel, NULL, PAIRS, *inputs, *outputs, &RUNNING);
    for (IrPure operation = first; operation < last; operation++)
        for (size_t i = 0; i < PAIRS; i++) {
            uint32_t got = outputs[operation - first][i];
            uint32_t want = ir_evaluate(operation, inputs[0][i], inputs[1][i], inputs[2][i]);
            if (IR_OPERATIONS[operation].traits & IR_FLOAT && isnan(rig_float(want)) && isnan(rig_float(got))) continue;
            if (got != want)
                fail_msg("%s(%#x, %#x, %#x) is %#x on %s, not %#x", IR_OPERATIONS[operation].name, inputs[0][i],
                         inputs[1][i], inputs[2][i], got, cpu_level_name(cpu), want);
        }
    kernel_destroy(kernel);
    arena_destroy(&arena);
}

static void operations_match_their_definition(void **) {
    for (CpuLevel cpu = 0; cpu <= cpu_level(); cpu++) {
        check_operations(0, BATCH, cpu);
        check_operations(BATCH, IR_DDX, cpu);
    }
}

typedef struct Bound {
    const char *name;
    IrValue (*ours)(IrProgram *, IrValue);
    double (*exact)(double);
    float low, high;
    double absolute, relative;
} Bound;

static IrValue our_pow(IrProgram *program, IrValue x) { return ir_pow(program, x, ir_float(program, 2.2F)); }
static double exact_pow(double x) { return pow(x, 2.2F); }
static IrValue our_atan2(IrProgram *program, IrValue y) { return ir_atan2(program, y, ir_float(program, -0.7F)); }
static double exact_atan2(double y) { return atan2(y, -0.7F); }

static const Bound BOUNDS[] = {
    {"sin", ir_sin, sin, -10, 10, 1.5e-7},         {"sin", ir_sin, sin, -5e5F, 5e5F, 2.5e-7},
    {"sin", ir_sin, sin, -0.01F, 0.01F, 0, 1e-7},  {"cos", ir_cos, cos, -10, 10, 1.5e-7},
    {"cos", ir_cos, cos, -5e5F, 5e5F, 2.5e-7},     {"tan", ir_tan, tan, -1.5F, 1.5F, 0, 4e-7},
    {"asin", ir_asin, asin, -1, 1, 3e-7},          {"acos", ir_acos, acos, -1, 1, 5e-7},
    {"atan", ir_atan, atan, -30, 30, 3e-7},        {"atan2", our_atan2, exact_atan2, -5, 5, 5e-7},
    {"exp2", ir_exp2, exp2, -125, 127, 0, 2.5e-7}, {"log2", ir_log2, log2, 1e-6F, 4, 0, 4e-7},
    {"log2", ir_log2, log2, 4, 1e37F, 0, 1.5e-7},  {"pow", our_pow, exact_pow, 1e-3F, 100, 0, 2e-6},
};

static void functions_keep_their_error_bounds(void **) {
    enum { POINTS = 1 << 16 };
    static uint32_t inputs[POINTS], outputs[POINTS];
    for (const Bound *bound = BOUNDS; bound < BOUNDS + COUNT_OF(BOUNDS); bound++) {
        for (size_t i = 0; i < POINTS; i++)
            inputs[i] = rig_bits(bound->low + ((double)bound->high - bound->low) * i / (POINTS - 1));
        Arena arena = RIG_ARENA;
        IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
        ir_output(program, rig_port(0), bound->ours(program, ir_input(program, rig_port(0))));
        Kernel *kernel = rig_compile(program, &arena, IR_PASS_ALL, cpu_level());
        rig_run(kernel, NULL, POINTS, inputs, outputs, &RUNNING);
        for (size_t i = 0; i < POINTS; i++) {
            double x = rig_float(inputs[i]), want = bound->exact(x), off = fabs(rig_float(outputs[i]) - want);
            if (!(off <= bound->absolute + bound->relative * fabs(want)))
                fail_msg("%s(%.9g) is off by %g", bound->name, x, off);
        }
        kernel_destroy(kernel);
        arena_destroy(&arena);
    }
}

static void assert_gives(IrProgram *program, IrValue value, float want) {
    uint32_t bits = 0;
    assert_true(ir_is_constant(program, value, &bits));
    if (isnan(want) ? !isnan(rig_float(bits)) : rig_float(bits) != want)
        fail_msg("%a is not %a", rig_float(bits), want);
}

static void special_values_are_exact(void **) {
    static const struct {
        IrValue (*function)(IrProgram *, IrValue);
        float x, want;
    } CASES[] = {
        {ir_sin, 0, 0},
        {ir_sin, (float)M_PI_2, 1},
        {ir_sin, INFINITY, NAN},
        {ir_cos, 0, 1},
        {ir_cos, (float)M_PI, -1},
        {ir_acos, 1, 0},
        {ir_acos, 1.01F, NAN},
        {ir_asin, 0, 0},
        {ir_atan, 0, 0},
        {ir_atan, NAN, NAN},
        {ir_exp2, 0, 1},
        {ir_exp2, 10, 1024},
        {ir_exp2, -INFINITY, 0},
        {ir_exp2, 200, INFINITY},
        {ir_exp2, NAN, NAN},
        {ir_log2, 1, 0},
        {ir_log2, 0.125F, -3},
        {ir_log2, 0, -INFINITY},
        {ir_log2, -1, NAN},
        {ir_log2, INFINITY, INFINITY},
        {ir_log2, NAN, NAN},
        {our_pow, 0, 0},
        {our_pow, 1, 1},
        {our_pow, -1, NAN},
        {ir_saturate, NAN, 0},
        {ir_saturate, INFINITY, 1},
    };
    Arena arena = RIG_ARENA;
    IrProgram *program = ir_create(&arena, STAGE_FRAGMENT);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_gives(program, CASES[i].function(program, ir_float(program, CASES[i].x)), CASES[i].want);
    IrValue nan = ir_float(program, NAN), two = ir_float(program, 2), zero = ir_float(program, 0);
    assert_gives(program, ir_min(program, nan, two), 2);
    assert_gives(program, ir_max(program, two, nan), 2);
    assert_gives(program, ir_atan2(program, zero, zero), 0);
    assert_gives(program, ir_atan2(program, nan, two), NAN);
    assert_gives(program, ir_atan2(program, two, nan), NAN);
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_match_their_definition),
        cmocka_unit_test(functions_keep_their_error_bounds),
        cmocka_unit_test(special_values_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
