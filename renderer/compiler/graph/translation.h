// What the files of this module share. Any function here may fail, which jumps out to graph_translate.
#pragma once

#include "renderer/base/table.h"
#include "renderer/compiler/graph/fields.h"
#include "renderer/compiler/graph/graph.h"

// A vector's is its width.
typedef enum WireType {
    WIRE_UNKNOWN,
    WIRE_FLOAT,
    WIRE_FLOAT2,
    WIRE_FLOAT3,
    WIRE_FLOAT4,
    WIRE_MATRIX2,
    WIRE_MATRIX3,
    WIRE_MATRIX4,
    WIRE_TEXTURE_2D,
    WIRE_TEXTURE_ARRAY,
    WIRE_TEXTURE_3D,
    WIRE_CUBEMAP,
    WIRE_SAMPLER,
    WIRE_GRADIENT,
    // Only slots have these, which what is connected decides.
    WIRE_ANY_VECTOR,
    WIRE_ANY_MATRIX,
    WIRE_ANY,
} WireType;

// HLSL that binds as tightly as a name does.
typedef struct Wire {
    WireType type;
    const char *code;
} Wire;

// ---- read.c: a file, in the same form whichever format it has.

// `kind` is its class without the namespace or the usual ending: "Add" for a node, "Vector1" for a slot or a property.
typedef struct Entry {
    const char *kind;
    const cJSON *json;
} Entry;
typedef LIST(Entry) EntryList;

typedef struct GraphSlot {
    Entry entry;
    int id;
    bool is_output;
    const struct GraphNode *source; // With `source_slot`, what an input is connected to, if anything.
    int source_slot;
} GraphSlot;

typedef struct GraphNode {
    Entry entry;
    const char *id;
    const struct ShaderGraph *graph;
    uint32_t index;
    LIST(GraphSlot) slots;
} GraphNode;

// Which Unity saved a file, as far as its form tells. Some nodes changed with no new version of their own.
typedef enum Era { ERA_2018, ERA_2019_2, ERA_2020_2, ERA_2021_2 } Era;

typedef struct ShaderGraph {
    const File *file;
    const cJSON *json;
    bool is_old; // It has a master node in place of targets and blocks.
    Era era;
    LIST(GraphNode *) nodes;
    const GraphNode *subgraph_output;
    EntryList properties, keywords, targets;
    Table entries, slots;
} ShaderGraph;

typedef LIST(char) Writing;

// One target's code. Each part is whole lines.
typedef struct Listing {
    Writing macros, keywords, uniforms, includes, functions, *statements;
    Table written;       // By the hash of a name: what is declared already.
    Table interpolators; // By the hash of a member of GraphInterpolators: its Wire.
} Listing;

typedef struct Translation {
    Arena *arena;
    FileFinder files;
    Error *error;
    GraphShader *result;
    LIST(cJSON *) documents; // To delete at the end.
    Table subgraphs;         // By the hash of a GUID.
    Writing properties;      // The Properties block.
    Table listed;            // By the hash of a name: what that block has.
    Listing listing;
    uint64_t steps;
    unsigned depth, names;
} Translation;

const ShaderGraph *read_graph(Translation *translation, const File *file);
// What the field of this name, such as "m_Property", refers to. Its `json` is NULL when there is none.
Entry graph_entry(const ShaderGraph *graph, const cJSON *object, const char *name);
const GraphSlot *node_slot(const GraphNode *node, int id);

// ---- writing.c: text.

[[gnu::format(printf, 3, 4)]] void write_text(Translation *translation, Writing *writing, const char *format, ...);
void write_bytes(Translation *translation, Writing *writing, const char *bytes, size_t size);
const char *written(const Writing *writing);
// True the first time that a table is given this name.
bool is_first(Translation *translation, Table *table, const char *name);
// A user's text, made fit to be a name in HLSL, or to stand in quotes or a comment.
const char *as_identifier(Translation *translation, const char *text);
const char *as_label(Translation *translation, const char *text);
// The shortest that reads back the same.
const char *as_number(Translation *translation, float number);
// Its file's name without the folder or the extension.
const char *graph_title(Translation *translation, const ShaderGraph *graph);
const char *node_title(Translation *translation, const GraphNode *node);
// `at` is in the file.
[[noreturn, gnu::format(printf, 4, 5)]] void fail_in_file(Translation *translation, const File *file, const char *at,
                                                          const char *format, ...);
