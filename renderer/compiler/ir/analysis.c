#include "renderer/compiler/ir/analysis.h"

IrPlace *ir_find_places(const IrProgram *program, Arena *arena) {
    IrPlace *places = ARENA_NEW(arena, IrPlace, program->code.count);
    IrValue region = 0;
    for (IrValue at = 1; at < program->code.count; at++) {
        if (ir_has(program, at, IR_CLOSES)) {
            // Until it is closed, an ELSE remembers its IF.
            places[at].partner = ir_operation(program, region) == IR_ELSE ? places[region].partner : region;
            places[region].partner = at;
            region = places[region].region;
        }
        places[at].region = region;
        if (ir_has(program, at, IR_OPENS)) region = at;
    }
    return places;
}

// The earlier instruction that starts to vary because of this one, if any.
static IrValue spreads_back_to(const IrProgram *program, const IrPlace *places, const bool *varying, IrValue at) {
    const IrInstruction *instruction = ir_at(program, at);
    switch (instruction->operation) {
    case IR_NEXT: return varying[at] ? instruction->operands[0] : 0;
    case IR_BREAK: return varying[at] ? places[at].region : 0;
    case IR_CAPTURE: return varying[at] || varying[places[at].region] ? instruction->operands[0] : 0;
    default: return 0;
    }
}

// Starts from "nothing varies" and repeats until loops add nothing.
bool *ir_find_varying(const IrProgram *program, const IrPlace *places, Arena *arena) {
    bool *varying = ARENA_NEW(arena, bool, program->code.count);
    for (bool changed = true; changed;) {
        changed = false;
        for (IrValue at = 1; at < program->code.count; at++) {
            const IrInstruction *instruction = ir_at(program, at);
            uint32_t operation = instruction->operation;
            varying[at] |= operation == IR_INPUT || operation == IR_SAMPLE || operation == IR_DECLARE;
            for (int k = 0; k < 3; k++) varying[at] |= varying[instruction->operands[k]];
            IrValue earlier = spreads_back_to(program, places, varying, at);
            if (earlier && !varying[earlier]) changed = varying[earlier] = true;
        }
    }
    return varying;
}
