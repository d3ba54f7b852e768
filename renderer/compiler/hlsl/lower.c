// The ways into lowering, and the limits on it.
#include "renderer/base/limits.h"
#include "renderer/compiler/hlsl/entry.h"

// Nodes visited and words moved for each instruction allowed. Real shaders take about three.
enum { STEPS_PER_INSTRUCTION = 16 };

void lower_refuse(Lowering *lowering, const char *name, const char *feature) {
    LOWER_FAIL(lowering, "%s: %s are not supported", name, feature);
}

void lower_spend(Lowering *lowering, size_t steps) {
    size_t work = (lowering->steps += steps) / STEPS_PER_INSTRUCTION, size = ir_size(lowering->ir);
    if (size > limits.instructions || work > limits.instructions)
        fail_past_limit(lowering->unit->failure, lowering->position, &limits.instructions, size > work ? size : work,
                        "the program");
}

void lower_descend(Lowering *lowering, Position position) {
    lowering->position = position;
    lower_spend(lowering, 4);
    fail_past_limit(lowering->unit->failure, position, &limits.nesting, ++lowering->depth / TREE_DEPTH_FACTOR,
                    "the inlined program");
}

void lower_ascend(Lowering *lowering) { lowering->depth--; }

static Lowering *create(HlslUnit *unit, Stage stage) {
    Lowering *lowering = ARENA_NEW(unit->arena, Lowering, 1);
    *lowering = (Lowering){.unit = unit, .arena = unit->arena, .ir = ir_create(unit->arena, stage), .stage = stage};
    return lowering;
}

int64_t lower_constant(HlslUnit *unit, const Expression *expression) {
    if (expression->kind == EXPRESSION_LITERAL && expression->type->base == BASE_LITERAL_INT) return expression->bits;
    if (!unit->constants) unit->constants = create(unit, STAGE_VERTEX);
    Lowering *lowering = unit->constants;
    lowering->constants_only = true;
    uint32_t bits;
    if (!ir_is_constant(lowering->ir, value_to_scalar(lowering, lower_value(lowering, expression), BASE_INT), &bits))
        fail_at(unit->failure, expression->position, "this must be a constant");
    return (int32_t)bits;
}

typedef struct LoweringRequest {
    const char *entry;
    Stage stage;
} LoweringRequest;

static void *lower_request(HlslUnit *unit, void *context) {
    const LoweringRequest *request = context;
    Function *entry = entry_find(unit, request->entry, UINT32_MAX);
    Lowering *lowering = create(unit, request->stage);
    lowering->position = entry->position;
    lower_entry(lowering, entry);
    lower_spend(lowering, 0);
    return lowering->ir;
}

IrProgram *hlsl_lower(HlslUnit *unit, const char *entry, Stage stage, Error *error) {
    return unit_attempt(unit, error, lower_request, &(LoweringRequest){entry, stage});
}
