// The pure operations, on scalars and vectors alike. Each must give the bits that ir_evaluate gives, and never poison.
#include "renderer/compiler/codegen/generator.h"

typedef struct NativeOperation {
    enum { SPECIAL, BINARY, INTRINSIC, FLOAT_COMPARISON, INTEGER_COMPARISON } kind;
    bool reads_floats;
    int code;
    const char *intrinsic;
    bool needs_library; // Where the CPU lacks fused multiply-adds.
} NativeOperation;

static const NativeOperation LOWERINGS[IR_PURE_COUNT] = {
    [IR_FADD] = {BINARY, true, LLVMFAdd},
    [IR_FSUB] = {BINARY, true, LLVMFSub},
    [IR_FMUL] = {BINARY, true, LLVMFMul},
    [IR_FDIV] = {BINARY, true, LLVMFDiv},
    [IR_FMA] = {INTRINSIC, true, 0, "llvm.fma", true},
    [IR_FMIN] = {SPECIAL, true, LLVMRealOLT},
    [IR_FMAX] = {SPECIAL, true, LLVMRealOGT},
    [IR_FNEG] = {SPECIAL, true},
    [IR_FABS] = {INTRINSIC, true, 0, "llvm.fabs"},
    [IR_SQRT] = {INTRINSIC, true, 0, "llvm.sqrt"},
    [IR_FLOOR] = {INTRINSIC, true, 0, "llvm.floor", true},
    [IR_CEIL] = {INTRINSIC, true, 0, "llvm.ceil", true},
    [IR_TRUNC] = {INTRINSIC, true, 0, "llvm.trunc", true},
    [IR_ROUND] = {INTRINSIC, true, 0, "llvm.roundeven", true},
    [IR_FEQ] = {FLOAT_COMPARISON, true, LLVMRealOEQ},
    [IR_FNE] = {FLOAT_COMPARISON, true, LLVMRealUNE},
    [IR_FLT] = {FLOAT_COMPARISON, true, LLVMRealOLT},
    [IR_FLE] = {FLOAT_COMPARISON, true, LLVMRealOLE},
    [IR_IADD] = {BINARY, false, LLVMAdd},
    [IR_ISUB] = {BINARY, false, LLVMSub},
    [IR_IMUL] = {BINARY, false, LLVMMul},
    [IR_IDIV] = {SPECIAL, false, LLVMSDiv},
    [IR_UDIV] = {SPECIAL, false, LLVMUDiv},
    [IR_IREM] = {SPECIAL, false, LLVMSRem},
    [IR_UREM] = {SPECIAL, false, LLVMURem},
    [IR_IMIN] = {INTRINSIC, false, 0, "llvm.smin"},
    [IR_IMAX] = {INTRINSIC, false, 0, "llvm.smax"},
    [IR_UMIN] = {INTRINSIC, false, 0, "llvm.umin"},
    [IR_UMAX] = {INTRINSIC, false, 0, "llvm.umax"},
    [IR_IEQ] = {INTEGER_COMPARISON, false, LLVMIntEQ},
    [IR_ILT] = {INTEGER_COMPARISON, false, LLVMIntSLT},
    [IR_ULT] = {INTEGER_COMPARISON, false, LLVMIntULT},
    [IR_AND] = {BINARY, false, LLVMAnd},
    [IR_OR] = {BINARY, false, LLVMOr},
    [IR_XOR] = {BINARY, false, LLVMXor},
    [IR_SHL] = {SPECIAL, false, LLVMShl},
    [IR_ISHR] = {SPECIAL, false, LLVMAShr},
    [IR_USHR] = {SPECIAL, false, LLVMLShr},
    [IR_COUNT_BITS] = {INTRINSIC, false, 0, "llvm.ctpop"},
    [IR_REVERSE_BITS] = {INTRINSIC, false, 0, "llvm.bitreverse"},
    [IR_FLOAT_TO_INT] = {SPECIAL, true},
    [IR_FLOAT_TO_UINT] = {SPECIAL, true},

    [IR_DDX] = {SPECIAL, true, 1},
    [IR_DDY] = {SPECIAL, true, 2},
};

// `element`, or a vector of them if `like` is one.
static LLVMTypeRef shaped(const CodeGenerator *generator, LLVMValueRef like, LLVMTypeRef element) {
    return LLVMGetTypeKind(LLVMTypeOf(like)) == LLVMVectorTypeKind ? LLVMVectorType(element, generator->width)
                                                                   : element;
}

static LLVMValueRef widen_truth(const CodeGenerator *generator, LLVMValueRef truth) {
    return LLVMBuildSExt(generator->builder, truth, shaped(generator, truth, generator->word), "");
}

