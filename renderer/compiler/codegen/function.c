// The kernel's one function: how many lanes a step takes, and the loop over steps.
#include "renderer/compiler/codegen/generator.h"

#include "renderer/formats/kernel.h"

// Above this many instructions, a second packet in flight costs more in spills and compile time than it gains.
enum { MAX_DOUBLED = 450 };
// With more values carried round a short loop, twice the packets would mostly be spilled.
enum { MAX_CARRIED = 12 };

enum { MAX_BLOCK_LENGTH = 800, STORE_WEIGHT = 6 };

typedef struct Survey {
    bool samples, has_loop, reuses_lattice;
    uint64_t memo_entries;
    uint32_t most_carried;
} Survey;

static Survey survey_program(CodeGenerator *generator) {
    const IrProgram *program = generator->program;
    Survey survey = {};
    uint32_t carried = 0;
    for (IrValue at = program->code.count - 1; at >= program->body; at--) {
        const IrInstruction *instruction = ir_at(program, at);
        survey.samples |= instruction->operation == IR_SAMPLE;
        survey.has_loop |= instruction->operation == IR_LOOP;
        carried = instruction->operation == IR_CARRY ? carried + generator->varying[at] : 0;
        if (carried > survey.most_carried) survey.most_carried = carried;
        survey.reuses_lattice |= instruction->operation == IR_MEMO && generator->varying[at];
        if (instruction->operation == IR_MEMO) survey.memo_entries += instruction->immediate;
        if (instruction->operation == IR_CHANNEL)
            generator->generated[instruction->operands[0]].channels |= 1 << instruction->immediate;
        if (ir_reads_quad(program, at) || generator->generated[at].reads_quad)
            generator->generated[generator->places[at].region].reads_quad = true;
    }
    return survey;
}

static unsigned choose_lanes(const CodeGenerator *generator, Survey survey) {
    const IrProgram *program = generator->program;
    // Vertices are few, so one vector at a time, which compiles soonest, will do. Samplers take whole packets.
    if (program->interface.stage != STAGE_FRAGMENT && !survey.samples) return generator->width;
    if (program->interface.stage != STAGE_FRAGMENT) return PACKET_LANES;
    // Short code waits on its own results, most of all in a loop, and other packets fill that time.
    size_t length = program->code.count - program->body;
    unsigned packets = length <= MAX_DOUBLED ? 2 : 1;
    if (survey.has_loop && length <= 2 * MAX_DOUBLED && survey.most_carried <= MAX_CARRIED) packets *= 2;
    while (packets < program->least_packets && packets < MAX_PARTS) packets *= 2;
    // Lattice reuse misses more often with each.
    unsigned most = (survey.reuses_lattice ? 2 : MAX_PARTS) * generator->width;
    while (packets > 1 && packets * PACKET_LANES > most) packets /= 2;
    return packets * PACKET_LANES;
}

// Work on scalars needs no phase, and what is wide enters one only for its own needs.
static bool needs_phase(const CodeGenerator *generator, IrValue at) {
    uint32_t operation = ir_operation(generator->program, at);
    return !generator->generated[at].is_wide && operation != IR_ARGUMENT && operation != IR_CHANNEL &&
           (generator->varying[at] || operation == IR_OUTPUT || ir_has(generator->program, at, IR_OPENS));
}

static void generate_instruction(CodeGenerator *generator, IrValue at) {
    uint32_t operation = ir_operation(generator->program, at);
    if (needs_phase(generator, at)) phase_enter(generator);
    if (operation < IR_PURE_COUNT)
        generate_pure(generator, at);
    else if (operation < IR_IF)
        generate_access(generator, at);
    else if (operation < IR_MEMO)
        generate_control(generator, at);
    else
        generate_memo(generator, at);
    phase_note_birth(generator, at);
}

// LLVM's scheduler is quadratic in the length of a block, and merges blocks unless a real branch parts them.
static void generate_body(CodeGenerator *generator, LLVMBasicBlockRef done) {
    size_t length = 0;
    const IrValue *order = schedule_body(generator);
    for (size_t place = generator->program->body; place < generator->program->code.count; place++) {
        IrValue at = order[place];
        LLVMBasicBlockRef block = LLVMGetInsertBlock(generator->builder);
        generate_instruction(generator, at);
        size_t weight = ir_has(generator->program, at, IR_GIVES) ? 1 : STORE_WEIGHT;
        length = LLVMGetInsertBlock(generator->builder) == block ? length + weight * generator->parts : 0;
        if (length < MAX_BLOCK_LENGTH) continue;
        block = generate_block(generator);
        generate_unless_stopped(generator, block, done);
        LLVMPositionBuilderAtEnd(generator->builder, block);
        length = 0;
    }
}

