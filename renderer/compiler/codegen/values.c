// Small things that every part of the generator builds with.
#include "renderer/compiler/codegen/generator.h"

#include "renderer/formats/kernel.h"

#include <string.h>

static bool is_vector(LLVMValueRef value) { return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind; }

LLVMValueRef generate_word(const CodeGenerator *generator, uint32_t bits) {
    return LLVMConstInt(generator->word, bits, false);
}

LLVMValueRef generate_offset(const CodeGenerator *generator, LLVMValueRef base, uint64_t bytes) {
    if (!bytes) return base;
    LLVMValueRef index = LLVMConstInt(LLVMInt64TypeInContext(generator->context), bytes, false);
    return LLVMBuildInBoundsGEP2(generator->builder, LLVMInt8TypeInContext(generator->context), base, &index, 1, "");
}

LLVMValueRef generate_load(const CodeGenerator *generator, LLVMTypeRef type, LLVMValueRef base, uint64_t bytes) {
    return LLVMBuildLoad2(generator->builder, type, generate_offset(generator, base, bytes), "");
}

void generate_store(const CodeGenerator *generator, LLVMValueRef value, LLVMValueRef base, uint64_t bytes) {
    LLVMBuildStore(generator->builder, value, generate_offset(generator, base, bytes));
}

LLVMValueRef generate_as_words(const CodeGenerator *generator, LLVMValueRef value) {
    return LLVMBuildBitCast(generator->builder, value, is_vector(value) ? generator->words : generator->word, "");
}

LLVMValueRef generate_as_reals(const CodeGenerator *generator, LLVMValueRef value) {
    return LLVMBuildBitCast(generator->builder, value, is_vector(value) ? generator->reals : generator->real, "");
}

LLVMValueRef generate_shuffle(const CodeGenerator *generator, LLVMValueRef vector, unsigned keep, unsigned flip) {
    LLVMValueRef lanes[PACKET_LANES];
    for (unsigned i = 0; i < generator->width; i++) lanes[i] = generate_word(generator, (i & keep) ^ flip);
    return LLVMBuildShuffleVector(generator->builder, vector, LLVMGetPoison(LLVMTypeOf(vector)),
                                  LLVMConstVector(lanes, generator->width), "");
}

LLVMValueRef generate_splat(const CodeGenerator *generator, LLVMValueRef scalar) {
    LLVMValueRef empty = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), generator->width));
    LLVMValueRef first = LLVMBuildInsertElement(generator->builder, empty, scalar, generate_word(generator, 0), "");
    return LLVMBuildShuffleVector(generator->builder, first, empty, LLVMConstNull(generator->words), "");
}

LLVMValueRef generate_like(const CodeGenerator *generator, LLVMValueRef like, uint32_t bits) {
    LLVMValueRef word = generate_word(generator, bits);
    return LLVMConstBitCast(is_vector(like) ? generate_splat(generator, word) : word, LLVMTypeOf(like));
}

unsigned generate_part_count(const CodeGenerator *generator, bool as_vectors) {
    return as_vectors ? generator->parts : 1;
}

// Whatever lies in memory is loaded at each use, which costs less than the register that would hold it.
static LLVMValueRef fetch(CodeGenerator *generator, IrValue value, unsigned part) {
    const IrInstruction *instruction = ir_at(generator->program, value);
    const Generated *generated = &generator->generated[value];
    if (instruction->operation == IR_CONSTANT) return generate_word(generator, instruction->immediate);
    if (instruction->operation == IR_INPUT)
        return generate_load(generator, generator->reals, phase_enter(generator)->inputs.part[part],
                             instruction->immediate * sizeof(Row));
    if (value < generator->program->body)
        return generate_load(generator, generator->real, generator->uniforms, generated->offset);
    bool is_elsewhere = generator->varying[value] && (generated->is_wide || generated->phase != generator->phase);
    if (instruction->operation == IR_CHANNEL && (generated->is_wide || !is_elsewhere))
        return generate_channel(generator, value, part);
    if (is_elsewhere) return phase_recall(generator, value, part);
    if (instruction->operation != IR_RECALL) return generated->value.part[part];
    IrValue keep = instruction->operands[0];
    return generate_load(generator, generator->varying[value] ? generator->reals : generator->real,
                         generator->generated[generator->places[keep].region].value.part[0],
                         generator->generated[keep].offset + part * generator->width * WORD_BYTES);
}

Parts generate_operand(CodeGenerator *generator, IrValue value, bool as_vectors) {
    Parts result = {{fetch(generator, value, 0)}};
    if (!as_vectors) return result;
    bool varies = generator->varying[value];
    if (!varies) result.part[0] = generate_splat(generator, result.part[0]);
    for (unsigned p = 1; p < generator->parts; p++)
        result.part[p] = varies ? fetch(generator, value, p) : result.part[0];
    return result;
}

