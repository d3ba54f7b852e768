// Reads both of Shader Graph's formats. Since version 10 a file is JSON objects end to end, which refer to each other
// by m_ObjectId. Before that it was one object, with each node, slot, edge and property as JSON inside a string.
#include "renderer/compiler/graph/translation.h"

#include "renderer/base/limits.h"

#include <string.h>

// Where each format keeps things.
typedef struct Layout {
    const char *nodes, *slots, *edges, *properties, *keywords, *node_id, *edge_node, *input_id;
} Layout;

static const Layout LINKED = {"m_Nodes",    "m_Slots",    "m_Edges",     "m_Properties",
                              "m_Keywords", "m_ObjectId", "m_Node.m_Id", "m_ObjectId"};
static const Layout NESTED = {"m_SerializableNodes",    "m_SerializableSlots",    "m_SerializableEdges",
                              "m_SerializedProperties", "m_SerializedKeywords",   "m_GuidSerialized",
                              "m_NodeGUIDSerialized",   "m_Guid.m_GuidSerialized"};

typedef struct GraphReader {
    Translation *translation;
    ShaderGraph *graph;
    const Layout *layout;
    Table nodes;
} GraphReader;

// Unity writes Infinity and NaN as bare words, which JSON lacks. The copy has numbers of the same lengths.
static const char *with_plain_numbers(Arena *arena, const char *text, size_t size) {
    if (!strstr(text, "Infinity") && !strstr(text, "NaN")) return text;
    char *copy = arena_copy(arena, text, size);
    bool quoted = false;
    for (char *at = copy; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && !strncmp(at, "Infinity", strlen("Infinity")))
            memcpy(at, (char[]){'1', 'e', '0', '0', '0', '0', '9', '9'}, strlen("Infinity"));
        else if (!quoted && !strncmp(at, "NaN", strlen("NaN")))
            memcpy(at, (char[]){'0', '.', '0'}, strlen("NaN"));
    }
    return copy;
}

// Moves `at` past the value, or to the fault.
static const cJSON *parse(Translation *translation, const char **at, const char *end) {
    cJSON **kept = LIST_PUSH(translation->arena, translation->documents);
    *kept = cJSON_ParseWithLengthOpts(*at, (size_t)(end - *at), at, false);
    return cJSON_IsObject(*kept) ? *kept : NULL;
}

static const char *kind_of_class(Arena *arena, const char *name) {
    static const char *const ENDINGS[] = {"MaterialSlot", "ShaderProperty", "Node"};
    const char *dot = strrchr(name, '.');
    if (dot) name = dot + 1;
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (length > strlen(ENDINGS[i]) && !strcmp(name + length - strlen(ENDINGS[i]), ENDINGS[i]))
            return arena_copy(arena, name, length - strlen(ENDINGS[i]));
    return name;
}

static void add_entry(GraphReader *reader, const char *id, Entry entry) {
    Entry *kept = ARENA_NEW(reader->translation->arena, Entry, 1);
    *kept = entry;
    table_set(&reader->graph->entries, reader->translation->arena, table_hash_text(id), kept);
}

static Entry entry_by_id(const ShaderGraph *graph, const char *id) {
    const Entry *entry = *id ? table_get(&graph->entries, table_hash_text(id)) : NULL;
    return entry ? *entry : (Entry){.kind = ""};
}

Entry graph_entry(const ShaderGraph *graph, const cJSON *object, const char *name) {
    if (!graph->is_old) return entry_by_id(graph, field_text(field(object, name), "m_Id"));
    size_t length = strlen(name);
    EACH_FIELD(item, object)
        if (item->string && !strncmp(item->string, name, length) && !strcmp(item->string + length, "GuidSerialized"))
            return entry_by_id(graph, field_text(item, ""));
    return entry_by_id(graph, "");
}

static void read_objects(GraphReader *reader) {
    Translation *translation = reader->translation;
    const File *file = reader->graph->file;
    const char *text = with_plain_numbers(translation->arena, file->bytes, file->size), *end = text + file->size;
    const char *at = text;
    if (!text[strspn(text, " \t\r\n")])
        fail_in_file(translation, file, file->bytes, "this is not a Shader Graph file: it is empty");
    do {
        const cJSON *json = parse(translation, &at, end);
        if (!json)
            fail_in_file(translation, file, file->bytes + (at - text), "this is not a Shader Graph file: %s",
                         strstr(text, "git-lfs") ? "it is a Git LFS pointer" : "its JSON is broken here");
        Entry entry = {.kind = kind_of_class(translation->arena, field_text(json, "m_Type")), .json = json};
        add_entry(reader, field_text(json, "m_ObjectId"), entry);
        if (!reader->graph->json) reader->graph->json = json;
    } while ((at += strspn(at, " \t\r\n")) < end);
}

