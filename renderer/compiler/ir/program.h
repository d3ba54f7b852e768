// The IR itself, for passes and the code generator: one array of scalar instructions, in which markers bracket
// regions. An operand is the index of an earlier instruction. Instruction 0 stands for "none".
//
// As built, a program has variables, blocks and jumps. Once optimised it is SSA with three kinds of region:
//
//     IF c ... ELSE ... END_IF  PHI*
//     SLOT*  LOOP CARRY* ... (BREAK c  CAPTURE*) ... NEXT* END_LOOP  RESULT*
//     MEMO keys ... KEEP* END_MEMO  RECALL*
//
// A value is visible to the end of its region, and leaves it only through a PHI, a CAPTURE or a KEEP. Only variables
// that are indexed at run time remain, as arrays in memory.
#pragma once

#include "renderer/compiler/ir/builder.h"

// X(name, kinds of the three operands, traits). A kind is NONE, VALUE, or the operation that the operand must be.
#define IR_OTHER_OPERATIONS(X)                                                                                         \
    X(NONE, NONE, NONE, NONE, 0)                                                                                       \
    X(CONSTANT, NONE, NONE, NONE, IR_GIVES | IR_LEAF)       /* immediate: its bits */                                  \
    X(INPUT, NONE, NONE, NONE, IR_GIVES | IR_LEAF)          /* immediate: the port */                                  \
    X(UNIFORM, NONE, NONE, NONE, IR_GIVES | IR_LEAF)        /* immediate: the uniform; detail: its word */             \
    X(UNIFORM_AT, VALUE, NONE, NONE, IR_GIVES | IR_MOVABLE) /* index; immediate: the uniform */                        \
    X(TABLE_AT, VALUE, NONE, NONE, IR_GIVES | IR_MOVABLE)   /* index; immediate: start in `table`; detail: length */   \
    X(OUTPUT, VALUE, NONE, NONE, 0)                         /* immediate: the port */                                  \
    X(ARGUMENT, VALUE, ARGUMENT, NONE, IR_MOVABLE)          /* value, the rest of the list; immediate: the row */      \
    X(SAMPLE, ARGUMENT, NONE, NONE, IR_MOVABLE)             /* immediate: the texture slot; detail: the mode */        \
    X(CHANNEL, SAMPLE, NONE, NONE, IR_GIVES | IR_MOVABLE)   /* immediate: which */                                     \
    X(DECLARE, NONE, NONE, NONE, 0)                         /* immediate: the length */                                \
    X(GET, DECLARE, VALUE, NONE, IR_GIVES)                  /* variable, index */                                      \
    X(SET, DECLARE, VALUE, VALUE, 0)                        /* variable, index, value */                               \
    X(IF, VALUE, NONE, NONE, IR_OPENS)                                                                                 \
    X(ELSE, NONE, NONE, NONE, IR_CLOSES | IR_OPENS)                                                                    \
    X(END_IF, NONE, NONE, NONE, IR_CLOSES)                                                                             \
    X(PHI, VALUE, VALUE, VALUE, IR_GIVES) /* the IF's condition and each arm's value, as in SELECT */                  \
    X(SLOT, NONE, NONE, NONE, 0)          /* Holds each lane's value from the moment that it left a loop. */           \
    X(LOOP, NONE, NONE, NONE, IR_OPENS)                                                                                \
    X(CARRY, VALUE, NONE, NONE, IR_GIVES) /* its value in the first round */                                           \
    X(BREAK, VALUE, NONE, NONE, 0)        /* Lanes where it is true leave. Never inside an inner region. */            \
    X(CAPTURE, SLOT, VALUE, NONE, 0)                                                                                   \
    X(NEXT, CARRY, VALUE, NONE, 0)                                                                                     \
    X(END_LOOP, NONE, NONE, NONE, IR_CLOSES)                                                                           \
    X(RESULT, SLOT, NONE, NONE, IR_GIVES)                                                                              \
    X(MEMO, ARGUMENT, NONE, NONE, IR_OPENS) /* Skipped while the keys are as before; immediate: entries to keep */     \
    X(KEEP, VALUE, NONE, NONE, 0)                                                                                      \
    X(END_MEMO, NONE, NONE, NONE, IR_CLOSES)                                                                           \
    X(RECALL, KEEP, NONE, NONE, IR_GIVES)                                                                              \
    X(BLOCK, NONE, NONE, NONE, IR_OPENS)                                                                               \
    X(END_BLOCK, NONE, NONE, NONE, IR_CLOSES)                                                                          \
    X(JUMP, NONE, NONE, NONE, 0) /* immediate: the LOOP or BLOCK */

