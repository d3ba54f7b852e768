// Nodes whose code or type depends on more than a formula can say.
#include "renderer/compiler/graph/translation.h"

#include <ctype.h>
#include <string.h>

static Entry linked_entry(const Typing *typing, const char *name) {
    Entry entry = graph_entry(typing->node->graph, typing->node->entry.json, name);
    if (!entry.json) fail_at_node(typing->scope->translation, typing->node, "refers to something that the graph lacks");
    return entry;
}

// One that a subgraph has promoted is the shader's own, and not an input.
static Wire subgraph_input(const Typing *typing, Entry property) {
    GraphScope *scope = typing->scope;
    WireType type = type_of_kind(property.kind);
    if (type == WIRE_UNKNOWN || type > WIRE_GRADIENT) return (Wire){};
    if (*field_text(property.json, "promotedFromAssetID")) return declare_property(scope->translation, property);
    const GraphSlot *slot = argument_slot(scope, property);
    if (!slot) return stored_wire(scope->translation, property.json, type);
    if (slot->source) return convert_wire(scope->translation, scope->caller, source_wire(scope->outer, slot), type);
    return stored_wire(scope->translation, type == WIRE_SAMPLER ? property.json : slot->entry.json, type);
}

Wire property_rule(const Typing *typing, const GraphSlot *output) {
    Translation *translation = typing->scope->translation;
    Entry property = linked_entry(typing, "m_Property");
    Wire wire = typing->scope->outer ? subgraph_input(typing, property) : declare_property(translation, property);
    if (!wire.type)
        fail_at_node(translation, typing->node, "is a property of the type %.60s, which is not supported",
                     property.kind);
    bool is_name = !isdigit((unsigned char)*wire.code) && !strchr(wire.code, '(');
    return is_name && !typing->scope->outer ? wire : assign_output(typing, output, wire.type, wire.code);
}

typedef struct Alternative {
    const char *keyword, *code;
} Alternative;
typedef LIST(Alternative) AlternativeList;

static AlternativeList list_alternatives(const Typing *typing, Entry keyword) {
    enum { WHEN_ON = 1, WHEN_OFF = 2 };
    Translation *translation = typing->scope->translation;
    const char *name = reference_name(translation, keyword);
    AlternativeList list = {};
    bool is_enum = field_integer(keyword.json, "m_KeywordType", 0);
    for (int id = WHEN_ON; !is_enum && id <= WHEN_OFF; id++)
        *LIST_PUSH(translation->arena, list) = (Alternative){name, input_wire(typing, id).code};
    EACH_FIELD(entry, is_enum ? field(keyword.json, "m_Entries") : NULL)
        *LIST_PUSH(translation->arena, list) = (Alternative){enum_keyword(translation, name, entry),
                                                             input_wire(typing, field_integer(entry, "id", 0)).code};
    return list;
}

// The last alternative needs no keyword.
Wire keyword_rule(const Typing *typing, const GraphSlot *output) {
    Translation *translation = typing->scope->translation;
    AlternativeList list = list_alternatives(typing, linked_entry(typing, "m_Keyword"));
    Wire wire =
        assign_output(typing, output, slot_type(typing, output), list.count ? list.items[list.count - 1].code : "0");
    for (size_t i = 0; i + 1 < list.count; i++)
        write_text(translation, translation->listing.statements, "#%s defined(%s)\n%s = %s;\n%s", i ? "elif" : "if",
                   list.items[i].keyword, wire.code, list.items[i].code, i + 2 == list.count ? "#endif\n" : "");
    return wire;
}

// The entry's name that the calling node has chosen, or "".
static const char *chosen_entry(const GraphScope *scope, const char *dropdown) {
    const cJSON *caller = scope->caller ? scope->caller->entry.json : NULL;
    const cJSON *choice = field_first(field(caller, "m_DropdownSelectedEntries"));
    for (const cJSON *name = field_first(field(caller, "m_Dropdowns")); name && choice;
         name = name->next, choice = choice->next)
        if (!strcmp(field_text(name, ""), dropdown)) return field_text(choice, "");
    return "";
}

Wire dropdown_rule(const Typing *typing, const GraphSlot *output) {
    Entry dropdown = linked_entry(typing, "m_Dropdown");
    const char *chosen = chosen_entry(typing->scope, reference_name(typing->scope->translation, dropdown));
    const cJSON *entries = field(dropdown.json, "m_Entries");
    const cJSON *entry = cJSON_GetArrayItem(entries, field_integer(dropdown.json, "m_Value", 0));
    EACH_FIELD(other, entries)
        if (!strcmp(field_text(other, "displayName"), chosen)) entry = other;
    return assign_output(typing, output, slot_type(typing, output),
                         input_wire(typing, field_integer(entry, "id", 0)).code);
}

