// Lowering walks the syntax from an entry point, checking types and inlining every call as it writes scalar IR.
//
// What is never assigned stays a plain value, so constants reach the conditions that test them, and branches that
// cannot run are not even looked at. Textures and samplers are constant handles, and cost nothing at run time.
#pragma once

#include "renderer/compiler/hlsl/syntax.h"

typedef struct Value {
    const Type *type;
    IrValue *parts; // One for each word; shared, so never changed.
} Value;

typedef enum WordKind : uint8_t {
    WORD_VALUE,    // `value`
    WORD_TABLE,    // `value`, which is also in a variable, for subscripts that are not constant.
    WORD_VARIABLE, // Word `index` of the IrVariable `holder`.
    WORD_UNIFORM,  // Word `index` of the uniform `holder`.
    WORD_HANDLE,   // `value` for as long as only one handle has been stored, and after that as WORD_VARIABLE.
} WordKind;

typedef struct Word {
    WordKind kind;
    IrValue value;
    uint32_t holder, index;
} Word;

// A subscript that is known only at run time.
typedef struct Subscript {
    IrValue index;
    uint32_t count, stride;
    const struct Subscript *outer;
} Subscript;

// What an expression names: either a value, in `parts`, or storage, in `words`.
typedef struct Place {
    const Type *type;
    IrValue *parts;
    Word *words;                 // As if all `subscripts` were zero.
    const uint8_t *swizzle;      // Which of `words` each component is, unless they are in order.
    const Subscript *subscripts; // Innermost first.
    const Word *root;            // Of the whole variable, to tell when two places may overlap.
    bool writable, global;
} Place;

typedef struct Binding {
    const struct Lowering *lowering; // The binding is stale in any other.
    Place place;
    IrVariable initialised; // For a static local.
} Binding;

// A texture or a sampler.
typedef struct Handle {
    const char *name;
    const Type *type;
    bool candidate; // A value that is not constant may be this one.
} Handle;

// The function being inlined.
typedef struct CallFrame {
    const Function *function;
    Place result;
    bool early; // Returns store to `result` and jump to `exit`. Otherwise `result` is simply the value returned.
    IrLabel exit;
    IrLabel break_label, continue_label;
} CallFrame;

typedef struct Lowering {
    HlslUnit *unit;
    Arena *arena;
    IrProgram *ir;
    Stage stage;
    bool constants_only; // For the parser, which evaluates variables' initialisers on demand.
    Position position;   // Of what is being lowered, for errors.
    size_t depth, calls, loops, steps;
    bool unreachable;
    CallFrame *frame;
    LIST(Handle) handles; // As a value, a handle is an index from 1, and zero when unset.
    bool discards;
    IrVariable discarded;
    IrLabel end;
    struct EmittedStream *stream;
    // In a hull stage: the control point being made, and at last all of them.
    uint32_t control_point;
    Value output_patch;
} Lowering;

// lower.c
#define LOWER_FAIL(lowering, ...) fail_at((lowering)->unit->failure, (lowering)->position, __VA_ARGS__)
[[noreturn]] void lower_refuse(Lowering *lowering, const char *name, const char *feature);
// Counts work against the limit on instructions, since folding can hide any amount of it.
void lower_spend(Lowering *lowering, size_t steps);
void lower_descend(Lowering *lowering, Position position);
void lower_ascend(Lowering *lowering);

// value.c
Value value_new(Lowering *lowering, const Type *type);
Value value_scalar(Lowering *lowering, Base base, IrValue part);
Value value_zero(Lowering *lowering, const Type *type);
IrValue value_convert_part(Lowering *lowering, IrValue part, Base from, Base to);
// An implicit conversion, and an explicit one.
Value value_convert(Lowering *lowering, Value value, const Type *type);
Value value_cast(Lowering *lowering, Value value, const Type *type);
IrValue value_to_scalar(Lowering *lowering, Value value, Base base);
const Base *value_bases(Lowering *lowering, const Type *type);
// Lays values end to end as one of `type`, which may be an array of unknown length.
Value value_assemble(Lowering *lowering, const Type *type, const Value *values, size_t count);
const Type *value_common_type(Lowering *lowering, const Type *a, const Type *b);
void value_require_numeric(Lowering *lowering, const Type *type);

// place.c
static inline Place place_of(Value value) { return (Place){.type = value.type, .parts = value.parts}; }
// New storage, holding zeros.
Place place_variable(Lowering *lowering, const Type *type);
// A value that long-lived names can subscript cheaply.
Place place_table(Lowering *lowering, Value value);
Place place_uniform(Lowering *lowering, const char *name, const Type *type);
Value place_load(Lowering *lowering, Place place);
// Converts the value, and returns what it stored.
Value place_store(Lowering *lowering, Place place, Value value);
Place place_part(Place place, const Type *type, uint32_t offset);
Place place_swizzle(Lowering *lowering, Place place, const uint8_t *components, int count);
Place place_element(Lowering *lowering, Place place, const Type *element, IrValue index);

// variable.c
void variable_bind(Lowering *lowering, Variable *variable, Place place);
// Binds it to the value itself, or to a copy if it may be assigned.
void variable_bind_value(Lowering *lowering, Variable *variable, Value value);
Place variable_place(Lowering *lowering, Variable *variable);
void variable_declare(Lowering *lowering, Variable *variable);
// Makes a variable that the cases of a switch share.
void variable_hoist(Lowering *lowering, Variable *variable);
// Makes and initialises globals, which must happen outside all control flow.
void variable_prepare_globals(Lowering *lowering);

// operator.c
Value operator_unary(Lowering *lowering, TokenKind operation, Value operand);
Value operator_binary(Lowering *lowering, TokenKind operation, Value left, Value right);
// a * b + c, fused if the product is a float. Either term may be subtracted.
Value operator_multiply_add(Lowering *lowering, Value a, Value b, Value c, bool minus_product, bool minus_c);
Value operator_select(Lowering *lowering, Value condition, Value when_true, Value when_false);

// expression.c
Place lower_expression(Lowering *lowering, const Expression *expression);
Value lower_value(Lowering *lowering, const Expression *expression);
// An expression or a list in braces, as `type`.
Value lower_initialiser(Lowering *lowering, const Expression *expression, const Type *type);

// statement.c
Value lower_body(Lowering *lowering, const Function *function);
void lower_discard(Lowering *lowering, IrValue condition);

// call.c
typedef struct Argument {
    Place place;
    Value value; // Read as soon as it is evaluated, unless it is a struct or an array.
} Argument;

typedef struct Call {
    const char *name;
    const Expression *syntax;
    Argument *arguments;
    size_t count;
} Call;

Value lower_call(Lowering *lowering, const Expression *expression);
Value lower_method(Lowering *lowering, const Expression *expression);
Value call_inline(Lowering *lowering, Function *function, const Place *self, const Call *call);
Value call_value(Lowering *lowering, const Call *call, size_t index);
// Fails unless the call has from `fewest` to `most` arguments.
void call_require(Lowering *lowering, const Call *call, size_t fewest, size_t most);

// texture.c
// Notes that which of these handles is meant may be decided only at run time.
void texture_note_choice(Lowering *lowering, IrValue a, IrValue b);
Value texture_method(Lowering *lowering, Value texture, const Call *call);
Value texture_levels(Lowering *lowering, Value texture);
Value texture_subscript(Lowering *lowering, Value texture, Value index);

// stream.c
void stream_open(Lowering *lowering, const Function *entry, const Type *type);
Value stream_method(Lowering *lowering, const Call *call);
void stream_close(Lowering *lowering);
