// The checker that stands between an untrusted compiler process and the code generator. It makes sure that regions
// nest, that every operand is of the right kind and has been computed, and that every immediate is in range.
#include "renderer/compiler/ir/passes.h"

typedef struct Mark {
    IrValue region;
    IrValue opener; // For an ELSE its IF, and for an END what it closes.
    bool closed;
} Mark;

typedef struct Checker {
    const IrProgram *program;
    Mark *marks;
    bool *written; // By output.
    IrValue region;
    IrValue last_end; // The END that the PHIs or RECALLs being read follow.
} Checker;

static bool is_visible(const Checker *checker, IrValue value) {
    return !checker->marks[checker->marks[value].region].closed;
}

// The closed region that this operand may come from, if any.
static IrValue source_region(const Checker *checker, uint32_t operation, int operand) {
    IrValue last = checker->marks[checker->last_end].opener;
    if (operation == IR_RECALL || (operation == IR_PHI && operand == 2)) return last;
    return operation == IR_PHI && operand == 1 ? checker->marks[last].opener : 0;
}

static const char *check_operands(const Checker *checker, IrValue at) {
    const IrProgram *program = checker->program;
    const IrInstruction *instruction = ir_at(program, at);
    for (int k = 0; k < 3; k++) {
        IrValue operand = instruction->operands[k];
        uint32_t kind = IR_OPERATIONS[instruction->operation].operands[k];
        if (operand >= at) return "an operand comes later";
        if (!operand && (kind == IR_NONE || kind == IR_ARGUMENT)) continue;
        if (kind == IR_VALUE ? !ir_has(program, operand, IR_GIVES) : ir_operation(program, operand) != kind)
            return "an operand is of the wrong kind";
        bool handed_out = checker->marks[operand].region == source_region(checker, instruction->operation, k);
        if (!handed_out && (instruction->operation == IR_RECALL || !is_visible(checker, operand)))
            return "an operand is not visible";
        if (at < program->body && ir_operation(program, operand) == IR_INPUT) return "per-draw work reads an input";
    }
    return NULL;
}

static bool immediates_fit(const Checker *checker, const IrInstruction *instruction) {
    const StageInterface *interface = &checker->program->interface;
    uint32_t immediate = instruction->immediate, detail = instruction->detail;
    switch (instruction->operation) {
    case IR_INPUT: return immediate < interface->inputs.count;
    case IR_UNIFORM:
    case IR_UNIFORM_AT:
        return immediate < interface->uniforms.count &&
               detail < ir_uniform_length(&interface->uniforms.items[immediate]);
    case IR_TABLE_AT: return detail && (uint64_t)immediate + detail <= checker->program->table.count;
    case IR_OUTPUT: return immediate < interface->outputs.count;
    case IR_ARGUMENT: return immediate < SAMPLE_ARGUMENT_COUNT;
    case IR_SAMPLE: return immediate < interface->textures.count && detail < SAMPLE_MODE_COUNT;
    case IR_CHANNEL: return immediate < 4;
    case IR_DECLARE: return immediate > 0;
    case IR_MEMO: return immediate > 0 && immediate <= IR_MAX_MEMO_ENTRIES;
    default: return true;
    }
}

static bool stands_right(const Checker *checker, IrValue at) {
    const IrProgram *program = checker->program;
    const IrInstruction *instruction = ir_at(program, at);
    uint32_t operation = instruction->operation, before = ir_operation(program, at - 1);
    uint32_t around = ir_operation(program, checker->region);
    if (at < program->body) return ir_has(program, at, IR_LEAF) || ir_is_pure(program, at);
    if (around == IR_MEMO) return ir_has(program, at, IR_MOVABLE) || operation == IR_KEEP || operation == IR_END_MEMO;
    switch (operation) {
    case IR_OUTPUT: return !checker->region;
    case IR_ELSE: return around == IR_IF;
    case IR_END_IF: return around == IR_ELSE;
    case IR_PHI: return before == IR_END_IF || before == IR_PHI;
    case IR_CARRY: return before == IR_LOOP || before == IR_CARRY;
    case IR_CAPTURE: return before == IR_BREAK || before == IR_CAPTURE;
    case IR_RECALL: return before == IR_END_MEMO || before == IR_RECALL;
    case IR_BREAK:
    case IR_NEXT:
    case IR_END_LOOP: return around == IR_LOOP;
    case IR_NONE:
    case IR_KEEP:
    case IR_END_MEMO:
    case IR_BLOCK:
    case IR_END_BLOCK:
    case IR_JUMP: return false;
    default: return !ir_has(program, at, IR_LEAF);
    }
}

// What the code generator reads when a region opens must be there already.
static bool fits_its_region(const Checker *checker, IrValue at) {
    const IrInstruction *instruction = ir_at(checker->program, at);
    if (instruction->operation == IR_CARRY) return instruction->operands[0] < checker->region;
    if (instruction->operation != IR_PHI) return true;
    IrValue start = source_region(checker, IR_PHI, 1);
    return instruction->operands[0] == ir_at(checker->program, start)->operands[0];
}

static const char *check_instruction(Checker *checker, IrValue at) {
    const IrProgram *program = checker->program;
    const IrInstruction *instruction = ir_at(program, at);
    if (instruction->operation >= IR_OPERATION_COUNT) return "an unknown operation";
    if (!stands_right(checker, at)) return "an instruction is out of place";
    const char *fault = check_operands(checker, at);
    if (fault) return fault;
    if (!fits_its_region(checker, at)) return "an instruction does not fit its region";
    if (!immediates_fit(checker, instruction)) return "an immediate is out of range";

    Mark *marks = checker->marks;
    if (instruction->operation == IR_OUTPUT) checker->written[instruction->immediate] = true;
    if (ir_has(program, at, IR_CLOSES)) {
        marks[at].opener = checker->region;
        marks[checker->region].closed = true;
        checker->region = marks[checker->region].region;
        checker->last_end = at;
    }
    marks[at].region = checker->region;
    if (ir_has(program, at, IR_OPENS)) checker->region = at;
    return NULL;
}

const char *ir_check(const IrProgram *program, Arena *arena, IrValue *culprit) {
    size_t outputs = program->interface.outputs.count;
    Checker checker = {program, ARENA_NEW(arena, Mark, program->code.count), ARENA_NEW(arena, bool, outputs)};
    *culprit = 0;
    if (!checker.marks || !checker.written) return "it is too large";
    if (!program->body || program->body > program->code.count) return "the body is misplaced";
    const IrInstruction *none = ir_at(program, 0);
    if (none->operation != IR_NONE) return "it does not start with NONE";
    for (*culprit = 1; *culprit < program->code.count; ++*culprit) {
        const char *fault = check_instruction(&checker, *culprit);
        if (fault) return fault;
    }
    if (checker.region) return "a region is not closed";
    for (size_t i = 0; i < outputs; i++)
        if (!checker.written[i]) return "an output is not written";
    return NULL;
}
