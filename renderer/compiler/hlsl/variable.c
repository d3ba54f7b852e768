// Gives variables their places: locals where they are declared, uniforms at first use, other globals at the start.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/lowering.h"

void variable_bind(Lowering *lowering, Variable *variable, Place place) {
    if (!variable->binding) variable->binding = ARENA_NEW(lowering->arena, Binding, 1);
    place.global |= variable->storage != STORAGE_LOCAL;
    *variable->binding = (Binding){lowering, place};
}

static bool is_bound(const Lowering *lowering, const Variable *variable) {
    return variable->binding && variable->binding->lowering == lowering;
}

static Value initial_value(Lowering *lowering, const Variable *variable) {
    if (type_is_incomplete(variable->type)) LOWER_FAIL(lowering, "struct %s is not complete yet", variable->type->name);
    if (variable->initialiser) return lower_initialiser(lowering, variable->initialiser, variable->type);
    if (type_is_unsized(variable->type)) LOWER_FAIL(lowering, "array '%s' needs a length", variable->name->text);
    return value_zero(lowering, variable->type);
}

void variable_bind_value(Lowering *lowering, Variable *variable, Value value) {
    if (variable->assigned) {
        variable_bind(lowering, variable, place_variable(lowering, value.type));
        place_store(lowering, variable->binding->place, value);
    } else {
        variable_bind(lowering, variable,
                      value.type->holds_long_array ? place_table(lowering, value) : place_of(value));
    }
}

// Whether its storage can be made before its initialiser is seen.
static bool has_fixed_storage(const Variable *variable) {
    return variable->assigned && !type_is_unsized(variable->type) && !variable->type->is_interface;
}

static void initialise(Lowering *lowering, Variable *variable) {
    if (!has_fixed_storage(variable))
        variable_bind_value(lowering, variable, initial_value(lowering, variable));
    else if (variable->initialiser)
        place_store(lowering, variable->binding->place, initial_value(lowering, variable));
}

// A uniform's initialiser is only a hint to effect tools: Unity leaves it zero.
static Place uniform_place(Lowering *lowering, const Variable *variable) {
    const Type *type = variable->type;
    if (type_is_unsized(type) && variable->initialiser) type = initial_value(lowering, variable).type;
    return place_uniform(lowering, variable->name->text, type);
}

Place variable_place(Lowering *lowering, Variable *variable) {
    if (variable->storage == STORAGE_GROUP) lower_refuse(lowering, "groupshared", "compute shaders");
    if (is_bound(lowering, variable)) return variable->binding->place;
    if (lowering->constants_only && variable->initialiser && !variable->in && !variable->assigned)
        initialise(lowering, variable);
    else if (variable->storage == STORAGE_UNIFORM)
        variable_bind(lowering, variable, uniform_place(lowering, variable));
    else
        LOWER_FAIL(lowering, "the value of '%s' is not known here", variable->name->text);
    return variable->binding->place;
}

static void initialise_once(Lowering *lowering, Variable *variable) {
    IrProgram *ir = lowering->ir;
    IrVariable flag = variable->binding->initialised;
    ir_if(ir, unary(ir, IR_NOT, ir_get(ir, flag, ir_word(ir, 0))));
    initialise(lowering, variable);
    ir_set(ir, flag, ir_word(ir, 0), ir_bool(ir, true));
    ir_end_if(ir);
}

void variable_declare(Lowering *lowering, Variable *variable) {
    lowering->position = variable->position;
    bool lasting = variable->storage == STORAGE_STATIC && has_fixed_storage(variable) && !lowering->constants_only;
    if (lasting) return initialise_once(lowering, variable);
    if (has_fixed_storage(variable) && !variable->hoisted)
        variable_bind(lowering, variable, place_variable(lowering, variable->type));
    initialise(lowering, variable);
}

void variable_hoist(Lowering *lowering, Variable *variable) {
    if (!variable->hoisted) return;
    if (!has_fixed_storage(variable))
        fail_at(lowering->unit->failure, variable->position, "'%s' cannot be used in another case",
                variable->name->text);
    if (variable->storage != STORAGE_STATIC || lowering->constants_only)
        variable_bind(lowering, variable, place_variable(lowering, variable->type));
}

void variable_prepare_globals(Lowering *lowering) {
    VariableList globals = lowering->unit->globals;
    for (size_t i = 0; i < globals.count; i++) {
        Variable *variable = globals.items[i];
        lowering->position = variable->position;
        if (variable->storage == STORAGE_UNIFORM && variable->assigned && !type_is_unsized(variable->type)) {
            variable_bind_value(lowering, variable, place_load(lowering, uniform_place(lowering, variable)));
        } else if (variable->storage == STORAGE_STATIC && has_fixed_storage(variable)) {
            variable_bind(lowering, variable, place_variable(lowering, variable->type));
            if (variable->in_function) variable->binding->initialised = ir_variable(lowering->ir, 1);
        }
    }
    for (size_t i = 0; i < globals.count; i++) {
        lowering->position = globals.items[i]->position;
        if (globals.items[i]->storage == STORAGE_STATIC && !globals.items[i]->in_function)
            initialise(lowering, globals.items[i]);
    }
}
