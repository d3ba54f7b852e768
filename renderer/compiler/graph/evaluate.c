// Writes the HLSL for a node's output, after that for whatever it reads. Each output is written once in each scope.
#include "renderer/compiler/graph/translation.h"

#include "renderer/base/limits.h"

#include <ctype.h>
#include <string.h>

// Far beyond real use, and well within a helper's stack.
enum { LONGEST_CHAIN = 10000 };

static const Wire UNFINISHED = {};

static uint64_t result_key(const GraphNode *node, int id) { return (uint64_t)node->index << 32 | (uint32_t)id; }

Wire source_wire(GraphScope *scope, const GraphSlot *slot) {
    return output_wire(scope, slot->source, slot->source_slot);
}

// Dynamic vectors take the narrowest of those connected, leaving out scalars. Matrices take the smallest, and decide
// the vectors beside them.
Typing type_node(GraphScope *scope, const GraphNode *node) {
    int width = 0, side = 0, matrices = 0;
    bool takes_matrix = false;
    EACH_ITEM(slot, node->slots) {
        WireType declared = slot->is_output ? WIRE_UNKNOWN : type_of_kind(slot->entry.kind);
        takes_matrix |= declared == WIRE_ANY_MATRIX;
        if (declared < WIRE_ANY_VECTOR || !slot->source) continue;
        WireType type = source_wire(scope, slot).type;
        int size = is_matrix(type) ? 2 + (int)(type - WIRE_MATRIX2) : (int)type,
            *least = is_matrix(type) ? &side : &width;
        matrices += is_matrix(type);
        if (type > WIRE_FLOAT && type <= WIRE_MATRIX4 && (!*least || size < *least)) *least = size;
    }
    if (takes_matrix && !side) side = 2;
    return (Typing){.scope = scope, .node = node, .width = side ? side : width ? width : 1, .matrices = matrices};
}

WireType slot_type(const Typing *typing, const GraphSlot *slot) {
    WireType type = type_of_kind(slot->entry.kind);
    if (type == WIRE_UNKNOWN)
        fail_at_node(typing->scope->translation, typing->node, "has a slot of the type %.60s, which is not supported",
                     slot->entry.kind);
    if (type < WIRE_ANY_VECTOR) return type;
    bool holds_matrix = type == WIRE_ANY_MATRIX;
    if (type == WIRE_ANY)
        holds_matrix =
            slot->is_output ? typing->matrices > 1 : slot->source && is_matrix(source_wire(typing->scope, slot).type);
    return (WireType)(holds_matrix ? WIRE_MATRIX2 + (typing->width > 2 ? typing->width - 2 : 0) : typing->width);
}

Wire input_wire(const Typing *typing, int id) {
    Translation *translation = typing->scope->translation;
    const GraphSlot *slot = node_slot(typing->node, id);
    if (!slot || slot->is_output) return (Wire){WIRE_FLOAT, "(0.0)"};
    WireType type = slot_type(typing, slot);
    if (slot->source) return convert_wire(translation, typing->node, source_wire(typing->scope, slot), type);
    const char *formula = unconnected_formula(slot->entry.kind);
    return formula ? (Wire){type, expand_formula(translation, formula, slot->entry.json, NULL)}
                   : stored_wire(translation, slot->entry.json, type);
}

// "TilingAndOffset" gives "tiling_and_offset".
static void write_snake_case(Translation *translation, Writing *name, const char *words) {
    for (const char *at = words = as_identifier(translation, words); *at; at++) {
        bool starts_word = at > words && isupper((unsigned char)*at) && islower((unsigned char)at[-1]);
        write_text(translation, name, "%s%c", starts_word ? "_" : "", tolower((unsigned char)*at));
    }
}

const char *name_output(GraphScope *scope, const GraphNode *node, const GraphSlot *slot) {
    Translation *translation = scope->translation;
    const char *function =
        field_text(node->entry.json, strcmp(node->entry.kind, "SubGraph") ? "m_FunctionName" : "m_Name");
    bool is_property = !strcmp(node->entry.kind, "Property");
    const char *label = field_text(slot->entry.json, is_property ? "m_DisplayName" : "m_ShaderOutputName");
    Writing name = {};
    if (!is_property) write_snake_case(translation, &name, *function ? function : node->entry.kind);
    if (is_property || (*label && strcmp(label, "Out") != 0)) {
        if (!is_property) write_text(translation, &name, "_");
        write_snake_case(translation, &name, label);
    }
    write_text(translation, &name, "_%u", ++translation->names);
    return written(&name);
}

Wire assign_output(const Typing *typing, const GraphSlot *slot, WireType type, const char *expression) {
    GraphScope *scope = typing->scope;
    Translation *translation = scope->translation;
    const char *name = name_output(scope, typing->node, slot);
    write_text(translation, translation->listing.statements, "%s %s = %s;%s%s\n", wire_type_name(type), name,
               expression, scope->outer ? " // in " : "", scope->outer ? graph_title(translation, scope->graph) : "");
    return (Wire){type, name};
}

static Wire compute_output(GraphScope *scope, const GraphNode *node, int id) {
    Translation *translation = scope->translation;
    const GraphNodeKind *kind = find_node_kind(node->entry.kind);
    if (!kind) fail_at_node(translation, node, "is of the type %.60s, which is not supported", node->entry.kind);
    const GraphSlot *slot = node_slot(node, id);
    const char *formula = id >= 0 && id < MOST_OUTPUTS ? kind->formulas[id] : NULL;
    if (!slot || (!formula && !kind->rule)) fail_at_node(translation, node, "has no output with the number %d", id);
    Typing typing = type_node(scope, node);
    if (kind->rule) return kind->rule(&typing, slot);
    if (kind->needs) declare_macro(translation, expand_formula(translation, kind->needs, node->entry.json, NULL));
    const char *expression = expand_formula(translation, formula, node->entry.json, &typing);
    return assign_output(&typing, slot, slot_type(&typing, slot), expression);
}

void remember_output(GraphScope *scope, const GraphNode *node, int id, Wire wire) {
    Wire *kept = ARENA_NEW(scope->translation->arena, Wire, 1);
    *kept = wire;
    table_set(&scope->results, scope->translation->arena, result_key(node, id), kept);
}

static void take_step(Translation *translation, const GraphNode *node) {
    Error excess = {};
    if (!limit_check(&limits.graph_nodes, ++translation->steps, ERROR_CONTENT, "the graph", &excess))
        fail_at_node(translation, node, "is one too many: %s", excess.message);
    if (++translation->depth > LONGEST_CHAIN)
        fail_at_node(translation, node, "is more than %d nodes from an output", LONGEST_CHAIN);
}

Wire output_wire(GraphScope *scope, const GraphNode *node, int id) {
    Translation *translation = scope->translation;
    const Wire *known = table_get(&scope->results, result_key(node, id));
    if (known == &UNFINISHED) fail_at_node(translation, node, "is part of a cycle");
    if (known) return *known;
    table_set(&scope->results, translation->arena, result_key(node, id), &UNFINISHED);
    take_step(translation, node);
    Wire wire = compute_output(scope, node, id);
    translation->depth--;
    remember_output(scope, node, id, wire);
    return wire;
}
