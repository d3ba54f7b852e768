// Where a graph ends: its blocks, or its master node's slots. Only those that the target uses are evaluated.
#include "renderer/compiler/graph/target.h"

#include <string.h>

typedef enum OutputUse {
    FOR_MESHES,
    FOR_ALL,
    FOR_SPRITES,
    FOR_LIGHT,
    FOR_METAL,
    FOR_SPECULAR,
    FOR_COAT,
    FOR_ALPHA,
    FOR_CLIPPING
} OutputUse;

typedef struct GraphOutput {
    const char *block;
    int master_slot;    // -1 for none.
    const char *member; // Of GraphVertex or GraphSurface.
    WireType type;
    OutputUse use;
} GraphOutput;

static const GraphOutput VERTEX_OUTPUTS[] = {
    {"VertexDescription.Position", 9, "position", WIRE_FLOAT3, FOR_MESHES},
    {"VertexDescription.Normal", 10, "normal", WIRE_FLOAT3, FOR_MESHES},
    {"VertexDescription.Tangent", 11, "tangent", WIRE_FLOAT3, FOR_MESHES},
};

// The normals are in the order of m_NormalDropOffSpace.
static const GraphOutput NORMAL_OUTPUTS[] = {
    {"SurfaceDescription.NormalTS", 1, "normal", WIRE_FLOAT3, FOR_LIGHT},
    {"SurfaceDescription.NormalOS", 1, "normal", WIRE_FLOAT3, FOR_LIGHT},
    {"SurfaceDescription.NormalWS", 1, "normal", WIRE_FLOAT3, FOR_LIGHT},
};

static const GraphOutput PIXEL_OUTPUTS[] = {
    {"SurfaceDescription.BaseColor", 0, "color.rgb", WIRE_FLOAT3, FOR_ALL},
    {"SurfaceDescription.Metallic", 2, "metallic", WIRE_FLOAT, FOR_METAL},
    {"SurfaceDescription.Specular", 3, "specular", WIRE_FLOAT3, FOR_SPECULAR},
    {"SurfaceDescription.Emission", 4, "emission", WIRE_FLOAT3, FOR_LIGHT},
    {"SurfaceDescription.Smoothness", 5, "smoothness", WIRE_FLOAT, FOR_LIGHT},
    {"SurfaceDescription.Occlusion", 6, "occlusion", WIRE_FLOAT, FOR_LIGHT},
    {"SurfaceDescription.CoatMask", -1, "coat", WIRE_FLOAT, FOR_COAT},
    {"SurfaceDescription.CoatSmoothness", -1, "coat_smoothness", WIRE_FLOAT, FOR_COAT},
    {"SurfaceDescription.Alpha", 7, "color.a", WIRE_FLOAT, FOR_ALPHA},
    {"SurfaceDescription.AlphaClipThreshold", 8, "clip_threshold", WIRE_FLOAT, FOR_CLIPPING},
    {"SurfaceDescription.SpriteColor", 0, "color", WIRE_FLOAT4, FOR_SPRITES},
};

static bool is_used(const GraphTarget *target, OutputUse use) {
    bool is_lit = target->shading == SHADING_LIT, may = target->materials_choose;
    bool uses[] = {
        [FOR_MESHES] = target->shading != SHADING_FULLSCREEN,
        [FOR_ALL] = true,
        [FOR_SPRITES] = target->shading == SHADING_SPRITE,
        [FOR_LIGHT] = is_lit,
        [FOR_METAL] = is_lit && (may || !target->is_specular),
        [FOR_SPECULAR] = is_lit && (may || target->is_specular),
        [FOR_COAT] = is_lit && target->is_coated,
        [FOR_ALPHA] = may || target->is_transparent || target->clips,
        [FOR_CLIPPING] = may || target->clips,
    };
    return uses[use];
}

static const GraphNode *find_block(const ShaderGraph *graph, const char *descriptor) {
    EACH_ITEM(node, graph->nodes)
        if (!strcmp(field_text((*node)->entry.json, "m_SerializedDescriptor"), descriptor)) return *node;
    return NULL;
}

static void write_output(GraphScope *scope, const GraphNode *node, const GraphSlot *slot, const char *member,
                         WireType type) {
    Typing typing = type_node(scope, node);
    Wire wire = input_wire(&typing, slot->id);
    if (wire.type != WIRE_FLOAT) wire = convert_wire(scope->translation, node, wire, type);
    write_text(scope->translation, scope->translation->listing.statements, "OUT.%s = %s;\n", member, wire.code);
}

// A position or a direction that nothing is connected to stays as it was.
static void evaluate_outputs(GraphScope *scope, const GraphTarget *target, const GraphOutput *outputs, size_t count) {
    for (const GraphOutput *output = outputs; output < outputs + count; output++) {
        const GraphNode *node = target->master ? target->master : find_block(scope->graph, output->block);
        if (!node || !node->slots.count || !is_used(target, output->use)) continue;
        const GraphSlot *slot = target->master ? node_slot(node, output->master_slot) : node->slots.items;
        bool has_value = output->use != FOR_MESHES && output->master_slot != NORMAL_OUTPUTS->master_slot;
        if (slot && (slot->source || has_value)) write_output(scope, node, slot, output->member, output->type);
    }
}

static void evaluate_interpolators(GraphScope *scope) {
    Translation *translation = scope->translation;
    Listing *listing = &translation->listing;
    Writing members = {};
    EACH_ITEM(node, scope->graph->nodes) {
        Wire member = block_interpolator(translation, *node);
        if (!member.type || !(*node)->slots.count || !is_first(translation, &listing->written, member.code)) continue;
        write_output(scope, *node, (*node)->slots.items,
                     arena_format(translation->arena, "interpolated.%s", member.code), member.type);
        write_text(translation, &members, " %s %s : GRAPH_OWN%zu;", wire_type_name(member.type), member.code,
                   listing->interpolators.count);
        Wire *kept = ARENA_NEW(translation->arena, Wire, 1);
        *kept = member;
        table_set(&listing->interpolators, translation->arena, table_hash_text(member.code), kept);
    }
    if (members.count) write_text(translation, &listing->macros, "#define GRAPH_INTERPOLATORS%s\n", written(&members));
}

void evaluate_target(Translation *translation, const ShaderGraph *graph, const GraphTarget *target, Writing *vertex,
                     Writing *pixel) {
    static const char *const NORMAL_MACROS[] = {"", "GRAPH_NORMAL_IN_OBJECT", "GRAPH_NORMAL_IN_WORLD"};
    EACH_ITEM(property, graph->properties) declare_property(translation, *property);
    EACH_ITEM(keyword, graph->keywords) declare_keyword(translation, *keyword, true);

    GraphScope scope = {.translation = translation, .graph = graph};
    translation->listing.statements = vertex;
    evaluate_outputs(&scope, target, VERTEX_OUTPUTS, COUNT_OF(VERTEX_OUTPUTS));
    evaluate_interpolators(&scope);

    scope = (GraphScope){.translation = translation, .graph = graph};
    translation->listing.statements = pixel;
    size_t space = (size_t)target->normal_space < COUNT_OF(NORMAL_OUTPUTS) ? (size_t)target->normal_space : 0;
    declare_macro(translation, NORMAL_MACROS[space]);
    evaluate_outputs(&scope, target, &NORMAL_OUTPUTS[space], 1);
    evaluate_outputs(&scope, target, PIXEL_OUTPUTS, COUNT_OF(PIXEL_OUTPUTS));
    translation->listing.statements = NULL;
}
