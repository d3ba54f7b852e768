// Everything that reads or writes memory: outputs, indexed uniforms, arrays, and calls to samplers.
// Every index is clamped. An array is stored element after element, each with all the lanes of a step.
#include "renderer/compiler/codegen/generator.h"

#include "renderer/formats/kernel.h"

static const Parts *current_mask(const CodeGenerator *generator) {
    return &generator->frames.items[generator->frames.count - 1].mask;
}

static uint32_t part_bytes(const CodeGenerator *generator, unsigned part) {
    return part * generator->width * WORD_BYTES;
}

static LLVMValueRef clamp_index(const CodeGenerator *generator, LLVMValueRef index, uint32_t length) {
    index = generate_as_words(generator, index);
    LLVMTypeRef type = LLVMTypeOf(index);
    LLVMValueRef above[] = {index, generate_like(generator, index, 0)};
    LLVMValueRef below[] = {generate_intrinsic(generator, "llvm.smax", &type, 1, above, 2),
                            generate_like(generator, index, length - 1)};
    return generate_intrinsic(generator, "llvm.smin", &type, 1, below, 2);
}

static LLVMValueRef word_address(const CodeGenerator *generator, LLVMValueRef base, LLVMValueRef index) {
    return LLVMBuildGEP2(generator->builder, generator->real, base, &index, 1, "");
}

static LLVMValueRef every_lane(const CodeGenerator *generator) {
    return LLVMConstAllOnes(LLVMVectorType(LLVMInt1TypeInContext(generator->context), generator->width));
}

static LLVMValueRef gather(const CodeGenerator *generator, LLVMValueRef addresses) {
    LLVMTypeRef types[] = {generator->reals, LLVMTypeOf(addresses)};
    LLVMValueRef arguments[] = {addresses, generate_word(generator, WORD_BYTES), every_lane(generator),
                                LLVMConstNull(generator->reals)};
    return generate_intrinsic(generator, "llvm.masked.gather", types, 2, arguments, 4);
}

// Takes a vector of floats and their addresses.
static LLVMValueRef scatter(const CodeGenerator *generator, const char *intrinsic, LLVMValueRef *operands, unsigned) {
    LLVMTypeRef types[] = {LLVMTypeOf(operands[0]), LLVMTypeOf(operands[1])};
    LLVMValueRef arguments[] = {operands[0], operands[1], generate_word(generator, WORD_BYTES), every_lane(generator)};
    generate_intrinsic(generator, intrinsic, types, 2, arguments, 4);
    return operands[0];
}

static void look_up(CodeGenerator *generator, IrValue at, uint32_t offset, uint32_t length) {
    bool varies = generator->varying[at];
    Parts index = generate_operand(generator, ir_at(generator->program, at)->operands[0], varies);
    LLVMValueRef base = generate_offset(generator, generator->uniforms, offset);
    for (unsigned p = 0; p < generate_part_count(generator, varies); p++) {
        LLVMValueRef address = word_address(generator, base, clamp_index(generator, index.part[p], length));
        generator->generated[at].value.part[p] =
            varies ? gather(generator, address) : generate_load(generator, generator->real, address, 0);
    }
}

static void declare_array(CodeGenerator *generator, IrValue at) {
    // One spare element takes the stores of lanes that are switched off.
    uint64_t bytes = (ir_at(generator->program, at)->immediate + UINT64_C(1)) * generator->lanes * WORD_BYTES;
    generator->generated[at].offset = generate_scratch(generator, bytes);
    LLVMBuildMemSet(generator->builder, generate_offset(generator, generator->scratch, generator->generated[at].offset),
                    LLVMConstNull(LLVMInt8TypeInContext(generator->context)),
                    LLVMConstInt(LLVMInt64TypeInContext(generator->context), bytes, false), sizeof(Row));
}

// One part's element: a vector's address for a scalar index, else an address for each lane.
static LLVMValueRef element_address(const CodeGenerator *generator, IrValue array, LLVMValueRef index, unsigned part) {
    LLVMBuilderRef builder = generator->builder;
    LLVMValueRef word = LLVMBuildMul(builder, index, generate_like(generator, index, generator->lanes), "");
    if (LLVMTypeOf(index) == generator->words) {
        LLVMValueRef lanes[PACKET_LANES];
        for (unsigned i = 0; i < generator->width; i++) lanes[i] = generate_word(generator, i);
        word = LLVMBuildAdd(builder, word, LLVMConstVector(lanes, generator->width), "");
    }
    uint64_t offset = generator->generated[array].offset + part_bytes(generator, part);
    return word_address(generator, generate_offset(generator, generator->scratch, offset), word);
}

static void access_array(CodeGenerator *generator, IrValue at) {
    const IrValue *operands = ir_at(generator->program, at)->operands;
    uint32_t length = ir_at(generator->program, operands[0])->immediate;
    bool scattered = generator->varying[operands[1]];
    Parts indices = generate_operand(generator, operands[1], scattered);
    Parts stored = operands[2] ? generate_operand(generator, operands[2], true) : (Parts){};
    for (unsigned p = 0; p < generator->parts; p++) {
        LLVMValueRef index = clamp_index(generator, indices.part[scattered ? p : 0], length), value = stored.part[p];
        LLVMValueRef mask = value ? current_mask(generator)->part[p] : NULL;
        if (mask && scattered)
            index = generate_as_words(generator,
                                      generate_select(generator, mask, index, generate_like(generator, index, length)));
        LLVMValueRef address = element_address(generator, operands[0], index, p);
        if (!value) {
            generator->generated[at].value.part[p] =
                scattered ? gather(generator, address) : generate_load(generator, generator->reals, address, 0);
        } else if (scattered) {
            generate_outlined(generator, "llvm.masked.scatter", scatter,
                              (LLVMValueRef[]){generate_as_reals(generator, value), address}, 2);
        } else {
            if (mask)
                value = generate_select(generator, mask, value, generate_load(generator, generator->reals, address, 0));
            generate_store(generator, value, address, 0);
        }
    }
}

