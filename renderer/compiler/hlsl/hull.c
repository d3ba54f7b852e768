// A hull stage does a whole patch: it calls the entry point for each control point, then the function for its
// constants.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/entry.h"

#include <string.h>

static void check_attributes(Lowering *lowering, const Function *entry) {
    const EntryAttributes *attributes = &entry->attributes;
    if (!attributes->has_domain || !attributes->control_points || !attributes->patch_function)
        LOWER_FAIL(lowering, "hull function '%s' needs [domain], [outputcontrolpoints] and [patchconstantfunc]",
                   entry->name->text);
    if (!patch_shape_is_valid(attributes->patch))
        LOWER_FAIL(lowering, "the [outputtopology] of '%s' does not suit its [domain]", entry->name->text);
}

static EntryOutputs call_for_outputs(Lowering *lowering, Function *function, Value *result) {
    Call call = entry_arguments(lowering, function);
    lowering->position = function->position;
    *result = call_inline(lowering, function, NULL, &call);
    return entry_outputs(lowering, function, &call, place_of(*result));
}

static void write_control_points(Lowering *lowering, Function *entry) {
    uint32_t count = entry->attributes.control_points;
    Value *points = ARENA_NEW(lowering->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        lowering->control_point = i;
        EntryOutputs outputs = call_for_outputs(lowering, entry, &points[i]);
        signature_write(lowering, &outputs.signature, outputs.parts.items, i);
    }
    if (entry->result->words)
        lowering->output_patch =
            value_assemble(lowering, unit_array(lowering->unit, entry->position, entry->result, count), points, count);
}

static void write_constants(Lowering *lowering, const Function *entry) {
    const Expression *most = entry->attributes.max_factor;
    Function *function = entry_find(lowering->unit, entry->attributes.patch_function, entry->position);
    EntryOutputs outputs = call_for_outputs(lowering, function, &(Value){});
    bool has_factors = false;
    for (size_t i = 0; i < outputs.parts.count; i++) {
        Pin *pin = &outputs.signature.pins.items[i];
        if (!strstr(pin->port.semantic, "TESSFACTOR")) continue;
        has_factors = true;
        pin->port.type = SCALAR_FLOAT;
        // In this order NaN stays, and drops the patch.
        if (most && base_is_float(pin->base))
            outputs.parts.items[i] =
                binary(lowering->ir, IR_FMIN, value_to_scalar(lowering, lower_value(lowering, most), BASE_FLOAT),
                       outputs.parts.items[i]);
    }
    if (!has_factors)
        fail_at(lowering->unit->failure, function->position, "'%s' gives no SV_TessFactor", function->name->text);
    signature_write(lowering, &outputs.signature, outputs.parts.items, PATCH_CONSTANT);
}

void lower_hull(Lowering *lowering, Function *entry) {
    check_attributes(lowering, entry);
    ir_interface(lowering->ir)->patch = entry->attributes.patch;
    variable_prepare_globals(lowering);
    write_control_points(lowering, entry);
    write_constants(lowering, entry);
}
