// Nodes that call other code: a subgraph, which is written out where it is used, or a custom function in HLSL.
#include "renderer/compiler/graph/translation.h"

#include "renderer/base/cursor.h"
#include "renderer/base/path.h"

#include <stdio.h>
#include <string.h>

enum { GUID_DIGITS = 32, DEEPEST_SUBGRAPH = 64 };

// Comments in the generated source, by which graph_blame knows whose code a line is.
static const char NODE_MARK[] = "// The node \"", END_MARK[] = "// End of the node.", HOLDER_MARK[] = "\" in ";

static const File *find_file(const Typing *typing, FileReference kind, const char *reference, const char *what) {
    Translation *translation = typing->scope->translation;
    FileFinder files = translation->files;
    Error failure = {};
    const File *file = *reference && files.find
                           ? files.find(files.context, kind, reference, typing->node->graph->file->name, &failure)
                           : NULL;
    if (file) return file;
    if (failure.kind > ERROR_CONTENT) *translation->error = failure;
    if (failure.kind) fail_at_node(translation, typing->node, "cannot have its %s: %s", what, failure.message);
    if (!*reference) fail_at_node(translation, typing->node, "names no %s", what);
    fail_at_node(translation, typing->node, "needs a %s (%s%.200s) that is missing; supply it with its .meta file",
                 what, kind == FILE_BY_GUID ? "GUID " : "", reference);
}

// ---- Subgraphs.

static const ShaderGraph *open_subgraph(const Typing *typing) {
    Translation *translation = typing->scope->translation;
    const char *named = strstr(field_text(typing->node->entry.json, "m_SerializedSubGraph"), "\"guid\"");
    char guid[GUID_DIGITS + 1] = "";
    if (named) sscanf(named, "\"guid\" : \"%32[0-9a-fA-F]", guid);
    const ShaderGraph *graph = table_get(&translation->subgraphs, table_hash_text(guid));
    if (graph) return graph;
    graph = read_graph(translation, find_file(typing, FILE_BY_GUID, guid, "subgraph"));
    table_set(&translation->subgraphs, translation->arena, table_hash_text(guid), graph);
    *LIST_PUSH(translation->arena, translation->result->subgraphs) = graph->file->name;
    return graph;
}

static GraphScope *enter_subgraph(const Typing *typing) {
    GraphScope *scope = typing->scope, *inner = table_get(&scope->inner, typing->node->index);
    if (inner) return inner;
    Translation *translation = scope->translation;
    const ShaderGraph *graph = open_subgraph(typing);
    int depth = 0;
    for (const GraphScope *around = scope; around; around = around->outer) {
        if (around->graph == graph)
            fail_at_node(translation, typing->node, "makes a cycle: %s uses itself", path_base_name(graph->file->name));
        if (++depth > DEEPEST_SUBGRAPH)
            fail_at_node(translation, typing->node, "nests subgraphs more than %d deep", DEEPEST_SUBGRAPH);
    }
    inner = ARENA_NEW(translation->arena, GraphScope, 1);
    *inner = (GraphScope){.translation = translation, .graph = graph, .outer = scope, .caller = typing->node};
    table_set(&scope->inner, translation->arena, typing->node->index, inner);
    if (is_first(translation, &translation->listing.written,
                 arena_format(translation->arena, "/%s", graph->file->name)))
        EACH_ITEM(keyword, graph->keywords)
            declare_keyword(translation, *keyword, *field_text(keyword->json, "promotedFromAssetID"));
    return inner;
}

Wire subgraph_rule(const Typing *typing, const GraphSlot *output) {
    GraphScope *inner = enter_subgraph(typing);
    const GraphNode *end = inner->graph->subgraph_output;
    const GraphSlot *result = end ? node_slot(end, output->id) : NULL;
    if (!result)
        fail_at_node(inner->translation, typing->node, "has an output, \"%.60s\", that %s lacks",
                     field_text(output->entry.json, "m_DisplayName"), path_base_name(inner->graph->file->name));
    Typing at_end = type_node(inner, end);
    Wire wire = input_wire(&at_end, output->id);
    return assign_output(typing, output, wire.type, wire.code);
}