static void forget_memos_unless(const CodeGenerator *generator, LLVMValueRef resume, uint32_t entries) {
    if (!entries) return;
    LLVMBasicBlockRef forget = generate_block(generator), ready = generate_block(generator);
    LLVMBuildCondBr(generator->builder, LLVMBuildIsNull(generator->builder, resume, ""), forget, ready);
    LLVMPositionBuilderAtEnd(generator->builder, forget);
    LLVMBuildMemSet(generator->builder, generator->scratch, LLVMConstNull(LLVMInt8TypeInContext(generator->context)),
                    generate_word(generator, entries), sizeof(Row));
    LLVMBuildBr(generator->builder, ready);
    LLVMPositionBuilderAtEnd(generator->builder, ready);
}

#define CALL_FIELD(generator, type, field)                                                                             \
    generate_load(generator, (generator)->type, LLVMGetParam((generator)->function, 0), offsetof(KernelCall, field))

static LLVMValueRef packet_rows(const CodeGenerator *generator, LLVMValueRef rows, size_t ports, LLVMValueRef packet) {
    return LLVMBuildGEP2(generator->builder, LLVMArrayType2(generator->real, ports * PACKET_LANES), rows, &packet, 1,
                         "");
}

static PacketGroup group_from(const CodeGenerator *generator, LLVMValueRef first, LLVMValueRef total) {
    const StageInterface *interface = &generator->program->interface;
    LLVMBuilderRef builder = generator->builder;
    LLVMTypeRef word = generator->word;
    LLVMValueRef counts[] = {LLVMBuildSub(builder, total, first, ""), generate_word(generator, MOST_SAMPLED_PACKETS)};
    LLVMValueRef packets =
        generator->is_phased ? generate_intrinsic(generator, "llvm.umin", &word, 1, counts, 2) : total;
    return (PacketGroup){
        .inputs = packet_rows(generator, CALL_FIELD(generator, pointer, inputs), interface->inputs.count, first),
        .outputs = packet_rows(generator, CALL_FIELD(generator, pointer, outputs), interface->outputs.count, first),
        .packets = packets,
        .last_packet = LLVMBuildSub(builder, packets, generate_word(generator, 1), ""),
        .lanes = LLVMBuildMul(builder, packets, generate_word(generator, PACKET_LANES), "")};
}

static void generate_groups(CodeGenerator *generator) {
    LLVMBuilderRef builder = generator->builder;
    LLVMValueRef total = CALL_FIELD(generator, word, packets), zero = generate_word(generator, 0);
    LLVMValueRef position = generate_variable(generator, zero);
    LLVMBasicBlockRef head = generate_block(generator), done = generate_block(generator);
    LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, total, ""), done, head);

    LLVMPositionBuilderAtEnd(builder, head);
    LLVMValueRef first = generator->is_phased ? generate_read(generator, position) : zero;
    generator->group = group_from(generator, first, total);
    LIST_PUSH(generator->arena, generator->frames);
    if (!generator->is_phased) phase_enter(generator);
    generate_body(generator, done);
    phase_leave(generator);
    LLVMValueRef next = LLVMBuildAdd(builder, first, generator->group.packets, "");
    generate_write(generator, position, next);
    if (generator->is_phased)
        LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, next, total, ""), head, done);
    else
        LLVMBuildBr(builder, done);

    LLVMPositionBuilderAtEnd(builder, done);
    LLVMBuildRetVoid(builder);
}

void generate_function(CodeGenerator *generator) {
    Survey survey = survey_program(generator);
    generator->width = generator->cpu->lanes;
    generator->lanes = choose_lanes(generator, survey);
    generator->parts = generator->lanes / generator->width;
    generate_scratch(generator, survey.memo_entries);
    if (survey.samples)
        generator->arguments_offset =
            generate_scratch(generator, SAMPLE_ARGUMENT_COUNT * generator->lanes * WORD_BYTES);
    if ((generator->is_phased = phases_plan(generator)))
        generator->wide_arguments_offset =
            generate_scratch(generator, sizeof(Row) * SAMPLE_ARGUMENT_COUNT * MOST_SAMPLED_PACKETS);

    LLVMContextRef context = generator->context;
    generator->word = LLVMInt32TypeInContext(context);
    generator->real = LLVMFloatTypeInContext(context);
    generator->pointer = LLVMPointerTypeInContext(context, 0);
    generator->words = LLVMVectorType(generator->word, generator->width);
    generator->reals = LLVMVectorType(generator->real, generator->width);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), &generator->pointer, 1, false);
    generator->function = LLVMAddFunction(generator->module, "kernel", type);

    LLVMPositionBuilderAtEnd(generator->builder, generate_block(generator));
    generator->uniforms = CALL_FIELD(generator, pointer, uniforms);
    LLVMPositionBuilderBefore(generator->variable_builder, generator->uniforms);
    generator->samplers = CALL_FIELD(generator, pointer, samplers);
    generator->scratch = CALL_FIELD(generator, pointer, scratch);
    generator->stop = CALL_FIELD(generator, pointer, stop);
    forget_memos_unless(generator, CALL_FIELD(generator, word, resume), survey.memo_entries);
    generate_groups(generator);
}