// An item of one of the graph's lists.
static Entry open_item(GraphReader *reader, const cJSON *item) {
    Translation *translation = reader->translation;
    if (!reader->graph->is_old) return graph_entry(reader->graph, item, "");
    const char *text = field_text(item, "JSONnodeData");
    size_t size = strlen(text);
    text = with_plain_numbers(translation->arena, text, size);
    const cJSON *json = parse(translation, &text, text + size);
    const File *file = reader->graph->file;
    if (!json) fail_in_file(translation, file, file->bytes, "one of this graph's JSONnodeData strings is broken");
    return (Entry){.kind = kind_of_class(translation->arena, field_text(item, "typeInfo.fullName")), .json = json};
}

static void read_list(GraphReader *reader, const char *name, EntryList *list) {
    EACH_FIELD(item, field(reader->graph->json, name)) {
        Entry entry = open_item(reader, item);
        if (!entry.json) continue;
        *LIST_PUSH(reader->translation->arena, *list) = entry;
        add_entry(reader, field_text(entry.json, reader->layout->input_id), entry);
    }
}

static uint64_t slot_key(const GraphNode *node, int id) { return (uint64_t)node->index << 32 | (uint32_t)id; }

const GraphSlot *node_slot(const GraphNode *node, int id) { return table_get(&node->graph->slots, slot_key(node, id)); }

static void read_slots(GraphReader *reader, GraphNode *node) {
    Arena *arena = reader->translation->arena;
    EACH_FIELD(item, field(node->entry.json, reader->layout->slots)) {
        Entry entry = open_item(reader, item);
        if (!entry.json) fail_at_node(reader->translation, node, "has a slot that is not in the file");
        *LIST_PUSH(arena, node->slots) = (GraphSlot){.entry = entry,
                                                     .id = field_integer(entry.json, "m_Id", 0),
                                                     .is_output = field_integer(entry.json, "m_SlotType", 0)};
    }
    EACH_ITEM(slot, node->slots) table_set(&reader->graph->slots, arena, slot_key(node, slot->id), slot);
}

static void read_node(GraphReader *reader, Entry entry) {
    Arena *arena = reader->translation->arena;
    const char *id = field_text(entry.json, reader->layout->node_id);
    if (!entry.json || table_get(&reader->nodes, table_hash_text(id))) return;
    GraphNode *node = ARENA_NEW(arena, GraphNode, 1);
    *node =
        (GraphNode){.entry = entry, .id = id, .graph = reader->graph, .index = (uint32_t)reader->graph->nodes.count};
    *LIST_PUSH(arena, reader->graph->nodes) = node;
    table_set(&reader->nodes, arena, table_hash_text(id), node);
    if (!strcmp(entry.kind, "SubGraphOutput")) reader->graph->subgraph_output = node;
    read_slots(reader, node);
}

static GraphNode *node_at_end(const GraphReader *reader, const cJSON *end) {
    return table_get(&reader->nodes, table_hash_text(field_text(end, reader->layout->edge_node)));
}

// As in Unity, an edge to or from what no longer exists is dropped.
static void read_edge(GraphReader *reader, const cJSON *edge) {
    const cJSON *from = field(edge, "m_OutputSlot"), *to = field(edge, "m_InputSlot");
    const GraphNode *source = node_at_end(reader, from), *sink = node_at_end(reader, to);
    if (!source || !sink) return;
    const GraphSlot *output = node_slot(source, field_integer(from, "m_SlotId", 0));
    GraphSlot *input = table_get(&reader->graph->slots, slot_key(sink, field_integer(to, "m_SlotId", 0)));
    if (!output || !input || !output->is_output || input->is_output) return;
    input->source = source;
    input->source_slot = output->id;
}

const ShaderGraph *read_graph(Translation *translation, const File *file) {
    if (!limit_check(&limits.source, file->size, ERROR_CONTENT, file->name, translation->error))
        longjmp(*translation->arena->escape, 1);
    ShaderGraph *graph = ARENA_NEW(translation->arena, ShaderGraph, 1);
    graph->file = file;
    GraphReader reader = {.translation = translation, .graph = graph};
    read_objects(&reader);
    graph->is_old = field(graph->json, NESTED.nodes);
    if (field(graph->json, "m_ConcretePrecision"))
        graph->era = graph->is_old ? ERA_2019_2 : ERA_2020_2;
    else
        graph->era = graph->is_old ? ERA_2018 : ERA_2021_2;
    const Layout *layout = reader.layout = graph->is_old ? &NESTED : &LINKED;
    if (!field(graph->json, layout->nodes))
        fail_in_file(translation, file, file->bytes, "this is not a Shader Graph file: it has no list of nodes");
    read_list(&reader, layout->properties, &graph->properties);
    read_list(&reader, layout->keywords, &graph->keywords);
    read_list(&reader, "m_ActiveTargets", &graph->targets);
    EACH_FIELD(item, field(graph->json, layout->nodes)) read_node(&reader, open_item(&reader, item));
    EACH_FIELD(item, field(graph->json, layout->edges))
        read_edge(&reader, graph->is_old ? open_item(&reader, item).json : item);
    return graph;
}