// The first files do not pair GUIDs with slots, but their slots have the properties' labels.
const GraphSlot *argument_slot(const GraphScope *scope, Entry property) {
    const cJSON *caller = scope->caller->entry.json, *id = field_first(field(caller, "m_PropertyIds"));
    const char *wanted = field_text(property.json, "m_Guid.m_GuidSerialized");
    for (const cJSON *guid = field_first(field(caller, "m_PropertyGuids")); guid && id;
         guid = guid->next, id = id->next)
        if (!strcmp(field_text(guid, ""), wanted)) return node_slot(scope->caller, field_integer(id, "", 0));
    EACH_ITEM(slot, scope->caller->slots)
        if (!slot->is_output &&
            !strcmp(field_text(slot->entry.json, "m_DisplayName"), field_text(property.json, "m_Name")))
            return slot;
    return NULL;
}

// ---- Custom functions.

static const char *node_mark(Translation *translation, const GraphNode *node) {
    return arena_format(translation->arena, "%s%s%s%s", NODE_MARK, node_title(translation, node), HOLDER_MARK,
                        as_label(translation, node->graph->file->name));
}

// A subgraph may leave its precision to the graph that uses it.
static bool is_half(const GraphScope *scope, const GraphNode *node) {
    enum { NODE_SINGLE = 1, NODE_HALF = 2, GRAPH_SWITCHABLE = 1, GRAPH_HALF = 2 };
    int own = field_integer(node->entry.json, "m_Precision", 0);
    if (own == NODE_SINGLE || own == NODE_HALF) return own == NODE_HALF;
    const cJSON *graph = scope->graph->json;
    int precision =
        field_integer(graph, "m_GraphPrecision", field_integer(graph, "m_ConcretePrecision", 0) ? GRAPH_HALF : 0);
    return precision == GRAPH_SWITCHABLE && scope->outer ? is_half(scope->outer, scope->caller)
                                                         : precision == GRAPH_HALF;
}

// Unity takes the precision from the node's inputs too, so a file that has only one version has the right one.
static const char *include_function(const Typing *typing, const char *stem) {
    Translation *translation = typing->scope->translation;
    const char *source = field_text(typing->node->entry.json, "m_FunctionSource");
    const File *file = find_file(typing, strchr(source, '.') ? FILE_BY_PATH : FILE_BY_GUID, source, "file of HLSL");
    const char *line =
        arena_format(translation->arena, "#include%s \"%s\"\n",
                     field_integer(typing->node->entry.json, "m_FunctionSourceUsePragmas", 0) ? "_with_pragmas" : "",
                     as_label(translation, file->name));
    if (is_first(translation, &translation->listing.written, arena_format(translation->arena, "/%s", file->name)))
        write_text(translation, &translation->listing.includes, "%s", line);
    const char *single = arena_format(translation->arena, "%s_float", stem),
               *half = arena_format(translation->arena, "%s_half", stem);
    bool has_single = strstr(file->bytes, single), has_half = strstr(file->bytes, half);
    return (has_single == has_half ? is_half(typing->scope, typing->node) : has_half) ? half : single;
}

// Version 0 knows nothing of the structs that hold a texture with its sampler.
static bool is_bare(const Typing *typing, const GraphSlot *slot) {
    return bare_type_name(slot_type(typing, slot)) && (!field_integer(typing->node->entry.json, "m_SGVersion", 0) ||
                                                       field_integer(slot->entry.json, "m_BareResource", 0));
}

static void write_parameters(const Typing *typing, bool outputs, Writing *list) {
    Translation *translation = typing->scope->translation;
    EACH_ITEM(slot, typing->node->slots) {
        if (slot->is_output != outputs) continue;
        WireType type = slot_type(typing, slot);
        write_text(translation, list, "%s%s%s %s", list->count ? ", " : "", outputs ? "out " : "",
                   is_bare(typing, slot) ? bare_type_name(type) : wire_type_name(type),
                   as_identifier(translation, field_text(slot->entry.json, "m_ShaderOutputName")));
    }
}

static void write_body(Translation *translation, const char *body) {
    static const char PRECISION[] = "$precision";
    Writing *functions = &translation->listing.functions;
    for (const char *token; (token = strstr(body, PRECISION)); body = token + strlen(PRECISION))
        write_text(translation, functions, "%.*sfloat", (int)(token - body), body);
    write_text(translation, functions, "%s\n", body);
}

