// Runs the straight-line part of a vertex program on two made-up vertices, knowing only the matrices that place a mesh.
#include "renderer/compiler/ir/passes.h"

#include "renderer/formats/evaluate.h"

#include <string.h>

enum { WORLD_SCALE = 2, PROJECTION_SCALE = 4 };

typedef struct Traced {
    union {
        uint32_t word;
        float number;
    };
    bool is_known;
} Traced;

static Traced known_number(float number) { return (Traced){.number = number, .is_known = true}; }

static Traced trace_uniform(const Uniform *uniform, uint32_t word) {
    static const struct {
        const char *name;
        float scale;
    } MATRICES[] = {{"unity_ObjectToWorld", WORLD_SCALE}, {"unity_MatrixV", 1},
                    {"unity_MatrixMV", WORLD_SCALE},      {"unity_MatrixMVP", WORLD_SCALE * PROJECTION_SCALE},
                    {"unity_MatrixVP", PROJECTION_SCALE}, {"glstate_matrix_projection", PROJECTION_SCALE}};
    for (size_t i = 0; i < COUNT_OF(MATRICES); i++)
        if (!strcmp(uniform->name, MATRICES[i].name))
            return known_number(word % 5 ? 0 : word == 15 ? 1 : MATRICES[i].scale);
    return (Traced){};
}

static Traced trace(const IrProgram *program, const Traced *values, IrValue value, const float vertex[4]) {
    const IrInstruction *instruction = ir_at(program, value);
    const IrValue *from = instruction->operands;
    const StageInterface *interface = &program->interface;
    switch (instruction->operation) {
    case IR_CONSTANT: return (Traced){.word = instruction->immediate, .is_known = true};
    case IR_UNIFORM: return trace_uniform(&interface->uniforms.items[instruction->immediate], instruction->detail);
    case IR_INPUT: {
        const Port *port = &interface->inputs.items[instruction->immediate];
        return strcmp(port->semantic, "POSITION0") ? (Traced){} : known_number(vertex[port->component]);
    }
    default: break;
    }
    if (!ir_is_pure(program, value)) return (Traced){};
    Traced a = values[from[0]], b = values[from[1]], c = values[from[2]];
    return (Traced){.word = ir_evaluate((IrPure)instruction->operation, a.word, b.word, c.word),
                    .is_known = a.is_known && b.is_known && c.is_known};
}

static bool places_plainly(const IrProgram *program, Traced *values, const float vertex[4]) {
    unsigned plain = 0;
    values[0].is_known = true; // It stands for no operand.
    for (IrValue value = 1; value < program->code.count; value++) {
        const IrInstruction *instruction = ir_at(program, value);
        values[value] = trace(program, values, value, vertex);
        if (instruction->operation != IR_OUTPUT) continue;
        const Port *port = &program->interface.outputs.items[instruction->immediate];
        Traced given = values[instruction->operands[0]];
        float expected = port->component == 3 ? 1 : vertex[port->component] * WORLD_SCALE * PROJECTION_SCALE;
        if (!strcmp(port->semantic, "SV_POSITION") && given.is_known && given.number == expected)
            plain |= 1u << port->component;
    }
    return plain == 0xF;
}

void ir_note_rigid(IrProgram *program) {
    static const float VERTICES[][4] = {{0.375f, -0.21875f, 0.15625f, 1}, {-5.25f, 3.5f, -7.125f, 1}};
    if (program->interface.stage != STAGE_VERTEX) return;
    Traced *values = ARENA_NEW(program->arena, Traced, program->code.count);
    program->interface.is_rigid =
        places_plainly(program, values, VERTICES[0]) && places_plainly(program, values, VERTICES[1]);
}