// The message follows the node's name.
[[noreturn, gnu::format(printf, 3, 4)]] void fail_at_node(Translation *translation, const GraphNode *node,
                                                          const char *format, ...);

// ---- wires.c: types and constants.

bool is_vector(WireType type);
bool is_matrix(WireType type);
bool is_texture(WireType type);
// Of a slot or a property.
WireType type_of_kind(const char *kind);
const char *wire_type_name(WireType type);
// The type of a texture or sampler outside its bundle.
const char *bare_type_name(WireType type);
Wire convert_wire(Translation *translation, const GraphNode *node, Wire wire, WireType type);
const char *vector_constant(Translation *translation, const float *numbers, WireType type);
// From the m_Value of a slot or a property, or the fields in which nodes keep a gradient, a sampler or a texture.
Wire stored_wire(Translation *translation, const cJSON *json, WireType type);

// ---- declarations.c: properties, keywords, textures and samplers.

const char *reference_name(Translation *translation, Entry input);
// Makes it a property of the shader, and gives its value.
Wire declare_property(Translation *translation, Entry property);
void declare_keyword(Translation *translation, Entry keyword, bool may_expose);
// The keyword for one entry of the enum that has this reference name.
const char *enum_keyword(Translation *translation, const char *name, const cJSON *entry);
// One that a slot or a node names by itself.
const char *declare_texture(Translation *translation, const cJSON *json, WireType type);
const char *declare_sampler(Translation *translation, int filter, int wrap, int anisotropy);
void declare_macro(Translation *translation, const char *name);

// ---- evaluate.c: from an output back to its inputs.

// One use of a graph in one stage. A subgraph has one for each node that calls it.
typedef struct GraphScope {
    Translation *translation;
    const ShaderGraph *graph;
    struct GraphScope *outer;
    const GraphNode *caller; // In `outer`.
    Table results, inner;
} GraphScope;

// A node, with the sizes that its dynamic slots have in this scope.
typedef struct Typing {
    GraphScope *scope;
    const GraphNode *node;
    int width, matrices;
} Typing;

Typing type_node(GraphScope *scope, const GraphNode *node);
WireType slot_type(const Typing *typing, const GraphSlot *slot);
// As its slot's type. One that the file lacks is zero.
Wire input_wire(const Typing *typing, int id);
// As the type that it has at the other end. The slot must be connected.
Wire source_wire(GraphScope *scope, const GraphSlot *slot);
Wire output_wire(GraphScope *scope, const GraphNode *node, int id);
void remember_output(GraphScope *scope, const GraphNode *node, int id, Wire wire);
const char *name_output(GraphScope *scope, const GraphNode *node, const GraphSlot *slot);
// Writes the line that gives an output's variable this value.
Wire assign_output(const Typing *typing, const GraphSlot *slot, WireType type, const char *expression);

// ---- formula.c and nodes.c: what each kind of node gives.

// `typing` is NULL for a formula that reads only fields. nodes.c describes the notation.
const char *expand_formula(Translation *translation, const char *formula, const cJSON *json, const Typing *typing);

enum { MOST_OUTPUTS = 9 };
typedef Wire NodeRule(const Typing *typing, const GraphSlot *output);

typedef struct GraphNodeKind {
    const char *name;
    const char *formulas[MOST_OUTPUTS]; // By the output's id.
    const char *needs;                  // A formula for the macro that makes the library declare what it reads.
    NodeRule *rule;                     // In place of formulas.
} GraphNodeKind;

// NULL for one that we lack.
const GraphNodeKind *find_node_kind(const char *name);
// What an input is when nothing is connected, if that is not its stored value; else NULL.
const char *unconnected_formula(const char *slot_kind);

// ---- rules.c and calls.c: the nodes that no formula describes.

NodeRule property_rule, keyword_rule, dropdown_rule, connection_rule, redirect_rule, stored_rule, swizzle_rule,
    append_rule, interpolator_rule, subgraph_rule, custom_function_rule;
// The caller's input that stands for one of a subgraph's properties, or NULL.
const GraphSlot *argument_slot(const GraphScope *scope, Entry property);
// For a block that the graph's author added to the vertex stage, its member of GraphInterpolators; else no type.
Wire block_interpolator(Translation *translation, const GraphNode *block);