// Where a part's lanes of one row are, in scratch memory that has `rows` rows for each packet of a step.
static uint64_t row_offset(const CodeGenerator *generator, uint32_t start, unsigned rows, unsigned row, unsigned part) {
    unsigned lane = part * generator->width;
    return start + (lane / PACKET_LANES * rows + row) * sizeof(Row) + lane % PACKET_LANES * WORD_BYTES;
}

static LLVMValueRef argument_address(CodeGenerator *generator, bool is_wide, unsigned row, unsigned part) {
    if (is_wide)
        return generate_offset(generator, phase_enter(generator)->arguments.part[part],
                               generator->wide_arguments_offset + row * sizeof(Row));
    return generate_offset(generator, generator->scratch,
                           row_offset(generator, generator->arguments_offset, SAMPLE_ARGUMENT_COUNT, row, part));
}

static void store_arguments(CodeGenerator *generator, IrValue at) {
    const IrProgram *program = generator->program;
    const IrInstruction *sample = ir_at(program, at);
    IrValue arguments[SAMPLE_ARGUMENT_COUNT] = {};
    for (IrValue list = sample->operands[0]; list; list = ir_at(program, list)->operands[1])
        arguments[ir_at(program, list)->immediate] = ir_at(program, list)->operands[0];
    unsigned rows = ir_sample_rows(program->interface.textures.items[sample->immediate].shape, sample->detail);
    for (unsigned row = 0; row < SAMPLE_ARGUMENT_COUNT; row++) {
        if (!(rows >> row & 1)) continue;
        Parts value = arguments[row] ? generate_operand(generator, arguments[row], true) : (Parts){};
        for (unsigned p = 0; p < generator->parts; p++)
            generate_store(generator, arguments[row] ? value.part[p] : LLVMConstNull(generator->reals),
                           argument_address(generator, generator->generated[at].is_wide, row, p), 0);
    }
}

// Each sample has result rows of its own, where its channels wait until they are needed.
static void call_sampler(CodeGenerator *generator, IrValue at) {
    const IrInstruction *sample = ir_at(generator->program, at);
    Generated *generated = &generator->generated[at];
    unsigned room = generated->is_wide ? MOST_SAMPLED_PACKETS : generator->lanes / PACKET_LANES;
    generated->offset = generate_scratch(generator, 4 * sizeof(Row) * room);
    store_arguments(generator, at);
    if (generated->is_wide) phase_leave(generator);

    LLVMTypeRef pointer = generator->pointer,
                parameters[] = {pointer, pointer, pointer, generator->word, generator->word};
    LLVMValueRef sampler = generate_load(generator, pointer, generator->samplers, sample->immediate * sizeof(void *));
    LLVMValueRef values[] = {
        sampler,
        generate_offset(generator, generator->scratch,
                        generated->is_wide ? generator->wide_arguments_offset : generator->arguments_offset),
        generate_offset(generator, generator->scratch, generated->offset),
        generate_word(generator, generated->channels),
        generated->is_wide ? generator->group.packets : generate_word(generator, room)};
    LLVMBuildCall2(generator->builder,
                   LLVMFunctionType(LLVMVoidTypeInContext(generator->context), parameters, COUNT_OF(parameters), false),
                   generate_load(generator, pointer, sampler, sample->detail * sizeof(void *)), values,
                   COUNT_OF(values), "");
}

LLVMValueRef generate_channel(CodeGenerator *generator, IrValue at, unsigned part) {
    const IrInstruction *channel = ir_at(generator->program, at);
    const Generated *sample = &generator->generated[channel->operands[0]];
    if (sample->is_wide)
        return generate_load(generator, generator->reals, phase_enter(generator)->results.part[part],
                             sample->offset + channel->immediate * sizeof(Row));
    return generate_load(generator, generator->reals, generator->scratch,
                         row_offset(generator, sample->offset, 4, channel->immediate, part));
}

void generate_access(CodeGenerator *generator, IrValue at) {
    const IrInstruction *instruction = ir_at(generator->program, at);
    switch (instruction->operation) {
    case IR_OUTPUT: {
        Parts value = generate_operand(generator, instruction->operands[0], true);
        for (unsigned p = 0; p < generator->parts; p++)
            generate_store(generator, value.part[p], generator->phase->outputs.part[p],
                           instruction->immediate * sizeof(Row));
        break;
    }
    case IR_UNIFORM_AT: {
        const Uniform *uniform = &generator->program->interface.uniforms.items[instruction->immediate];
        look_up(generator, at, uniform->offset * WORD_BYTES, ir_uniform_length(uniform));
        break;
    }
    case IR_TABLE_AT:
        look_up(generator, at, generator->table_offset + instruction->immediate * WORD_BYTES, instruction->detail);
        break;
    case IR_DECLARE: declare_array(generator, at); break;
    case IR_GET:
    case IR_SET: access_array(generator, at); break;
    case IR_SAMPLE: call_sampler(generator, at); break;
    default: break;
    }
}
