// The compiler makes each operation's vector code from ir_evaluate, its one definition.
#include "renderer/assets/shader/interpreter.h"
#include "renderer/base/simd/lanes.h"
#include "renderer/formats/evaluate.h"

// Division of whole numbers, for one, has no vector form.
#pragma clang diagnostic ignored "-Wpass-failed"

// One row of a group's first packet, and how far on the next packet's is.
typedef struct Rows {
    Row *first;
    size_t stride;
} Rows;

typedef struct PacketGroup {
    const KernelCall *call;
    Rows areas[AREA_COUNT];
    uint32_t packets;
} PacketGroup;

INLINE Rows rows_at(const PacketGroup *group, RowPlace place) {
    Rows rows = group->areas[place.area];
    rows.first += (size_t)place.row * (place.area == AREA_VALUES ? MOST_SAMPLED_PACKETS : 1);
    return rows;
}

INLINE void evaluate_row(IrPure operation, Row *result, const Row *a, const Row *b, const Row *c) {
    if (operation == IR_DDX || operation == IR_DDY) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats value = row_load(a, part);
            row_store(result, part,
                      operation == IR_DDX
                          ? QUAD_SHUFFLE(value, value, 1, 1, 3, 3) - QUAD_SHUFFLE(value, value, 0, 0, 2, 2)
                          : QUAD_SHUFFLE(value, value, 2, 3, 2, 3) - QUAD_SHUFFLE(value, value, 0, 1, 0, 1));
        }
        return;
    }
#pragma clang loop vectorize(assume_safety) vectorize_width(LANES) interleave_count(PARTS) unroll(disable)
    for (int lane = 0; lane < PACKET_LANES; lane++)
        result->u[lane] = ir_evaluate(operation, a->u[lane], b->u[lane], c->u[lane]);
}

INLINE void evaluate_rows(const PacketGroup *group, const RowStep *step, IrPure operation) {
    Rows result = rows_at(group, step->result), a = rows_at(group, step->operands[0]),
         b = rows_at(group, step->operands[1]), c = rows_at(group, step->operands[2]);
    for (size_t i = 0, count = group->packets; i < count; i++)
        evaluate_row(operation, result.first + i * result.stride, a.first + i * a.stride, b.first + i * b.stride,
                     c.first + i * c.stride);
}

static void look_up(const PacketGroup *group, const RowStep *step) {
    Rows result = rows_at(group, step->result), index = rows_at(group, step->operands[0]);
    for (size_t i = 0; i < group->packets; i++)
        for (int lane = 0; lane < PACKET_LANES; lane++)
            result.first[i * result.stride].u[lane] =
                group->call
                    ->uniforms[step->first + ir_clamp_index(index.first[i * index.stride].u[lane], step->second)];
}

static void sample(const PacketGroup *group, const RowStep *step) {
    const Sampler *sampler = group->call->samplers[step->first];
    sampler->sample[(uint8_t)step->second](sampler, group->areas[AREA_ARGUMENTS].first,
                                           group->areas[AREA_RESULTS].first, step->second >> 8, group->packets);
}

static bool skips(const PacketGroup *group, const RowStep *step) {
    Rows condition = rows_at(group, step->operands[0]);
    Ints others = 0;
    for (size_t i = 0; i < group->packets; i++) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            others |= row_load_ints(&condition.first[i * condition.stride], part) ^ (step->second ? -1 : 0);
    }
    return !lanes_to_bits(others);
}

static void run_group(const InterpretedCode *code, const PacketGroup *group) {
    for (const RowStep *step = code->steps, *end = step + code->head.step_count; step < end; step++) {
        switch (step->operation) {
#define X(name, operands, gives_float)                                                                                 \
    case IR_##name: evaluate_rows(group, step, IR_##name); break;
            IR_PURE_OPERATIONS(X)
#undef X
        case STEP_LOOK_UP: look_up(group, step); break;
        case STEP_SAMPLE: sample(group, step); break;
        default:
            if (skips(group, step)) step = &code->steps[step->first - 1];
        }
    }
}

static void interpret(const KernelCall *call, InterpretedCode *code) {
    Row *uniforms = call->scratch, *values = uniforms + code->head.uniform_rows;
    Row *arguments = values + (size_t)MOST_SAMPLED_PACKETS * code->head.value_rows;
    for (size_t i = 0; !call->resume && i < code->head.uniform_rows; i++) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store_ints(&uniforms[i], part, (int32_t)call->uniforms[code->uniform_words[i]]);
    }
    PacketGroup group = {
        .call = call,
        .areas = {[AREA_UNIFORMS] = {uniforms, 0},
                  [AREA_VALUES] = {values, 1},
                  [AREA_ARGUMENTS] = {arguments, SAMPLE_ARGUMENT_COUNT},
                  [AREA_RESULTS] = {arguments + (size_t)MOST_SAMPLED_PACKETS * SAMPLE_ARGUMENT_COUNT, 4}}};
    for (uint32_t done = 0; done < call->packets && !*call->stop; done += group.packets) {
        group.packets = call->packets - done < MOST_SAMPLED_PACKETS ? call->packets - done : MOST_SAMPLED_PACKETS;
        group.areas[AREA_INPUTS] = (Rows){(Row *)call->inputs + done * code->input_rows, code->input_rows};
        group.areas[AREA_OUTPUTS] = (Rows){call->outputs + done * code->output_rows, code->output_rows};
        run_group(code, &group);
    }
    atomic_fetch_add_explicit(&code->packets_run, call->packets, memory_order_relaxed);
}

KernelFunction *const ROUTINES PER_LEVEL(interpreter) = interpret;