static LLVMValueRef real_like(const CodeGenerator *generator, LLVMValueRef like, float value) {
    return generate_like(generator, like, __builtin_bit_cast(uint32_t, value));
}

static LLVMValueRef extreme(const CodeGenerator *generator, LLVMRealPredicate keeps_first, LLVMValueRef a,
                            LLVMValueRef b) {
    return LLVMBuildSelect(generator->builder, LLVMBuildFCmp(generator->builder, keeps_first, a, b, ""), a, b, "");
}

static LLVMValueRef call_intrinsic(const CodeGenerator *generator, const char *name, LLVMValueRef *operands,
                                   unsigned count) {
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    return generate_intrinsic(generator, name, &type, 1, operands, count);
}

// No target divides vectors of integers, but doubles hold them exactly.
static LLVMValueRef divide(const CodeGenerator *generator, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
    LLVMBuilderRef builder = generator->builder;
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    LLVMValueRef zero = generate_like(generator, b, 0), one = generate_like(generator, b, 1);
    LLVMValueRef by_zero = LLVMBuildICmp(builder, LLVMIntEQ, b, zero, ""), awkward = by_zero;
    LLVMValueRef by_minus_one = LLVMBuildICmp(builder, LLVMIntEQ, b, generate_like(generator, b, IR_TRUE), "");
    if (is_signed) awkward = LLVMBuildOr(builder, by_zero, by_minus_one, "");
    LLVMValueRef divisor = LLVMBuildSelect(builder, awkward, one, b, ""), result;
    if (LLVMIsConstant(divisor)) {
        result = LLVMBuildBinOp(builder, opcode, a, divisor, "");
    } else {
        LLVMTypeRef doubles = shaped(generator, a, LLVMDoubleTypeInContext(generator->context));
        LLVMOpcode widen = is_signed ? LLVMSIToFP : LLVMUIToFP;
        LLVMValueRef ratio = LLVMBuildFDiv(builder, LLVMBuildCast(builder, widen, a, doubles, ""),
                                           LLVMBuildCast(builder, widen, divisor, doubles, ""), "");
        result = LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, ratio, LLVMTypeOf(a), "");
        if (opcode == LLVMSRem || opcode == LLVMURem)
            result = LLVMBuildSub(builder, a, LLVMBuildMul(builder, result, divisor, ""), "");
    }
    if (opcode == LLVMSDiv) result = LLVMBuildSelect(builder, by_minus_one, LLVMBuildNeg(builder, a, ""), result, "");
    return LLVMBuildOr(builder, result, widen_truth(generator, by_zero), "");
}

static LLVMValueRef truncate_to_word(const CodeGenerator *generator, bool is_signed, LLVMValueRef x) {
    LLVMBuilderRef builder = generator->builder;
    float end = is_signed ? 0x1p31F : 0x1p32F;
    LLVMValueRef raised = extreme(generator, LLVMRealOGT, x, real_like(generator, x, is_signed ? -end : 0));
    // What is too large converts to poison, which the select leaves behind.
    LLVMValueRef word =
        LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, raised, shaped(generator, x, generator->word), "");
    word = LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOLT, raised, real_like(generator, x, end), ""), word,
                           generate_like(generator, word, is_signed ? INT32_MAX : UINT32_MAX), "");
    if (!is_signed) return word;
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealORD, x, x, ""), word,
                           generate_like(generator, word, 0), "");
}

static LLVMValueRef lower_special(const CodeGenerator *generator, IrPure operation, LLVMValueRef *operands) {
    LLVMBuilderRef builder = generator->builder;
    LLVMValueRef a = operands[0], b = operands[1];
    LLVMTypeRef type = LLVMTypeOf(a);
    int code = LOWERINGS[operation].code;
    switch (operation) {
    case IR_FMIN:
    case IR_FMAX: return extreme(generator, code, a, b);
    case IR_FNEG: return LLVMBuildFNeg(builder, a, "");
    case IR_IDIV:
    case IR_UDIV:
    case IR_IREM:
    case IR_UREM: return divide(generator, code, a, b);
    case IR_NOT: return LLVMBuildNot(builder, a, "");
    case IR_SHL:
    case IR_ISHR:
    case IR_USHR:
        return LLVMBuildBinOp(builder, code, a, LLVMBuildAnd(builder, b, generate_like(generator, b, 31), ""), "");
    case IR_LEADING_ZEROS:
        operands[1] = LLVMConstNull(LLVMInt1TypeInContext(generator->context));
        return call_intrinsic(generator, "llvm.ctlz", operands, 2);
    case IR_INT_TO_FLOAT: return LLVMBuildSIToFP(builder, a, shaped(generator, a, generator->real), "");
    case IR_UINT_TO_FLOAT: return LLVMBuildUIToFP(builder, a, shaped(generator, a, generator->real), "");
    case IR_FLOAT_TO_INT:
    case IR_FLOAT_TO_UINT: return truncate_to_word(generator, operation == IR_FLOAT_TO_INT, a);
    case IR_DDX:
    case IR_DDY:
        if (type == generator->real) return LLVMBuildFSub(builder, a, a, "");
        return LLVMBuildFSub(builder, generate_shuffle(generator, a, ~code, code),
                             generate_shuffle(generator, a, ~code, 0), "");
    default: return generate_select(generator, a, b, operands[2]);
    }
}