typedef enum IrOperation {
    IR_LAST_PURE = IR_PURE_COUNT - 1,
#define X(name, a, b, c, traits) IR_##name,
    IR_OTHER_OPERATIONS(X)
#undef X
        IR_OPERATION_COUNT,
    IR_VALUE = IR_OPERATION_COUNT,
} IrOperation;

typedef enum IrTrait {
    IR_GIVES = 1 << 0,   // It is a value.
    IR_FLOAT = 1 << 1,   // That value is a float.
    IR_LEAF = 1 << 2,    // It is visible everywhere.
    IR_MOVABLE = 1 << 3, // It depends on its operands alone, and has no effect.
    IR_OPENS = 1 << 4,
    IR_CLOSES = 1 << 5,
} IrTrait;

typedef struct IrOperationInfo {
    const char *name;
    uint8_t operands[3];
    uint8_t traits;
} IrOperationInfo;

extern const IrOperationInfo IR_OPERATIONS[IR_OPERATION_COUNT];

typedef struct IrInstruction {
    uint32_t operation;
    IrValue operands[3];
    uint32_t immediate, detail;
} IrInstruction;

// Finds instructions by content. An entry is only a hint: it is compared with the instruction before it is used.
typedef struct IrIndex {
    IrValue *entries;
    size_t count, capacity;
} IrIndex;

struct IrProgram {
    Arena *arena;
    StageInterface interface;
    LIST(IrInstruction) code;
    LIST(uint32_t) table; // Constant arrays.
    // Once optimised, instructions before this one are leaves, and pure operations that run once a draw.
    IrValue body;
    uint32_t least_packets; // That should be shaded at once, where the processor has the registers. Mostly 0.
    IrIndex index;
    LIST(bool) else_seen; // While building: one for each open `if`.
};

enum { IR_MAX_MEMO_ENTRIES = 1024, IR_MAX_DEPTH = 4000 };
// As a DECLARE's detail: lanes write it only as they leave a loop.
enum { IR_HANDOVER = 1 };

static inline IrInstruction *ir_at(const IrProgram *program, IrValue value) { return &program->code.items[value]; }
static inline uint32_t ir_operation(const IrProgram *program, IrValue value) {
    return ir_at(program, value)->operation;
}
static inline bool ir_has(const IrProgram *program, IrValue value, unsigned traits) {
    return IR_OPERATIONS[ir_operation(program, value)].traits & traits;
}
static inline bool ir_is_pure(const IrProgram *program, IrValue value) {
    return ir_operation(program, value) < IR_PURE_COUNT;
}
static inline uint32_t ir_uniform_length(const Uniform *uniform) {
    return uniform->elements * uniform->rows * uniform->columns;
}

IrValue ir_append(IrProgram *program, IrInstruction instruction);
// The index's entry for this content: an equal instruction, or else zero. The caller may overwrite it.
IrValue *ir_index_find(IrProgram *program, const IrInstruction *instruction);
// The one leaf with this content.
IrValue ir_leaf(IrProgram *program, IrInstruction leaf);
IrValue ir_uniform_word(IrProgram *program, uint32_t uniform, uint32_t index);
// Gives a pure instruction's result when constants decide it.
bool ir_fold(IrProgram *program, const IrInstruction *instruction, IrValue *result);

// Keeps the listed instructions, in that order. The first `head` of them come before the body.
void ir_reorder(IrProgram *program, const IrValue *order, size_t count, size_t head);

// Bit r is set when such a sample reads argument row r.
unsigned ir_sample_rows(TextureShape shape, SampleMode mode);
// Whether its result in one lane depends on the others of the quad.
bool ir_reads_quad(const IrProgram *program, IrValue value);
// Rough machine instructions for each vector.
unsigned ir_cost(const IrProgram *program, IrValue value);
