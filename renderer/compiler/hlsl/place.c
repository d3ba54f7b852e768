// Storage, and reading and writing parts of it.
//
// Only long arrays are ever indexed in memory, and each has an IrVariable to itself. Other subscripts choose among the
// elements, so that one `uv[i]` does not keep a whole struct out of registers.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/lowering.h"

#include <string.h>

static Place new_place(Lowering *lowering, const Type *type) {
    if (type_is_unsized(type)) LOWER_FAIL(lowering, "this array needs a length");
    lower_spend(lowering, 4 * (size_t)type->words);
    Word *words = ARENA_NEW(lowering->arena, Word, type->words);
    return (Place){.type = type, .words = words, .root = words};
}

static void give_variable(Lowering *lowering, Word *words, uint32_t count) {
    IrVariable variable = ir_variable(lowering->ir, count);
    for (uint32_t i = 0; i < count; i++) words[i] = (Word){.kind = WORD_VARIABLE, .holder = variable, .index = i};
}

static void lay_out(Lowering *lowering, const Type *type, Word *words, bool long_arrays_only) {
    if (!type->words) return;
    if (type->kind == TYPE_ARRAY && type->length > SHORT_ARRAY) return give_variable(lowering, words, type->words);
    if (!type->holds_long_array) {
        if (!long_arrays_only) give_variable(lowering, words, type->words);
        return;
    }
    for (uint32_t i = 0; i < type->length; i++)
        lay_out(lowering, type->element, words + i * type->element->words, long_arrays_only);
    for (size_t i = 0; i < type->members.count; i++)
        lay_out(lowering, type->members.items[i].type, words + type->members.items[i].offset, long_arrays_only);
}

static void mark_handles(Lowering *lowering, Place place) {
    const Base *bases = type_is_numeric(place.type) ? NULL : value_bases(lowering, place.type);
    for (uint32_t i = 0; bases && i < place.type->words; i++) {
        if (bases[i] != BASE_OBJECT) continue;
        place.words[i].kind = WORD_HANDLE;
        place.words[i].value = ir_word(lowering->ir, 0);
    }
}

Place place_variable(Lowering *lowering, const Type *type) {
    Place place = new_place(lowering, type);
    place.writable = true;
    lay_out(lowering, type, place.words, false);
    mark_handles(lowering, place);
    return place;
}

Place place_table(Lowering *lowering, Value value) {
    Place place = new_place(lowering, value.type);
    lay_out(lowering, value.type, place.words, true);
    mark_handles(lowering, place);
    for (uint32_t i = 0; i < value.type->words; i++) {
        Word *word = &place.words[i];
        word->value = value.parts[i];
        if (word->kind != WORD_VARIABLE) continue;
        word->kind = WORD_TABLE;
        ir_set(lowering->ir, word->holder, ir_word(lowering->ir, word->index), word->value);
    }
    return place;
}

static void declare_uniform(Lowering *lowering, const char *name, const Type *type, Word *words) {
    const Type *leaf = type;
    while (leaf->kind == TYPE_ARRAY) leaf = leaf->element;
    Uniform uniform = {.rows = leaf->rows, .columns = leaf->columns, .type = base_scalar(leaf->base)};
    if (!type->words) return;
    if (strlen(name) >= sizeof uniform.name)
        LOWER_FAIL(lowering, "the name '%s' is longer than %zu bytes", name, sizeof uniform.name - 1);
    lower_spend(lowering, sizeof uniform.name / 4);

    if (type_is_numeric(leaf)) {
        memcpy(uniform.name, name, strlen(name) + 1);
        uniform.elements = type->words / leaf->words;
        uint32_t holder = ir_declare_uniform(lowering->ir, uniform);
        for (uint32_t i = 0; i < type->words; i++)
            words[i] = (Word){.kind = WORD_UNIFORM, .holder = holder, .index = i};
    } else if (type_is_object(type)) {
        *LIST_PUSH(lowering->arena, lowering->handles) = (Handle){name, type};
        words[0] = (Word){WORD_HANDLE, ir_word(lowering->ir, lowering->handles.count)};
    } else if (type->kind == TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++)
            declare_uniform(lowering, arena_format(lowering->arena, "%s[%u]", name, i), type->element,
                            words + i * type->element->words);
    } else {
        for (size_t i = 0; i < type->members.count; i++) {
            Member member = type->members.items[i];
            declare_uniform(lowering, arena_format(lowering->arena, "%s.%s", name, member.name->text), member.type,
                            words + member.offset);
        }
    }
}

Place place_uniform(Lowering *lowering, const char *name, const Type *type) {
    Place place = new_place(lowering, type);
    declare_uniform(lowering, name, type, place.words);
    return place;
}

// Whether this subscript can step through memory. Its elements then lie evenly spaced in one holder.
static bool is_addressable(const Word *word, const Subscript *subscript) {
    if (word->kind == WORD_VALUE || word->kind == WORD_HANDLE) return false;
    if (word->kind == WORD_UNIFORM) return word[subscript->stride].holder == word->holder;
    return subscript->count > SHORT_ARRAY;
}

static IrValue add_offset(IrProgram *ir, IrValue offset, const Subscript *subscript) {
    IrValue step =
        subscript->stride == 1 ? subscript->index : with_word(ir, IR_IMUL, subscript->index, subscript->stride);
    return offset ? binary(ir, IR_IADD, offset, step) : step;
}

