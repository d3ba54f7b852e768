// MEMO regions. An entry in the scratch memory holds the keys and results of the last run, for every lane. The n-th
// visit within a step uses the n-th entry, so that each round of a loop meets its own.
#include "renderer/compiler/codegen/generator.h"

#include "renderer/formats/kernel_image.h"

void generate_memo_counters(CodeGenerator *generator) {
    const IrProgram *program = generator->program;
    for (IrValue at = program->body; at < program->code.count; at++)
        if (ir_operation(program, at) == IR_MEMO && ir_at(program, at)->immediate > 1)
            generator->generated[at].variable.part[0] = generate_variable(generator, generate_word(generator, 0));
}

// Vectors and scalars are laid out apart, to keep the vectors aligned.
typedef struct MemoLayout {
    uint32_t vectors, scalars;
} MemoLayout;

static uint32_t take_room(const CodeGenerator *generator, MemoLayout *layout, IrValue value) {
    uint32_t *next = generator->varying[value] ? &layout->vectors : &layout->scalars, offset = *next;
    *next += generator->varying[value] ? generator->lanes * WORD_BYTES : WORD_BYTES;
    return offset;
}

// Gives each key's ARGUMENT and each KEEP its offset in an entry.
static MemoLayout lay_out(CodeGenerator *generator, IrValue memo, MemoLayout layout) {
    const IrProgram *program = generator->program;
    for (IrValue list = ir_at(program, memo)->operands[0]; list; list = ir_at(program, list)->operands[1])
        generator->generated[list].offset = take_room(generator, &layout, ir_at(program, list)->operands[0]);
    for (IrValue at = memo + 1; at < generator->places[memo].partner; at++)
        if (ir_operation(program, at) == IR_KEEP) generator->generated[at].offset = take_room(generator, &layout, at);
    return layout;
}

static LLVMValueRef next_entry(const CodeGenerator *generator, IrValue memo, uint32_t entries) {
    LLVMValueRef counter = generator->generated[memo].variable.part[0];
    if (!counter) return generate_word(generator, 0);
    LLVMBuilderRef builder = generator->builder;
    LLVMValueRef entry = generate_read(generator, counter);
    LLVMValueRef last = generate_word(generator, entries - 1);
    LLVMValueRef step =
        LLVMBuildZExt(builder, LLVMBuildICmp(builder, LLVMIntULT, entry, last, ""), generator->word, "");
    generate_write(generator, counter, LLVMBuildAdd(builder, entry, step, ""));
    return entry;
}

static LLVMValueRef scratch_item(const CodeGenerator *generator, uint32_t start, uint32_t size, LLVMValueRef index) {
    LLVMTypeRef item = LLVMArrayType2(LLVMInt8TypeInContext(generator->context), size);
    return LLVMBuildGEP2(generator->builder, item, generate_offset(generator, generator->scratch, start), &index, 1,
                         "");
}

// Stores the value that a key's ARGUMENT or a KEEP names.
static void store_in_entry(CodeGenerator *generator, IrValue memo, IrValue holder) {
    IrValue value = ir_at(generator->program, holder)->operands[0];
    Parts parts = generate_operand(generator, value, generator->varying[value]);
    for (unsigned p = 0; p < generate_part_count(generator, generator->varying[value]); p++)
        generate_store(generator, parts.part[p], generator->generated[memo].value.part[0],
                       generator->generated[holder].offset + p * generator->width * WORD_BYTES);
}

// Whether any bit of any key has changed. `scalar_change` is a word of changes already found.
static LLVMValueRef keys_changed(CodeGenerator *generator, IrValue memo, LLVMValueRef scalar_change) {
    const IrProgram *program = generator->program;
    LLVMBuilderRef builder = generator->builder;
    LLVMValueRef vector_change = NULL;
    for (IrValue list = ir_at(program, memo)->operands[0]; list; list = ir_at(program, list)->operands[1]) {
        IrValue key = ir_at(program, list)->operands[0];
        bool varies = generator->varying[key];
        LLVMValueRef *change = varies ? &vector_change : &scalar_change;
        Parts parts = generate_operand(generator, key, varies);
        for (unsigned p = 0; p < generate_part_count(generator, varies); p++) {
            LLVMValueRef now = generate_as_words(generator, parts.part[p]);
            LLVMValueRef before = generate_load(generator, LLVMTypeOf(now), generator->generated[memo].value.part[0],
                                                generator->generated[list].offset + p * generator->width * WORD_BYTES);
            LLVMValueRef difference = LLVMBuildXor(builder, now, before, "");
            *change = *change ? LLVMBuildOr(builder, *change, difference, "") : difference;
        }
    }
    LLVMValueRef changed = LLVMBuildIsNotNull(builder, scalar_change, "");
    if (!vector_change) return changed;
    LLVMTypeRef type = generator->words;
    LLVMValueRef bits = generate_intrinsic(generator, "llvm.vector.reduce.or", &type, 1, &vector_change, 1);
    return LLVMBuildOr(builder, changed, LLVMBuildIsNotNull(builder, bits, ""), "");
}

static void open_memo(CodeGenerator *generator, IrValue memo) {
    const IrProgram *program = generator->program;
    LLVMBuilderRef builder = generator->builder;
    MemoLayout sizes = lay_out(generator, memo, (MemoLayout){});
    uint32_t entries = ir_at(program, memo)->immediate;
    uint32_t used = lay_out(generator, memo, (MemoLayout){0, sizes.vectors}).scalars;
    uint32_t size = (used + sizeof(Row) - 1) / sizeof(Row) * sizeof(Row);
    // Reuse must leave room for the shader's own arrays.
    if (generator->scratch_size + (uint64_t)size * entries > KERNEL_MAX_SCRATCH / 4) entries = 1;

    LLVMValueRef entry = next_entry(generator, memo, entries),
                 filled = scratch_item(generator, generator->memo_entries, 1, entry);
    generator->memo_entries += entries;
    generator->generated[memo].value.part[0] =
        scratch_item(generator, generate_scratch(generator, (uint64_t)size * entries), size, entry);

    LLVMTypeRef byte = LLVMInt8TypeInContext(generator->context);
    LLVMValueRef is_filled = LLVMBuildZExt(builder, generate_load(generator, byte, filled, 0), generator->word, "");
    LLVMValueRef missed =
        keys_changed(generator, memo, LLVMBuildXor(builder, is_filled, generate_word(generator, 1), ""));
    RegionFrame *frame = LIST_PUSH(generator->arena, generator->frames);
    frame->head = generate_block(generator);
    frame->exit = generate_block(generator);
    LLVMBuildCondBr(builder, missed, frame->head, frame->exit);
    LLVMPositionBuilderAtEnd(builder, frame->head);
    generate_store(generator, LLVMConstInt(byte, 1, false), filled, 0);
    for (IrValue list = ir_at(program, memo)->operands[0]; list; list = ir_at(program, list)->operands[1])
        store_in_entry(generator, memo, list);
}

void generate_memo(CodeGenerator *generator, IrValue at) {
    uint32_t operation = ir_operation(generator->program, at);
    if (operation == IR_MEMO) open_memo(generator, at);
    if (operation == IR_KEEP) store_in_entry(generator, generator->places[at].region, at);
    if (operation != IR_END_MEMO) return;
    LLVMBasicBlockRef exit = generator->frames.items[--generator->frames.count].exit;
    LLVMBuildBr(generator->builder, exit);
    LLVMPositionBuilderAtEnd(generator->builder, exit);
}
