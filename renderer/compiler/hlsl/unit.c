// What parsing and lowering share: how they fail, and how a name's meanings are kept.
#include "renderer/base/limits.h"
#include "renderer/compiler/hlsl/syntax.h"
#include "renderer/library/library.h"

void *unit_attempt(HlslUnit *unit, Error *error, void *(*work)(HlslUnit *unit, void *context), void *context) {
    jmp_buf here, *outer = unit->arena->escape;
    unit->arena->escape = &here;
    unit->failure = (Failure){unit->source, error};
    if (setjmp(here)) {
        unit->arena->escape = outer;
        error_set(error, ERROR_CONTENT, "the shader needs too much memory to compile");
        return NULL;
    }
    void *result = work(unit, context);
    unit->arena->escape = outer;
    return result;
}

bool unit_is_library(const HlslUnit *unit, Position position) {
    return preprocess_lies_in(unit->source, position, urp_include_files);
}

const Type *unit_array(HlslUnit *unit, Position position, const Type *element, uint64_t length) {
    if (element->kind == TYPE_VOID || type_is_unsized(element) || type_is_incomplete(element))
        fail_at(unit->failure, position, "an array's elements must have a size");
    if (length > TYPE_MAX_WORDS || length * element->words > TYPE_MAX_WORDS)
        fail_at(unit->failure, position, "an array may hold at most %d numbers", TYPE_MAX_WORDS);
    fail_past_limit(unit->failure, position, &limits.nesting, element->depth + 1, "array");
    return type_array(unit->arena, element, length);
}

static Meaning **find_link(const Name *name, Meaning **link) {
    for (uint32_t hash = name->hash; *link && (*link)->name != name; hash >>= 1) link = &(*link)->branches[hash & 1];
    return link;
}

Meaning *meaning_find(const Name *name, const Space *space) {
    if (!space) return name->meaning;
    Meaning *meaning = NULL;
    for (; space && !meaning; space = space->base) meaning = *find_link(name, &(Meaning *){space->meanings});
    return meaning;
}

Meaning *meaning_make(Arena *arena, Name *name, Space *space) {
    Meaning **link = space ? find_link(name, &space->meanings) : &name->meaning;
    if (!*link) {
        *link = ARENA_NEW(arena, Meaning, 1);
        (*link)->name = name;
    }
    return *link;
}

const Meaning *meaning_of_text(const HlslUnit *unit, const char *text) {
    static const Meaning NOTHING = {};
    const Name *name = names_find(unit->source->names, text);
    return name && name->meaning ? name->meaning : &NOTHING;
}

static void *assume_false(HlslUnit *unit, void *name) {
    meaning_make(unit->arena, name, NULL)->assumed_false = true;
    return name;
}

void hlsl_assume_false(HlslUnit *unit, const char *name) {
    Name *found = names_find(unit->source->names, name);
    if (found) unit_attempt(unit, &(Error){}, assume_false, found);
}
