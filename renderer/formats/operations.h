// The pure operations. Values have no type: each operation says how it reads its words, so a bit cast is free.
// Floats are IEEE float32 and nothing traps.
#pragma once

#include <stdint.h>

#define IR_TRUE UINT32_MAX

// X(name, operand count, whether it gives a float)
#define IR_PURE_OPERATIONS(X)                                                                                          \
    X(FADD, 2, true)                                                                                                   \
    X(FSUB, 2, true)                                                                                                   \
    X(FMUL, 2, true)                                                                                                   \
    X(FDIV, 2, true)                                                                                                   \
    X(FMA, 3, true)  /* a * b + c, rounded once */                                                                     \
    X(FMIN, 2, true) /* a < b ? a : b; see ir_min for HLSL's rule on NaN */                                            \
    X(FMAX, 2, true) /* a > b ? a : b */                                                                               \
    X(FNEG, 1, true)                                                                                                   \
    X(FABS, 1, true)                                                                                                   \
    X(SQRT, 1, true)                                                                                                   \
    X(FLOOR, 1, true)                                                                                                  \
    X(CEIL, 1, true)                                                                                                   \
    X(TRUNC, 1, true)                                                                                                  \
    X(ROUND, 1, true) /* Halves go to the even neighbour. */                                                           \
    X(FEQ, 2, false)                                                                                                   \
    X(FNE, 2, false)                                                                                                   \
    X(FLT, 2, false)                                                                                                   \
    X(FLE, 2, false)                                                                                                   \
    X(IADD, 2, false)                                                                                                  \
    X(ISUB, 2, false)                                                                                                  \
    X(IMUL, 2, false)                                                                                                  \
    X(IDIV, 2, false) /* Division by zero gives all ones, as does its remainder. */                                    \
    X(UDIV, 2, false)                                                                                                  \
    X(IREM, 2, false)                                                                                                  \
    X(UREM, 2, false)                                                                                                  \
    X(IMIN, 2, false)                                                                                                  \
    X(IMAX, 2, false)                                                                                                  \
    X(UMIN, 2, false)                                                                                                  \
    X(UMAX, 2, false)                                                                                                  \
    X(IEQ, 2, false)                                                                                                   \
    X(ILT, 2, false)                                                                                                   \
    X(ULT, 2, false)                                                                                                   \
    X(AND, 2, false)                                                                                                   \
    X(OR, 2, false)                                                                                                    \
    X(XOR, 2, false)                                                                                                   \
    X(NOT, 1, false)                                                                                                   \
    X(SHL, 2, false) /* Shifts use the low five bits of b. */                                                          \
    X(ISHR, 2, false)                                                                                                  \
    X(USHR, 2, false)                                                                                                  \
    X(COUNT_BITS, 1, false)                                                                                            \
    X(LEADING_ZEROS, 1, false) /* 32 for zero */                                                                       \
    X(REVERSE_BITS, 1, false)                                                                                          \
    X(INT_TO_FLOAT, 1, true)                                                                                           \
    X(UINT_TO_FLOAT, 1, true)                                                                                          \
    X(FLOAT_TO_INT, 1, false) /* Truncates and saturates; NaN gives zero. */                                           \
    X(FLOAT_TO_UINT, 1, false)                                                                                         \
    X(SELECT, 3, false) /* The bool a chooses b or else c. */                                                          \
    X(DDX, 1, true)     /* Differences along the lane's own row or column of its quad. */                              \
    X(DDY, 1, true)

typedef enum IrPure {
#define X(name, operands, gives_float) IR_##name,
    IR_PURE_OPERATIONS(X)
#undef X
        IR_PURE_COUNT
} IrPure;
