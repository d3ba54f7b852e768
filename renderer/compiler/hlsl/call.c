// Calls: choosing among overloads, passing arguments, and inlining.
#include "renderer/base/limits.h"
#include "renderer/compiler/hlsl/intrinsic.h"

#include <string.h>

static Call evaluate_arguments(Lowering *lowering, const Expression *expression) {
    Call call = {.name = expression->name->text, .syntax = expression, .count = expression->arguments.count};
    lower_spend(lowering, 8 * call.count);
    call.arguments = ARENA_NEW(lowering->arena, Argument, call.count);
    for (size_t i = 0; i < call.count; i++) {
        Argument *argument = &call.arguments[i];
        argument->place = lower_expression(lowering, expression->arguments.items[i]);
        if (!type_is_aggregate(argument->place.type)) argument->value = place_load(lowering, argument->place);
    }
    return call;
}

Value call_value(Lowering *lowering, const Call *call, size_t index) {
    const Argument *argument = &call->arguments[index];
    return argument->value.type ? argument->value : place_load(lowering, argument->place);
}

void call_require(Lowering *lowering, const Call *call, size_t fewest, size_t most) {
    if (call->count < fewest || call->count > most)
        LOWER_FAIL(lowering, "%s does not take %zu argument%s", call->name, call->count, call->count == 1 ? "" : "s");
}

static uint64_t overload_cost(const Function *function, const Call *call) {
    if (call->count > function->parameters.count) return COST_IMPOSSIBLE;
    uint64_t cost = 0;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (i >= call->count) {
            if (!parameter->initialiser) return COST_IMPOSSIBLE;
            continue;
        }
        const Type *given = call->arguments[i].place.type;
        if (parameter->in) cost += type_conversion_cost(given, parameter->type);
        if (parameter->out && !type_is_unsized(parameter->type) && !parameter->type->is_interface) {
            unsigned back = type_conversion_cost(parameter->type, given);
            cost += parameter->in && back < COST_IMPOSSIBLE ? 0 : back;
        }
    }
    return cost;
}

static bool differ_only_in_precision(const Function *a, const Function *b) {
    if (a->parameters.count != b->parameters.count) return false;
    for (size_t i = 0; i < a->parameters.count; i++) {
        const Type *first = a->parameters.items[i]->type, *second = b->parameters.items[i]->type;
        if (type_is_numeric(first) && type_is_numeric(second) && base_is_float(first->base) &&
            base_is_float(second->base))
            first = type_rebase(first, second->base);
        if (!type_equal(first, second)) return false;
    }
    return true;
}

// Where the library and the user both have a function, each calls its own, unless the call is from within that.
static bool is_for_other_side(Lowering *lowering, const Function *function, const Function *overloads,
                              const Call *call) {
    for (const Function *other = overloads; other; other = other->next) {
        lower_spend(lowering, 1);
        if (other->in_library != function->in_library && other->active != lowering &&
            differ_only_in_precision(function, other))
            return function->in_library != unit_is_library(lowering->unit, call->syntax->position);
    }
    return false;
}

// The cheapest overload that costs less than `ceiling`; among equals, the latest.
static Function *choose_overload(Lowering *lowering, Function *overloads, const Call *call, uint64_t ceiling) {
    Function *best = NULL;
    for (Function *function = overloads; function; function = function->next) {
        lower_spend(lowering, 1);
        uint64_t cost = overload_cost(function, call);
        if (cost >= ceiling || is_for_other_side(lowering, function, overloads, call)) continue;
        ceiling = cost;
        best = function;
    }
    return best;
}

[[noreturn]] static void no_overload(Lowering *lowering, const Call *call) {
    const char *types = "";
    for (size_t i = 0; i < call->count && strlen(types) < 400; i++)
        types = arena_format(lowering->arena, "%s%s%s", types, i ? ", " : "",
                             type_name(lowering->arena, call->arguments[i].place.type));
    LOWER_FAIL(lowering, "no overload of '%s' takes (%s)", call->name, types);
}

// HLSL copies arguments in and out. The caller's own storage serves instead when nothing could tell the difference.
static bool can_share(const Function *function, const Place *self, const Call *call, size_t index) {
    const Variable *parameter = function->parameters.items[index];
    Place place = call->arguments[index].place;
    bool fits = type_equal(place.type, parameter->type) || parameter->type->is_interface;
    if (!fits || !place.words) return false;
    if (parameter->out ? !place.writable : parameter->assigned || !type_is_aggregate(place.type)) return false;
    if (!place.writable) return true;
    if (place.global || (self && self->root == place.root)) return false;
    for (size_t i = 0; i < call->count; i++)
        if (i != index && function->parameters.items[i]->out && call->arguments[i].place.root == place.root)
            return false;
    return true;
}

