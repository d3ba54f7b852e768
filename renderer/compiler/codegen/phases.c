// Cuts a kernel at its samples. A sampler is far quicker on several packets at once, so the work before a sample is
// done for a whole group of packets, then the sample, and then the work after it. Each such loop is a phase, and a
// value that outlives its own waits in a row for each packet.
//
// What stands outside the phases is "wide": those samples, and the branches and loops round them, with their
// variables. All of a group's lanes run a wide branch if any takes it.
#include "renderer/compiler/codegen/generator.h"

#include "renderer/formats/kernel.h"

// Each costs scratch memory.
enum { MOST_WIDE_SAMPLES = 256 };
// A longer branch gains more by being skipped for single packets.
enum { LONGEST_WIDE_VARYING_BRANCH = 200 };

// The IF or the LOOP that a marker belongs to.
static IrValue opener_of(const CodeGenerator *generator, IrValue marker) {
    if (ir_operation(generator->program, marker) == IR_ELSE) marker = generator->places[marker].partner;
    return ir_has(generator->program, marker, IR_OPENS) ? marker : generator->places[marker].partner;
}

static IrValue region_round(const CodeGenerator *generator, IrValue at) {
    IrValue region = generator->places[at].region;
    return region ? opener_of(generator, region) : 0;
}

static bool is_narrow_in_itself(const CodeGenerator *generator, IrValue at) {
    uint32_t operation = ir_operation(generator->program, at);
    if (operation != IR_IF) return operation == IR_MEMO || generator->varying[at];
    IrValue end = generator->places[generator->places[at].partner].partner;
    return generator->varying[at] && end - at > LONGEST_WIDE_VARYING_BRANCH;
}

// A lattice's entries follow one packet through a loop's rounds. Lanes that do not take a branch might never leave a
// loop in it. And wide variables are overwritten one by one.
static bool *find_narrow_regions(const CodeGenerator *generator) {
    const IrProgram *program = generator->program;
    bool *narrow = ARENA_NEW(generator->arena, bool, program->code.count);
    for (IrValue at = program->body; at < program->code.count; at++) {
        uint32_t operation = ir_operation(program, at);
        narrow[at] = is_narrow_in_itself(generator, at);
        if (operation == IR_NEXT && ir_operation(program, ir_at(program, at)->operands[1]) == IR_CARRY)
            narrow[region_round(generator, at)] = true;
        for (IrValue region = at; operation == IR_MEMO && region; region = region_round(generator, region))
            narrow[region] |= ir_operation(program, region) == IR_LOOP;
        for (IrValue region = at; operation == IR_LOOP && region; region = region_round(generator, region))
            narrow[region] |= generator->varying[region];
    }
    return narrow;
}

static bool widen_sample(const CodeGenerator *generator, const bool *narrow, IrValue sample) {
    for (IrValue region = region_round(generator, sample); region; region = region_round(generator, region))
        if (narrow[region]) return false;
    for (IrValue at = sample; at; at = region_round(generator, at)) generator->generated[at].is_wide = true;
    return true;
}

static void widen_parts_of_regions(const CodeGenerator *generator) {
    const IrProgram *program = generator->program;
    Generated *generated = generator->generated;
    for (IrValue at = program->body; at < program->code.count; at++) {
        switch (ir_operation(program, at)) {
        case IR_ELSE:
        case IR_END_IF:
        case IR_END_LOOP: generated[at].is_wide = generated[opener_of(generator, at)].is_wide; break;
        case IR_PHI:
        case IR_CARRY:
        case IR_CAPTURE: generated[at].is_wide = generated[at - 1].is_wide; break;
        case IR_BREAK:
        case IR_NEXT: generated[at].is_wide = generated[generator->places[at].region].is_wide; break;
        case IR_CHANNEL:
        case IR_RESULT: generated[at].is_wide = generated[ir_at(program, at)->operands[0]].is_wide; break;
        default: break;
        }
        if (ir_operation(program, at) == IR_CAPTURE)
            generated[ir_at(program, at)->operands[0]].is_wide = generated[at].is_wide;
    }
}

bool phases_plan(const CodeGenerator *generator) {
    const IrProgram *program = generator->program;
    if (program->interface.stage != STAGE_FRAGMENT) return false;
    // An array has room for one step.
    for (IrValue at = program->body; at < program->code.count; at++)
        if (ir_operation(program, at) == IR_DECLARE) return false;
    const bool *narrow = find_narrow_regions(generator);
    size_t count = 0;
    bool awaits_loop = false; // A narrow loop's slots start in its own phase.
    for (IrValue at = program->body; at < program->code.count && count < MOST_WIDE_SAMPLES; at++) {
        uint32_t operation = ir_operation(program, at);
        awaits_loop = operation == IR_SLOT || (awaits_loop && operation != IR_LOOP);
        count += operation == IR_SAMPLE && !awaits_loop && widen_sample(generator, narrow, at);
    }
    widen_parts_of_regions(generator);
    return count;
}