LLVMValueRef generate_is_true(const CodeGenerator *generator, LLVMValueRef mask) {
    mask = generate_as_words(generator, mask);
    return LLVMBuildICmp(generator->builder, LLVMIntSLT, mask, LLVMConstNull(LLVMTypeOf(mask)), "");
}

LLVMValueRef generate_select(const CodeGenerator *generator, LLVMValueRef mask, LLVMValueRef a, LLVMValueRef b) {
    // Vectors blend as floats in one instruction; scalars choose without a branch as integers.
    LLVMValueRef (*cast)(const CodeGenerator *, LLVMValueRef) = is_vector(a) ? generate_as_reals : generate_as_words;
    return LLVMBuildSelect(generator->builder, generate_is_true(generator, mask), cast(generator, a),
                           cast(generator, b), "");
}

LLVMValueRef generate_intrinsic(const CodeGenerator *generator, const char *name, LLVMTypeRef *overloads,
                                size_t overload_count, LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef function = LLVMGetIntrinsicDeclaration(generator->module, LLVMLookupIntrinsicID(name, strlen(name)),
                                                        overloads, overload_count);
    return LLVMBuildCall2(generator->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

LLVMValueRef generate_outlined(const CodeGenerator *generator, const char *name, OutlinedBody *body,
                               LLVMValueRef *operands, unsigned count) {
    const char *symbol = arena_format(generator->arena, "outlined.%s", name);
    LLVMValueRef function = LLVMGetNamedFunction(generator->module, symbol);
    if (!function) {
        LLVMTypeRef types[3] = {};
        for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(operands[i]);
        function = LLVMAddFunction(generator->module, symbol, LLVMFunctionType(types[0], types, count, false));
        LLVMSetLinkage(function, LLVMPrivateLinkage);
        LLVMBasicBlockRef caller = LLVMGetInsertBlock(generator->builder);
        LLVMPositionBuilderAtEnd(generator->builder, LLVMAppendBasicBlockInContext(generator->context, function, ""));
        LLVMValueRef parameters[3];
        LLVMGetParams(function, parameters);
        LLVMBuildRet(generator->builder, body(generator, name, parameters, count));
        LLVMPositionBuilderAtEnd(generator->builder, caller);
    }
    return LLVMBuildCall2(generator->builder, LLVMGlobalGetValueType(function), function, operands, count, "");
}

LLVMBasicBlockRef generate_block(const CodeGenerator *generator) {
    return LLVMAppendBasicBlockInContext(generator->context, generator->function, "");
}

void generate_seldom(const CodeGenerator *generator, LLVMValueRef condition, LLVMBasicBlockRef otherwise) {
    static const char KIND[] = "prof", NAME[] = "branch_weights";
    enum { ODDS_AGAINST = 16 };
    LLVMContextRef context = generator->context;
    LLVMMetadataRef weights[] = {LLVMMDStringInContext2(context, NAME, strlen(NAME)),
                                 LLVMValueAsMetadata(generate_word(generator, 1)),
                                 LLVMValueAsMetadata(generate_word(generator, ODDS_AGAINST))};
    LLVMBasicBlockRef block = generate_block(generator);
    LLVMSetMetadata(LLVMBuildCondBr(generator->builder, condition, block, otherwise),
                    LLVMGetMDKindIDInContext(context, KIND, strlen(KIND)),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, weights, COUNT_OF(weights))));
    LLVMPositionBuilderAtEnd(generator->builder, block);
}

static LLVMTypeRef type_of_variable(const CodeGenerator *generator, LLVMValueRef variable) {
    return LLVMIsAAllocaInst(variable) ? LLVMGetAllocatedType(variable) : generator->reals;
}

LLVMValueRef generate_variable(const CodeGenerator *generator, LLVMValueRef initial) {
    LLVMValueRef variable =
        LLVMBuildAlloca(generator->variable_builder, is_vector(initial) ? generator->reals : generator->word, "");
    generate_write(generator, variable, initial);
    return variable;
}

LLVMValueRef generate_read(const CodeGenerator *generator, LLVMValueRef variable) {
    return LLVMBuildLoad2(generator->builder, type_of_variable(generator, variable), variable, "");
}

void generate_write(const CodeGenerator *generator, LLVMValueRef variable, LLVMValueRef value) {
    LLVMBuildStore(generator->builder,
                   LLVMBuildBitCast(generator->builder, value, type_of_variable(generator, variable), ""), variable);
}

uint32_t generate_scratch(CodeGenerator *generator, uint64_t bytes) {
    uint64_t offset = generator->scratch_size;
    generator->scratch_size += (bytes + sizeof(Row) - 1) / sizeof(Row) * sizeof(Row);
    return offset;
}