static IrValue address(IrProgram *ir, const Word *word, IrValue offset) {
    if (!offset) return ir_word(ir, word->index);
    return word->index ? with_word(ir, IR_IADD, offset, word->index) : offset;
}

// A handle that is unset cannot be meant, so the first that is stored holds whichever branch stored it.
static void track_handle(Lowering *lowering, Word *word, IrValue value) {
    IrValue unset = ir_word(lowering->ir, 0);
    bool only_one = (word->value == unset || word->value == value) && ir_is_constant(lowering->ir, value, NULL);
    if (!only_one) texture_note_choice(lowering, word->value, value);
    word->value = only_one ? value : 0;
}

// `offset` is the sum of the addressable subscripts so far, or no value.
static IrValue read_word(Lowering *lowering, const Word *word, const Subscript *subscript, IrValue offset) {
    IrProgram *ir = lowering->ir;
    if (!subscript) {
        if (word->kind == WORD_UNIFORM) return ir_uniform(ir, word->holder, address(ir, word, offset));
        bool in_memory = !word->value || offset;
        return in_memory ? ir_get(ir, word->holder, address(ir, word, offset)) : word->value;
    }
    if (is_addressable(word, subscript))
        return read_word(lowering, word, subscript->outer, add_offset(ir, offset, subscript));
    lower_spend(lowering, subscript->count);
    IrValue result = read_word(lowering, word, subscript->outer, offset);
    for (uint32_t i = 1; i < subscript->count; i++) {
        IrValue element = read_word(lowering, word + i * subscript->stride, subscript->outer, offset);
        if (word->kind == WORD_HANDLE) texture_note_choice(lowering, element, result);
        result = choose(ir, with_word(ir, IR_IEQ, subscript->index, i), element, result);
    }
    return result;
}

// `chosen` is whether the other subscripts so far pick this word, or no value.
static void write_word(Lowering *lowering, Word *word, const Subscript *subscript, IrValue offset, IrValue chosen,
                       IrValue value) {
    IrProgram *ir = lowering->ir;
    if (!subscript) {
        if (word->kind == WORD_HANDLE) track_handle(lowering, word, value);
        if (chosen) value = choose(ir, chosen, value, ir_get(ir, word->holder, address(ir, word, offset)));
        ir_set(ir, word->holder, address(ir, word, offset), value);
        return;
    }
    if (is_addressable(word, subscript))
        return write_word(lowering, word, subscript->outer, add_offset(ir, offset, subscript), chosen, value);
    lower_spend(lowering, subscript->count);
    for (uint32_t i = 0; i < subscript->count; i++) {
        IrValue picked = with_word(ir, IR_IEQ, subscript->index, i);
        write_word(lowering, word + i * subscript->stride, subscript->outer, offset,
                   chosen ? binary(ir, IR_AND, chosen, picked) : picked, value);
    }
}

static Word *word_at(Place place, uint32_t index) {
    return place.words + (place.swizzle ? place.swizzle[index] : index);
}

Value place_load(Lowering *lowering, Place place) {
    if (!place.words) return (Value){place.type, place.parts};
    Value value = value_new(lowering, place.type);
    for (uint32_t i = 0; i < place.type->words; i++)
        value.parts[i] = read_word(lowering, word_at(place, i), place.subscripts, 0);
    return value;
}

Value place_store(Lowering *lowering, Place place, Value value) {
    if (!place.writable) LOWER_FAIL(lowering, "this cannot be assigned to");
    value = value_convert(lowering, value, place.type);
    lower_spend(lowering, place.type->words);
    for (uint32_t i = 0; i < place.type->words; i++)
        write_word(lowering, word_at(place, i), place.subscripts, 0, 0, value.parts[i]);
    return value;
}

Place place_part(Place place, const Type *type, uint32_t offset) {
    place.type = type;
    if (place.swizzle)
        place.swizzle += offset;
    else if (place.words)
        place.words += offset;
    else
        place.parts += offset;
    return place;
}

Place place_swizzle(Lowering *lowering, Place place, const uint8_t *components, int count) {
    const Type *type = type_vector(place.type->base, count);
    int in_order = 1;
    while (in_order < count && components[in_order] == components[0] + in_order) in_order++;
    if (in_order == count) return place_part(place, type, components[0]);
    if (!place.words) {
        Value value = value_new(lowering, type);
        for (int i = 0; i < count; i++) value.parts[i] = place.parts[components[i]];
        return place_of(value);
    }
    uint8_t *swizzle = ARENA_NEW(lowering->arena, uint8_t, count);
    for (int i = 0; i < count; i++) swizzle[i] = place.swizzle ? place.swizzle[components[i]] : components[i];
    place.type = type;
    place.swizzle = swizzle;
    return place;
}

Place place_element(Lowering *lowering, Place place, const Type *element, IrValue index) {
    uint32_t count = element->words ? place.type->words / element->words : 1, bits = 0;
    if (count == 1 || ir_is_constant(lowering->ir, index, &bits)) {
        uint32_t clamped = (int32_t)bits < 0 ? 0 : bits < count ? bits : count - 1;
        return place_part(place, element, clamped * element->words);
    }
    if (!place.words || place.swizzle) place = place_table(lowering, place_load(lowering, place));
    Subscript *subscript = ARENA_NEW(lowering->arena, Subscript, 1);
    *subscript = (Subscript){index, count, element->words, place.subscripts};
    place.type = element;
    place.subscripts = subscript;
    return place;
}
