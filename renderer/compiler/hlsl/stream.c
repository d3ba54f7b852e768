// A geometry stage's output stream. Each word of a vertex has an array, with a spare slot that takes any overflow.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/entry.h"

#include <string.h>

enum { STRIP_CONTINUES = 1, STRIP_BEGINS = 2 }; // Values of SV_EMITTED.

typedef struct EmittedStream {
    const Type *vertex;
    uint32_t capacity;
    Signature signature;
    IrVariable *words, emitted;
    IrVariable count, next_mark;
} EmittedStream;

void stream_open(Lowering *lowering, const Function *entry, const Type *type) {
    IrProgram *ir = lowering->ir;
    if (lowering->stage != STAGE_GEOMETRY) LOWER_FAIL(lowering, "only a geometry function has a %s", type->name);
    if (lowering->stream) lower_refuse(lowering, entry->name->text, "several output streams");
    if (!entry->attributes.max_vertex_count) LOWER_FAIL(lowering, "'%s' needs [maxvertexcount]", entry->name->text);
    EmittedStream *stream = lowering->stream = ARENA_NEW(lowering->arena, EmittedStream, 1);
    *stream = (EmittedStream){type->element, entry->attributes.max_vertex_count, {.is_output = true}};
    signature_add(lowering, &stream->signature, entry->name, stream->vertex, (Linkage){});
    signature_settle(lowering, &stream->signature);
    if (stream->capacity * stream->vertex->words > TYPE_MAX_WORDS / 4)
        LOWER_FAIL(lowering, "a geometry function may emit at most %d numbers", TYPE_MAX_WORDS / 4);

    stream->words = ARENA_NEW(lowering->arena, IrVariable, stream->vertex->words);
    for (uint32_t i = 0; i < stream->vertex->words; i++) stream->words[i] = ir_variable(ir, stream->capacity + 1);
    stream->emitted = ir_variable(ir, stream->capacity + 1);
    stream->count = ir_variable(ir, 1);
    stream->next_mark = ir_variable(ir, 1);
    ir_set(ir, stream->next_mark, ir_word(ir, 0), ir_word(ir, STRIP_BEGINS));

    StageInterface *interface = ir_interface(ir);
    interface->geometry.output_vertices = type->length;
    interface->geometry.max_emitted = stream->capacity;
    interface->geometry.instances = entry->attributes.instances ? entry->attributes.instances : 1;
}

static void append(Lowering *lowering, Value vertex) {
    IrProgram *ir = lowering->ir;
    const EmittedStream *stream = lowering->stream;
    IrValue first = ir_word(ir, 0), slot = ir_get(ir, stream->count, first);
    lower_spend(lowering, stream->vertex->words);
    for (uint32_t i = 0; i < stream->vertex->words; i++) ir_set(ir, stream->words[i], slot, vertex.parts[i]);
    ir_set(ir, stream->emitted, slot, ir_get(ir, stream->next_mark, first));
    ir_set(ir, stream->next_mark, first, ir_word(ir, STRIP_CONTINUES));
    ir_set(ir, stream->count, first, with_word(ir, IR_IMIN, with_word(ir, IR_IADD, slot, 1), stream->capacity));
}

Value stream_method(Lowering *lowering, const Call *call) {
    IrProgram *ir = lowering->ir;
    if (!lowering->stream) LOWER_FAIL(lowering, "only a geometry function has a stream");
    if (strcmp(call->name, "Append") == 0) {
        call_require(lowering, call, 1, 1);
        append(lowering, value_convert(lowering, call_value(lowering, call, 0), lowering->stream->vertex));
    } else if (strcmp(call->name, "RestartStrip") == 0) {
        ir_set(ir, lowering->stream->next_mark, ir_word(ir, 0), ir_word(ir, STRIP_BEGINS));
    } else {
        LOWER_FAIL(lowering, "a stream has no method '%s'", call->name);
    }
    return value_new(lowering, &VOID_TYPE);
}

void stream_close(Lowering *lowering) {
    IrProgram *ir = lowering->ir;
    const EmittedStream *stream = lowering->stream;
    Value vertex = value_new(lowering, stream->vertex);
    for (uint32_t slot = 0; slot < stream->capacity; slot++) {
        IrValue index = ir_word(ir, slot);
        for (uint32_t i = 0; i < stream->vertex->words; i++) vertex.parts[i] = ir_get(ir, stream->words[i], index);
        signature_write(lowering, &stream->signature, vertex.parts, slot);
        ir_output(ir, (Port){.semantic = "SV_EMITTED", .type = SCALAR_UINT, .vertex = slot},
                  ir_get(ir, stream->emitted, index));
    }
}