// What a parameter starts as. It has no type when the parameter shares the argument's storage.
static Value passed_value(Lowering *lowering, const Function *function, const Place *self, const Call *call, size_t i) {
    const Variable *parameter = function->parameters.items[i];
    if (i >= call->count) return lower_initialiser(lowering, parameter->initialiser, parameter->type);
    if (can_share(function, self, call, i)) return (Value){};
    Value value = call_value(lowering, call, i);
    bool passes_in = parameter->in || type_conversion_cost(value.type, parameter->type) < COST_IMPOSSIBLE;
    return passes_in ? value_convert(lowering, value, parameter->type) : value_zero(lowering, parameter->type);
}

Value call_inline(Lowering *lowering, Function *function, const Place *self, const Call *call) {
    Position position = lowering->position;
    if (!function->body) LOWER_FAIL(lowering, "'%s' is declared but has no body", function->name->text);
    if (function->active == lowering) LOWER_FAIL(lowering, "'%s' calls itself, which HLSL does not allow", call->name);
    fail_past_limit(lowering->unit->failure, position, &limits.nesting, ++lowering->calls, "function calls");
    function->active = lowering;

    Value *passed = ARENA_NEW(lowering->arena, Value, function->parameters.count);
    for (size_t i = 0; i < function->parameters.count; i++) passed[i] = passed_value(lowering, function, self, call, i);
    if (function->self) variable_bind(lowering, function->self, *self);
    for (size_t i = 0; i < function->parameters.count; i++)
        if (passed[i].type)
            variable_bind_value(lowering, function->parameters.items[i], passed[i]);
        else
            variable_bind(lowering, function->parameters.items[i], call->arguments[i].place);

    Value result = lower_body(lowering, function);
    for (size_t i = 0; i < call->count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (!parameter->out || !passed[i].type) continue;
        lowering->position = call->syntax ? call->syntax->arguments.items[i]->position : position;
        // fxc drops what is written to an `inout` that is no variable.
        if (call->arguments[i].place.writable || !parameter->in)
            place_store(lowering, call->arguments[i].place, place_load(lowering, parameter->binding->place));
    }
    lowering->position = position;
    function->active = NULL;
    lowering->calls--;
    return result;
}

Value lower_call(Lowering *lowering, const Expression *expression) {
    Call call = evaluate_arguments(lowering, expression);
    const Intrinsic *intrinsic = expression->name->meaning ? expression->name->meaning->intrinsic : NULL;
    // The user's function beats an intrinsic of its name only when the arguments have its shapes.
    bool competes = intrinsic && call.count >= intrinsic->fewest && call.count <= intrinsic->most;
    Function *function =
        choose_overload(lowering, expression->overloads, &call, competes ? COST_RESHAPE : COST_IMPOSSIBLE);
    if (function && !(competes && function->active == lowering)) {
        if (!function->self) return call_inline(lowering, function, NULL, &call);
        Place self = expression->left ? lower_expression(lowering, expression->left) : (Place){};
        if (!self.type || !space_derives(self.type->space, function->self->type->space))
            LOWER_FAIL(lowering, "method '%s' needs an object", call.name);
        return call_inline(lowering, function, &self, &call);
    }
    if (competes || (intrinsic && !expression->overloads)) return intrinsic_call(lowering, intrinsic, &call);
    if (expression->overloads) no_overload(lowering, &call);
    LOWER_FAIL(lowering, "undeclared function '%s'", call.name);
}

Value lower_method(Lowering *lowering, const Expression *expression) {
    Place object = lower_expression(lowering, expression->left);
    Call call = evaluate_arguments(lowering, expression);
    const Type *type = object.type;
    if (type->kind == TYPE_STREAM) return stream_method(lowering, &call);
    if (type->kind == TYPE_TEXTURE || type->kind == TYPE_BUFFER)
        return texture_method(lowering, place_load(lowering, object), &call);

    const Meaning *meaning = type->kind == TYPE_STRUCT ? meaning_find(expression->name, type->space) : NULL;
    if (!meaning || !meaning->functions)
        LOWER_FAIL(lowering, "%s has no method '%s'", type_name(lowering->arena, type), call.name);
    Function *function = choose_overload(lowering, meaning->functions, &call, COST_IMPOSSIBLE);
    if (!function) no_overload(lowering, &call);
    if (!object.writable) {
        Value value = place_load(lowering, object);
        object = place_variable(lowering, type);
        place_store(lowering, object, value);
    }
    // A method sees the members of its own struct, even where a derived one has others of the same names.
    if (function->self) object.type = function->self->type;
    return call_inline(lowering, function, &object, &call);
}