// The lanes of a comparison that this block has made, or NULL.
static LLVMValueRef fresh_truth(const CodeGenerator *generator, LLVMValueRef mask) {
    bool is_fresh = LLVMIsASExtInst(mask) && LLVMGetInstructionParent(mask) == LLVMGetInsertBlock(generator->builder);
    return is_fresh ? LLVMGetOperand(mask, 0) : NULL;
}

// A comparison that keeps or clears a value, as in step(), is one masked move with AVX-512.
static LLVMValueRef lower_and(const CodeGenerator *generator, LLVMValueRef a, LLVMValueRef b) {
    LLVMValueRef first = fresh_truth(generator, a), second = fresh_truth(generator, b);
    if (!first == !second) return LLVMBuildAnd(generator->builder, a, b, "");
    return LLVMBuildSelect(generator->builder, first ? first : second, first ? b : a, LLVMConstNull(LLVMTypeOf(a)), "");
}

static LLVMValueRef lower(const CodeGenerator *generator, IrPure operation, LLVMValueRef *operands, unsigned count) {
    if (operation == IR_AND) return lower_and(generator, operands[0], operands[1]);
    const NativeOperation *lowering = &LOWERINGS[operation];
    LLVMBuilderRef builder = generator->builder;
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    switch (lowering->kind) {
    case BINARY: return LLVMBuildBinOp(builder, lowering->code, operands[0], operands[1], "");
    case INTRINSIC:
        if (lowering->needs_library && !generator->cpu->has_fma && type == generator->reals)
            return generate_outlined(generator, lowering->intrinsic, call_intrinsic, operands, count);
        return call_intrinsic(generator, lowering->intrinsic, operands, count);
    case FLOAT_COMPARISON:
        return widen_truth(generator, LLVMBuildFCmp(builder, lowering->code, operands[0], operands[1], ""));
    case INTEGER_COMPARISON:
        return widen_truth(generator, LLVMBuildICmp(builder, lowering->code, operands[0], operands[1], ""));
    default: return lower_special(generator, operation, operands);
    }
}

// For `x is NaN ? b : c`, as in min and max. With the test made here and reversed, AVX-512 masks c's own instruction,
// and no mask is kept for long.
static bool generate_nan_choice(CodeGenerator *generator, IrValue at) {
    const IrInstruction *choice = ir_at(generator->program, at), *test = ir_at(generator->program, choice->operands[0]);
    if (choice->operation != IR_SELECT || test->operation != IR_FNE || test->operands[0] != test->operands[1] ||
        !generator->varying[choice->operands[0]])
        return false;
    Parts x = generate_operand(generator, test->operands[0], true);
    Parts b = generate_operand(generator, choice->operands[1], true);
    Parts c = generate_operand(generator, choice->operands[2], true);
    for (unsigned p = 0; p < generator->parts; p++) {
        LLVMValueRef tested = generate_as_reals(generator, x.part[p]);
        generator->generated[at].value.part[p] =
            LLVMBuildSelect(generator->builder, LLVMBuildFCmp(generator->builder, LLVMRealORD, tested, tested, ""),
                            generate_as_reals(generator, c.part[p]), generate_as_reals(generator, b.part[p]), "");
    }
    return true;
}

void generate_pure(CodeGenerator *generator, IrValue at) {
    if (generate_nan_choice(generator, at)) return;
    const IrInstruction *instruction = ir_at(generator->program, at);
    IrPure operation = instruction->operation;
    bool varies = generator->varying[at];
    unsigned parts = generate_part_count(generator, varies), count = 0;
    Parts operands[3] = {};
    for (; count < 3 && instruction->operands[count]; count++) {
        Parts *operand = &operands[count];
        *operand = generate_operand(generator, instruction->operands[count], varies);
        for (unsigned p = 0; p < parts && operation != IR_SELECT; p++)
            operand->part[p] = (LOWERINGS[operation].reads_floats ? generate_as_reals
                                                                  : generate_as_words)(generator, operand->part[p]);
    }
    for (unsigned p = 0; p < parts; p++) {
        LLVMValueRef values[3] = {operands[0].part[p], operands[1].part[p], operands[2].part[p]};
        generator->generated[at].value.part[p] = lower(generator, operation, values, count);
    }
}
