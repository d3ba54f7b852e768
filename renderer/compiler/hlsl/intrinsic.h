// The built-in functions. Each is a row of a table, which says how its arguments are brought to one type.
#pragma once

#include "renderer/compiler/hlsl/lowering.h"

typedef enum Operands : uint8_t {
    OPERANDS_AS_GIVEN,
    OPERANDS_FLOAT,  // One shape, as floats.
    OPERANDS_NUMBER, // One shape, and the highest base but at least int.
    OPERANDS_UINT,
} Operands;

typedef enum Outcome : uint8_t { GIVES_SAME, GIVES_BOOL, GIVES_INT, GIVES_UINT, GIVES_FLOAT } Outcome;

enum { MAX_OPERANDS = 3 };

// One component of each argument.
typedef struct Lane {
    IrProgram *ir;
    Base base;
    IrValue a, b, c;
} Lane;

typedef struct Intrinsic Intrinsic;

typedef struct IntrinsicCall {
    Lowering *lowering;
    IrProgram *ir;
    const Intrinsic *row;
    const Call *call;
    Value a, b, c; // The first arguments, converted.
} IntrinsicCall;

// It is computed by the first of `whole`, `operation`, `lane` and `function` that is set.
struct Intrinsic {
    const char *name;
    uint8_t fewest, most; // Arguments.
    Operands operands;
    Value (*whole)(const IntrinsicCall *call);
    IrValue (*lane)(Lane lane);
    IrValue (*function)(IrProgram *ir, IrValue x);
    bool has_operation;
    IrPure operation;
    Outcome outcome;
    bool has_outputs; // It writes to its arguments after the first.
    uint8_t variant;  // For `whole` to tell related rows apart.
};

// Each ends with a row that has no name.
extern const Intrinsic LANE_INTRINSICS[], VECTOR_INTRINSICS[], TEXTURE_INTRINSICS[];

Value intrinsic_call(Lowering *lowering, const Intrinsic *row, const Call *call);
