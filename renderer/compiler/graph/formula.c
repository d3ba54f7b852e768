// Fills in a formula of nodes.c for one node. Formulas are ours, so they are well formed.
#include "renderer/compiler/graph/translation.h"

#include <stdlib.h>
#include <string.h>

typedef struct Filling {
    Translation *translation;
    const cJSON *json;
    const Typing *typing;
    Writing code;
} Filling;

static const char *fill(Filling *filling, const char *at);

// To the bar or brace that ends the choice at `at`.
static const char *skip_choice(const char *at) {
    for (int depth = 0; depth || (*at != '|' && *at != '}'); at++) depth += (*at == '{') - (*at == '}');
    return at;
}

static int select_choice(const Filling *filling, const char *selector, int otherwise) {
    const Typing *typing = filling->typing;
    if (!typing || !strchr("#*~?^", *selector)) return field_integer(filling->json, selector, otherwise);
    if (*selector == '#') return typing->width - 1;
    if (*selector == '*') return typing->matrices;
    if (*selector == '^') return (int)typing->node->graph->era;
    const GraphSlot *slot = node_slot(typing->node, (int)strtol(selector + 1, NULL, 10));
    return slot && (*selector == '?' || slot->source);
}

static void fill_field(Filling *filling, const char *path, float otherwise) {
    float numbers[4] = {otherwise};
    int count = field(filling->json, path) ? field_vector(filling->json, path, numbers) : 1;
    write_text(filling->translation, &filling->code, "%s",
               vector_constant(filling->translation, numbers, (WireType)count));
}

// `at` is after the opening brace, and the result after the closing one.
static const char *fill_braces(Filling *filling, const char *at) {
    size_t length = strcspn(at, "=|}");
    const char *selector = arena_copy(filling->translation->arena, at, length);
    at += length;
    int otherwise = *at == '=' ? (int)strtol(at + 1, NULL, 10) : 0;
    at = skip_choice(at);
    if (*at == '}') {
        fill_field(filling, selector, (float)otherwise);
        return at + 1;
    }
    for (int skipped = select_choice(filling, selector, otherwise); skipped > 0 && *skip_choice(at + 1) == '|';
         skipped--)
        at = skip_choice(at + 1);
    at = fill(filling, at + 1);
    while (*at == '|') at = skip_choice(at + 1);
    return at + 1;
}

static const char *fill_slot(Filling *filling, const char *at) {
    const Typing *typing = filling->typing;
    char *end;
    int id = (int)strtol(at + 1, &end, 10);
    Wire wire = *at == '@' ? output_wire(typing->scope, typing->node, id) : input_wire(typing, id);
    if (*at == '%' && wire.type != WIRE_FLOAT)
        wire = convert_wire(filling->translation, typing->node, wire, WIRE_FLOAT4);
    write_text(filling->translation, &filling->code, "%s", wire.code);
    return end;
}

// Up to the end of the formula or of the choice.
static const char *fill(Filling *filling, const char *at) {
    for (;;) {
        size_t length = strcspn(at, filling->typing ? "{|}$%@" : "{|}");
        write_bytes(filling->translation, &filling->code, at, length);
        at += length;
        if (!*at || *at == '|' || *at == '}') return at;
        at = *at == '{' ? fill_braces(filling, at + 1) : fill_slot(filling, at);
    }
}

const char *expand_formula(Translation *translation, const char *formula, const cJSON *json, const Typing *typing) {
    Filling filling = {.translation = translation, .json = json, .typing = typing};
    fill(&filling, formula);
    return written(&filling.code);
}