// Where each part of the step that starts at `lane` lies. Past the last packet, that one is shaded once more.
static Parts locate_parts(const CodeGenerator *generator, LLVMValueRef rows, size_t ports, LLVMValueRef lane) {
    LLVMBuilderRef builder = generator->builder;
    LLVMTypeRef packet_type = LLVMArrayType2(generator->real, ports * PACKET_LANES), word = generator->word;
    LLVMValueRef packet = LLVMBuildUDiv(builder, lane, generate_word(generator, PACKET_LANES), "");
    LLVMValueRef within = generate_word(generator, 0), start = NULL;
    if (generator->lanes < PACKET_LANES)
        within = LLVMBuildURem(builder, lane, generate_word(generator, PACKET_LANES), "");
    Parts parts = {};
    for (unsigned p = 0; p < generator->parts; p++) {
        unsigned offset = p * generator->width % PACKET_LANES;
        if (p && !offset) {
            LLVMValueRef choices[] = {LLVMBuildAdd(builder, packet, generate_word(generator, 1), ""),
                                      generator->group.last_packet};
            packet = generate_intrinsic(generator, "llvm.umin", &word, 1, choices, 2);
        }
        if (!offset) start = LLVMBuildGEP2(builder, packet_type, rows, (LLVMValueRef[]){packet, within}, 2, "");
        parts.part[p] = generate_offset(generator, start, offset * WORD_BYTES);
    }
    return parts;
}

const Phase *phase_enter(CodeGenerator *generator) {
    if (generator->phase) return generator->phase;
    const StageInterface *interface = &generator->program->interface;
    Phase *phase = generator->phase = ARENA_NEW(generator->arena, Phase, 1);
    phase->position = generate_variable(generator, generate_word(generator, 0));
    phase->head = generate_block(generator);
    phase->entry = LLVMBuildBr(generator->builder, phase->head);
    LLVMPositionBuilderAtEnd(generator->builder, phase->head);
    phase->lane = generate_read(generator, phase->position);
    phase->inputs = locate_parts(generator, generator->group.inputs, interface->inputs.count, phase->lane);
    phase->outputs = locate_parts(generator, generator->group.outputs, interface->outputs.count, phase->lane);
    if (generator->is_phased) {
        phase->waiting = locate_parts(generator, generator->scratch, 1, phase->lane);
        phase->arguments = locate_parts(generator, generator->scratch, SAMPLE_ARGUMENT_COUNT, phase->lane);
        phase->results = locate_parts(generator, generator->scratch, 4, phase->lane);
    }
    generate_memo_counters(generator);
    return phase;
}

void phase_leave(CodeGenerator *generator) {
    const Phase *phase = generator->phase;
    if (!phase) return;
    LLVMBuilderRef builder = generator->builder;
    LLVMValueRef lane = LLVMBuildAdd(builder, phase->lane, generate_word(generator, generator->lanes), "");
    generate_write(generator, phase->position, lane);
    LLVMBasicBlockRef after = generate_block(generator);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, lane, generator->group.lanes, ""), phase->head, after);
    LLVMPositionBuilderAtEnd(builder, after);
    generator->phase = NULL;
}

LLVMValueRef phase_variable(CodeGenerator *generator, LLVMValueRef initial) {
    LLVMValueRef entry = phase_enter(generator)->entry;
    LLVMBasicBlockRef block = LLVMGetInsertBlock(generator->builder);
    LLVMPositionBuilderBefore(generator->builder, entry);
    LLVMValueRef variable = generate_variable(generator, initial);
    LLVMPositionBuilderAtEnd(generator->builder, block);
    return variable;
}

void phase_make_rows(CodeGenerator *generator, IrValue value) {
    generator->generated[value].rows = generate_scratch(generator, MOST_SAMPLED_PACKETS * sizeof(Row));
}

LLVMValueRef phase_row(CodeGenerator *generator, IrValue value, unsigned part) {
    return generate_offset(generator, phase_enter(generator)->waiting.part[part], generator->generated[value].rows);
}

void phase_note_birth(const CodeGenerator *generator, IrValue value) {
    Generated *generated = &generator->generated[value];
    if (ir_operation(generator->program, value) == IR_CHANNEL) { // Its rows are filled by the sample.
        const Generated *sample = &generator->generated[ir_at(generator->program, value)->operands[0]];
        generated->phase = sample->phase, generated->block = sample->block, generated->made = sample->made;
        return;
    }
    generated->phase = generator->phase;
    generated->block = LLVMGetInsertBlock(generator->builder);
    generated->made = LLVMGetLastInstruction(generated->block);
}

// The first use in a later phase goes back and stores it.
LLVMValueRef phase_recall(CodeGenerator *generator, IrValue value, unsigned part) {
    const Generated *generated = &generator->generated[value];
    if (!generated->rows) {
        Phase *phase = generator->phase;
        LLVMBasicBlockRef block = LLVMGetInsertBlock(generator->builder);
        generator->phase = generated->phase;
        LLVMPositionBuilderBefore(generator->builder, generated->made ? LLVMGetNextInstruction(generated->made)
                                                                      : LLVMGetFirstInstruction(generated->block));
        Parts parts = generate_operand(generator, value, true);
        phase_make_rows(generator, value);
        for (unsigned p = 0; p < generator->parts; p++)
            generate_write(generator, phase_row(generator, value, p), parts.part[p]);
        generator->phase = phase;
        LLVMPositionBuilderAtEnd(generator->builder, block);
    }
    return generate_read(generator, phase_row(generator, value, part));
}