// Nodes may share a name and differ in all else.
static const char *define_function(const Typing *typing, const char *stem) {
    Translation *translation = typing->scope->translation;
    Listing *listing = &translation->listing;
    Writing parameters = {};
    write_parameters(typing, false, &parameters);
    write_parameters(typing, true, &parameters);
    const char *body = field_text(typing->node->entry.json, "m_FunctionBody");
    uint64_t key = table_hash_text(stem) ^ table_hash_text(written(&parameters)) * 3 ^ table_hash_text(body) * 5;
    const char *name = table_get(&listing->written, key);
    if (name) return name;
    name = arena_format(translation->arena, "%s_%s", stem, is_half(typing->scope, typing->node) ? "half" : "float");
    if (!is_first(translation, &listing->written, name))
        name = arena_format(translation->arena, "%s_%u", name, ++translation->names);
    table_set(&listing->written, translation->arena, key, name);
    write_text(translation, &listing->functions, "%s\nvoid %s(%s) {\n", node_mark(translation, typing->node), name,
               written(&parameters));
    write_body(translation, body);
    write_text(translation, &listing->functions, "}\n%s\n", END_MARK);
    return name;
}

static void write_argument(const Typing *typing, const GraphSlot *slot, const char *code, Writing *arguments) {
    const char *member = !is_bare(typing, slot)                    ? ""
                         : slot_type(typing, slot) == WIRE_SAMPLER ? ".samplerstate"
                                                                   : ".tex";
    write_text(typing->scope->translation, arguments, "%s%s%s", arguments->count ? ", " : "", code, member);
}

static void declare_result(const Typing *typing, const GraphSlot *slot, Writing *arguments) {
    Translation *translation = typing->scope->translation;
    WireType type = slot_type(typing, slot);
    Wire wire = {type, name_output(typing->scope, typing->node, slot)};
    // A bare texture keeps the rest of its struct from this.
    const char *start = is_bare(typing, slot) ? stored_wire(translation, NULL, type).code : NULL;
    write_text(translation, translation->listing.statements, "%s %s%s%s;\n", wire_type_name(type), wire.code,
               start ? " = " : "", start ? start : "");
    write_argument(typing, slot, wire.code, arguments);
    remember_output(typing->scope, typing->node, slot->id, wire);
}

Wire custom_function_rule(const Typing *typing, const GraphSlot *output) {
    Translation *translation = typing->scope->translation;
    const GraphNode *node = typing->node;
    Writing arguments = {};
    EACH_ITEM(slot, node->slots)
        if (!slot->is_output) write_argument(typing, slot, input_wire(typing, slot->id).code, &arguments);
    EACH_ITEM(slot, node->slots)
        if (slot->is_output) declare_result(typing, slot, &arguments);
    const char *stem = as_identifier(translation, field_text(node->entry.json, "m_FunctionName"));
    const char *name = field_integer(node->entry.json, "m_SourceType", 0) ? define_function(typing, stem)
                                                                          : include_function(typing, stem);
    write_text(translation, translation->listing.statements, "%s(%s); %s\n", name, written(&arguments),
               node_mark(translation, node));
    return output_wire(typing->scope, node, output->id);
}

// A mark at the start of a line lasts until END_MARK, and one after a call is for that line alone.
static const char *find_mark(const File *source, int line) {
    const char *open = NULL, *own = NULL;
    for (Cursor cursor = cursor_at_start(source); cursor.at < cursor.end && (int)cursor.line <= line;
         cursor_step(&cursor)) {
        if (cursor_sees(&cursor, END_MARK)) open = NULL;
        if (!cursor_sees(&cursor, NODE_MARK)) continue;
        if (cursor.line_start + strspn(cursor.line_start, " ") == cursor.at) open = cursor.at;
        if ((int)cursor.line == line) own = cursor.at;
    }
    return own ? own : open;
}

void graph_blame(const File *source, Error *error) {
    if (error->kind != ERROR_CONTENT || strncmp(error->place.file, source->name, sizeof error->place.file - 1) != 0)
        return;
    const char *mark = find_mark(source, error->place.line), *holder = mark ? strstr(mark, HOLDER_MARK) : NULL;
    if (!holder) return;
    const char *title = mark + strlen(NODE_MARK), *name = holder + strlen(HOLDER_MARK);
    Error blamed = {.place = error->place};
    snprintf(blamed.place.file, sizeof blamed.place.file, "%.*s", (int)strcspn(name, "\n"), name);
    error_set(&blamed, ERROR_CONTENT, "the node \"%.*s\" in %s, on line %d of the generated shader: %s",
              (int)(holder - title), title, path_base_name(blamed.place.file), error->place.line, error->message);
    *error = blamed;
}
