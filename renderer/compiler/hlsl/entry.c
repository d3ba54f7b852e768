// Calls the entry point with the stage's inputs, and writes what it gives to the stage's outputs.
#include "renderer/compiler/hlsl/entry.h"

#include <string.h>

static bool is_uniform(const Variable *parameter) {
    return parameter->uniform_parameter || type_is_object(parameter->type);
}

// An array of vertices or of control points.
static bool is_primitive(const Lowering *lowering, const Variable *parameter) {
    if (lowering->stage == STAGE_HULL || lowering->stage == STAGE_DOMAIN) return parameter->type->patch;
    return lowering->stage == STAGE_GEOMETRY && parameter->type->kind == TYPE_ARRAY && !is_uniform(parameter);
}

static const Type *vertex_type(const Lowering *lowering, const Variable *parameter) {
    return is_primitive(lowering, parameter) ? parameter->type->element : parameter->type;
}

static void declare_primitive(Lowering *lowering, const Variable *parameter) {
    uint32_t vertices = parameter->type->length;
    if (lowering->stage == STAGE_HULL && vertices > 3)
        lower_refuse(lowering, parameter->name->text, "meshes of quads, and other patches of over three vertices");
    if (lowering->stage != STAGE_GEOMETRY) return;
    if (vertices > 3) lower_refuse(lowering, parameter->name->text, "primitives with adjacency");
    if (parameter->primitive && parameter->primitive != vertices)
        LOWER_FAIL(lowering, "'%s' must have %d elements", parameter->name->text, parameter->primitive);
    ir_interface(lowering->ir)->geometry.input_vertices = vertices;
}

static Value read_parameter(Lowering *lowering, const Variable *parameter, const Signature *inputs, size_t first) {
    if (lowering->stage == STAGE_HULL && parameter->type->patch == PATCH_OUTPUT && lowering->output_patch.type)
        return value_convert(lowering, lowering->output_patch, parameter->type);
    bool primitive = is_primitive(lowering, parameter);
    if (primitive) declare_primitive(lowering, parameter);
    Value value = value_new(lowering, parameter->type);
    uint32_t words = vertex_type(lowering, parameter)->words;
    for (uint32_t i = 0; i < parameter->type->words; i++) {
        Pin pin = inputs->pins.items[first + i % words];
        pin.port.vertex = lowering->stage == STAGE_DOMAIN && !primitive ? PATCH_CONSTANT : i / words;
        value.parts[i] = signature_read(lowering, &pin);
    }
    return value;
}

static Place uniform_argument(Lowering *lowering, const Function *entry, const Variable *parameter) {
    const Type *type = parameter->type;
    if (type->kind == TYPE_REFUSED) lower_refuse(lowering, type->name, type->feature);
    if (type->kind == TYPE_STREAM) stream_open(lowering, entry, type);
    return place_uniform(lowering, parameter->name->text, type);
}

Call entry_arguments(Lowering *lowering, const Function *entry) {
    VariableList parameters = entry->parameters;
    Signature inputs = {};
    for (size_t i = 0; i < parameters.count; i++) {
        const Variable *parameter = parameters.items[i];
        lowering->position = parameter->position;
        if (type_is_unsized(parameter->type)) LOWER_FAIL(lowering, "array '%s' needs a length", parameter->name->text);
        if (parameter->in && !is_uniform(parameter))
            signature_add(lowering, &inputs, parameter->name, vertex_type(lowering, parameter), parameter->linkage);
    }
    signature_settle(lowering, &inputs);

    Call call = {entry->name->text, NULL, ARENA_NEW(lowering->arena, Argument, parameters.count), parameters.count};
    for (size_t i = 0, first = 0; i < parameters.count; i++) {
        const Variable *parameter = parameters.items[i];
        Place *place = &call.arguments[i].place;
        lowering->position = parameter->position;
        if (is_uniform(parameter)) {
            *place = uniform_argument(lowering, entry, parameter);
            continue;
        }
        if (parameter->out) *place = place_variable(lowering, parameter->type);
        if (!parameter->in) continue;
        Value value = read_parameter(lowering, parameter, &inputs, first);
        first += vertex_type(lowering, parameter)->words;
        if (parameter->out)
            place_store(lowering, *place, value);
        else
            *place = place_of(value);
    }
    return call;
}

static void add_output(Lowering *lowering, EntryOutputs *outputs, const Name *name, Place place, Linkage linkage) {
    signature_add(lowering, &outputs->signature, name, place.type, linkage);
    Value value = place_load(lowering, place);
    for (uint32_t i = 0; i < place.type->words; i++) *LIST_PUSH(lowering->arena, outputs->parts) = value.parts[i];
}

EntryOutputs entry_outputs(Lowering *lowering, const Function *entry, const Call *call, Place result) {
    EntryOutputs outputs = {.signature.is_output = true};
    // A result with no semantic can only be meant as the colour or the position.
    const char *implied = lowering->stage == STAGE_FRAGMENT ? "SV_Target" : "SV_Position";
    const Name *name = names_intern(lowering->unit->source->names, implied, strlen(implied));
    add_output(lowering, &outputs, name, result, entry->linkage);
    for (size_t i = 0; i < call->count; i++) {
        const Variable *parameter = entry->parameters.items[i];
        if (parameter->out && !is_uniform(parameter))
            add_output(lowering, &outputs, parameter->name, call->arguments[i].place, parameter->linkage);
    }
    signature_settle(lowering, &outputs.signature);
    return outputs;
}

static void write_outputs(Lowering *lowering, const Function *entry, const Call *call, Place result) {
    EntryOutputs outputs = entry_outputs(lowering, entry, call, result);
    signature_write(lowering, &outputs.signature, outputs.parts.items, 0);
}

static Place run_fragment(Lowering *lowering, Function *entry, const Call *call) {
    IrProgram *ir = lowering->ir;
    Place result = place_variable(lowering, entry->result);
    lowering->discarded = ir_variable(ir, 1);
    lowering->end = ir_block(ir);
    variable_prepare_globals(lowering);
    lowering->position = entry->position;
    place_store(lowering, result, call_inline(lowering, entry, NULL, call));
    ir_end_block(ir);
    IrValue discarded = ir_get(ir, lowering->discarded, ir_word(ir, 0));
    if (lowering->discards) ir_output(ir, (Port){.semantic = "SV_DISCARD", .type = SCALAR_BOOL}, discarded);
    return result;
}

Function *entry_find(HlslUnit *unit, const char *name, Position position) {
    Function *function = meaning_of_text(unit, name)->functions;
    while (function && !function->body) function = function->next;
    if (!function) fail_at(unit->failure, position, "there is no function named '%s'", name);
    return function;
}

void lower_entry(Lowering *lowering, Function *entry) {
    if (lowering->stage == STAGE_HULL) return lower_hull(lowering, entry);
    Call call = entry_arguments(lowering, entry);
    lowering->position = entry->position;
    if (lowering->stage == STAGE_FRAGMENT)
        return write_outputs(lowering, entry, &call, run_fragment(lowering, entry, &call));
    if (lowering->stage == STAGE_GEOMETRY &&
        (!lowering->stream || !ir_interface(lowering->ir)->geometry.input_vertices))
        LOWER_FAIL(lowering, "geometry function '%s' needs an array of vertices and a stream", entry->name->text);
    variable_prepare_globals(lowering);
    lowering->position = entry->position;
    Value result = call_inline(lowering, entry, NULL, &call);
    if (lowering->stage == STAGE_GEOMETRY)
        stream_close(lowering);
    else
        write_outputs(lowering, entry, &call, place_of(result));
}