Wire connection_rule(const Typing *typing, const GraphSlot *output) {
    enum { TESTED, CONNECTED, NOT_CONNECTED };
    const GraphSlot *tested = node_slot(typing->node, TESTED);
    const GraphNode *source = tested ? tested->source : NULL;
    const GraphSlot *argument =
        source && typing->scope->outer
            ? argument_slot(typing->scope, graph_entry(source->graph, source->entry.json, "m_Property"))
            : NULL;
    Wire chosen = input_wire(typing, argument && argument->source ? CONNECTED : NOT_CONNECTED);
    return assign_output(typing, output, chosen.type, chosen.code);
}

// An input as the type that it arrives with. One that is not connected is a scalar.
static Wire untyped_input(const Typing *typing, int id) {
    const GraphSlot *slot = node_slot(typing->node, id);
    if (slot && slot->source) return source_wire(typing->scope, slot);
    Wire wire = stored_wire(typing->scope->translation, slot ? slot->entry.json : NULL, WIRE_FLOAT);
    return (Wire){WIRE_FLOAT, arena_format(typing->scope->translation->arena, "(%s)", wire.code)};
}

Wire redirect_rule(const Typing *typing, const GraphSlot *) { return untyped_input(typing, 0); }

Wire stored_rule(const Typing *typing, const GraphSlot *output) {
    WireType type = slot_type(typing, output);
    return assign_output(typing, output, type,
                         stored_wire(typing->scope->translation, typing->node->entry.json, type).code);
}

// Version 0 has a field for each channel, and gives as many as it takes.
static void read_mask(const Typing *typing, char mask[5]) {
    static const char *const OLD_FIELDS[] = {"m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"};
    static const char LETTERS[] = "xyzwrgba";
    const cJSON *json = typing->node->entry.json;
    const char *typed = field_text(json, "_maskInput");
    for (int i = 0; i < 4 && (*typed ? typed[i] : i < typing->width); i++) {
        const char *letter = *typed ? strchr(LETTERS, tolower((unsigned char)typed[i])) : LETTERS;
        if (!letter)
            fail_at_node(typing->scope->translation, typing->node, "has a mask that is not made of xyzw or rgba");
        int old = field_integer(json, OLD_FIELDS[i], i);
        mask[i] = LETTERS[*typed ? (letter - LETTERS) % 4 : old >= 0 && old < typing->width ? old : 0];
    }
}

Wire swizzle_rule(const Typing *typing, const GraphSlot *output) {
    Translation *translation = typing->scope->translation;
    char mask[5] = {};
    read_mask(typing, mask);
    Wire input = input_wire(typing, 0);
    if (input.type == WIRE_FLOAT) return assign_output(typing, output, (WireType)strlen(mask), input.code);
    if (!is_vector(input.type) || strpbrk(mask, &"xyzw"[input.type]))
        input = convert_wire(translation, typing->node, input, WIRE_FLOAT4);
    return assign_output(typing, output, (WireType)strlen(mask),
                         arena_format(translation->arena, "%s.%s", input.code, mask));
}

// As much of each as fits in four, with room for at least one of the second.
Wire append_rule(const Typing *typing, const GraphSlot *output) {
    Translation *translation = typing->scope->translation;
    Wire first = untyped_input(typing, 0), second = untyped_input(typing, 1);
    if (first.type > WIRE_FLOAT3) first = convert_wire(translation, typing->node, first, WIRE_FLOAT3);
    WireType room = (WireType)(WIRE_FLOAT4 - first.type);
    if (second.type > room) second = convert_wire(translation, typing->node, second, room);
    WireType type = (WireType)(first.type + second.type);
    return assign_output(typing, output, type,
                         arena_format(translation->arena, "%s(%s, %s)", wire_type_name(type), first.code, second.code));
}

// Its descriptor is "VertexDescription.Name#3", which ends with its width.
Wire block_interpolator(Translation *translation, const GraphNode *block) {
    const char *descriptor = field_text(block->entry.json, "m_SerializedDescriptor");
    const char *name = strchr(descriptor, '.'), *width = name ? strchr(name, '#') : NULL;
    if (!width || width[1] < '1' || width[1] > '4') return (Wire){};
    const char *member = arena_format(translation->arena, "own_%.*s", (int)(width - name - 1), name + 1);
    return (Wire){(WireType)(width[1] - '0'), as_identifier(translation, member)};
}

Wire interpolator_rule(const Typing *typing, const GraphSlot *output) {
    Translation *translation = typing->scope->translation;
    const char *name = field_text(typing->node->entry.json, "customBlockNodeName");
    const char *member = as_identifier(translation, arena_format(translation->arena, "own_%s", name));
    // As in Unity, one that the vertex stage lacks is zero.
    const Wire *block = table_get(&translation->listing.interpolators, table_hash_text(member));
    return block ? (Wire){block->type, arena_format(translation->arena, "IN.interpolated.%s", member)}
                 : assign_output(typing, output, slot_type(typing, output), "0");
}
