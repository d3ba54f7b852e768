// An optimised program as flat bytes, and as text for people.
#include "renderer/compiler/ir/optimise.h"
#include "renderer/compiler/ir/passes.h"

void ir_write(const IrProgram *program, Buffer *out) {
    interface_write(&program->interface, out);
    buffer_put_u32(out, program->body);
    buffer_put_u32(out, program->least_packets);
    buffer_put_u32(out, program->code.count);
    buffer_append(out, program->code.items, program->code.count * sizeof *program->code.items);
    buffer_put_u32(out, program->table.count);
    buffer_append(out, program->table.items, program->table.count * sizeof *program->table.items);
}

static bool read_program(Reader *reader, Arena *arena, IrProgram *program) {
    program->arena = arena;
    if (!interface_read(reader, arena, &program->interface)) return false;
    program->body = reader_u32(reader);
    program->least_packets = reader_u32(reader);
    program->code.count = reader_u32(reader);
    program->code.items = reader_array(reader, arena, program->code.count, sizeof(IrInstruction));
    program->table.count = reader_u32(reader);
    program->table.items = reader_array(reader, arena, program->table.count, sizeof(uint32_t));
    return program->code.items && program->table.items;
}

IrProgram *ir_read(Reader *reader, Arena *arena, Error *error) {
    IrProgram *program = ARENA_NEW(arena, IrProgram, 1);
    if (!program || !read_program(reader, arena, program)) {
        error_set(error, ERROR_CONTENT, "the compiled program is damaged, or has too many uniforms, inputs or outputs");
        return NULL;
    }
    IrValue culprit;
    const char *fault = ir_check(program, arena, &culprit);
    if (fault) error_set(error, ERROR_CONTENT, "the compiled program is not valid: %s (at %u)", fault, culprit);
    return fault ? NULL : program;
}

static void dump_immediates(const IrProgram *program, const IrInstruction *instruction, Buffer *out) {
    const StageInterface *interface = &program->interface;
    uint32_t immediate = instruction->immediate;
    switch (instruction->operation) {
    case IR_CONSTANT: buffer_format(out, " %#x (%g)", immediate, __builtin_bit_cast(float, immediate)); break;
    case IR_INPUT:
    case IR_OUTPUT: {
        const Port *ports = instruction->operation == IR_INPUT ? interface->inputs.items : interface->outputs.items;
        buffer_format(out, " %s.%c", ports[immediate].semantic, "xyzw"[ports[immediate].component & 3]);
        break;
    }
    case IR_UNIFORM:
    case IR_UNIFORM_AT:
        buffer_format(out, " %s[%u]", interface->uniforms.items[immediate].name, instruction->detail);
        break;
    case IR_SAMPLE:
        buffer_format(out, " %s mode %u", interface->textures.items[immediate].name, instruction->detail);
        break;
    default:
        if (immediate || instruction->detail) buffer_format(out, " #%u #%u", immediate, instruction->detail);
    }
}

void ir_dump(const IrProgram *program, Buffer *out) {
    int depth = 0;
    for (IrValue at = 1; at < program->code.count; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        if (at == program->body) buffer_format(out, "body:\n");
        depth -= ir_has(program, at, IR_CLOSES);
        buffer_format(out, "%6u %*s%s", at, 2 * depth, "", IR_OPERATIONS[instruction->operation].name);
        depth += ir_has(program, at, IR_OPENS);
        for (int k = 0; k < 3 && instruction->operands[k]; k++) buffer_format(out, " %u", instruction->operands[k]);
        dump_immediates(program, instruction, out);
        buffer_format(out, "\n");
    }
}
