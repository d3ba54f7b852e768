// Reads a graph's surface options, as the version of Unity that saved them understood them.
#include "renderer/compiler/graph/target.h"

#include <string.h>

enum { ZERO = 0, ONE = 1, TARGET_COLOUR = 2, ALPHA = 5, ONE_MINUS_ALPHA = 10 };
enum { CULL_NONE = 0, CULL_BACK = 2, LESS_OR_EQUAL = 4, CLIP_THRESHOLD_SLOT = 8 };

static const char QUAD_FILE_ID[] = "10210,";

typedef struct TargetKind {
    const char *name;
    Shading shading;
    const char *shortfall; // For one that is only approached.
} TargetKind;

static const TargetKind KINDS[] = {
    {"UniversalLitSubTarget", SHADING_LIT},
    {"UniversalUnlitSubTarget", SHADING_UNLIT},
    {"UniversalSpriteLitSubTarget", SHADING_SPRITE},
    {"UniversalSpriteCustomLitSubTarget", SHADING_SPRITE},
    {"UniversalSpriteUnlitSubTarget", SHADING_SPRITE},
    {"UniversalCanvasSubTarget", SHADING_SPRITE},
    {"UniversalFullscreenSubTarget", SHADING_FULLSCREEN},
    {"UniversalDecalSubTarget", SHADING_LIT, "a decal is drawn as a transparent surface, and not projected"},
    {"UniversalSixWaySubTarget", SHADING_LIT, "six-way lighting is drawn as ordinary lighting"},
    {"BuiltInLitSubTarget", SHADING_LIT},
    {"BuiltInUnlitSubTarget", SHADING_UNLIT},
    {"BuiltInCanvasSubTarget", SHADING_SPRITE},
    {"PBRMaster", SHADING_LIT},
    {"LightweightPBRMaster", SHADING_LIT},
    {"UnlitMaster", SHADING_UNLIT},
    {"SpriteLitMaster", SHADING_SPRITE},
    {"SpriteUnlitMaster", SHADING_SPRITE},
};

static const TargetKind *find_kind(const char *name) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (!strcmp(KINDS[i].name, name)) return &KINDS[i];
    return NULL;
}

// Until URP 13, "Premultiply" meant that the shader did so. That is now an option of its own, for lit surfaces.
static void choose_blending(GraphTarget *target, const cJSON *options, const cJSON *details) {
    static const int FACTORS[][2] = {[GRAPH_BLEND_ALPHA] = {ALPHA, ONE_MINUS_ALPHA},
                                     [GRAPH_BLEND_PREMULTIPLY] = {ONE, ONE_MINUS_ALPHA},
                                     [GRAPH_BLEND_ADD] = {ALPHA, ONE},
                                     [GRAPH_BLEND_MULTIPLY] = {TARGET_COLOUR, ZERO}};
    int mode = field_integer(options, "m_AlphaMode", 0);
    GraphBlend blend = target->blend = (size_t)mode < COUNT_OF(FACTORS) ? (GraphBlend)mode : GRAPH_BLEND_ALPHA;
    target->source_factor = ONE;
    if (!target->is_transparent) return;
    bool is_recent = field_integer(details, "m_SGVersion", 0) > 0 || target->shading == SHADING_SPRITE;
    bool keeps_highlights = field_integer(details, "m_BlendModePreserveSpecular", 0) && FACTORS[blend][0] == ALPHA;
    target->premultiplies = is_recent ? keeps_highlights : blend == GRAPH_BLEND_PREMULTIPLY;
    target->modulates = is_recent && blend == GRAPH_BLEND_MULTIPLY;
    bool adds_whole = blend == GRAPH_BLEND_ADD && !field_integer(options, "m_SGVersion", 0); // Until URP 12.
    target->source_factor = target->premultiplies || adds_whole ? ONE : FACTORS[blend][0];
    target->target_factor = FACTORS[blend][1];
}

// A master node is both `options` and `details`.
static GraphTarget read_target(Shading shading, bool is_decal, const cJSON *options, const cJSON *details) {
    enum { DEPTH_FORCED_ON = 1 };
    bool is_flat = shading >= SHADING_SPRITE;
    int two_sided = field_integer(options, "m_TwoSided", 0),
        depth_control = field_integer(options, "m_ZWriteControl", 0);
    GraphTarget target = {
        .shading = shading,
        .materials_choose = !is_flat && !is_decal && field_integer(options, "m_AllowMaterialOverride", 0),
        .is_transparent = is_flat || is_decal || field_integer(options, "m_SurfaceType", 0),
        .clips = field_integer(options, "m_AlphaClip", 0),
        .is_specular =
            shading == SHADING_LIT && !field_integer(details, "m_WorkflowMode", field_integer(details, "m_Model", 1)),
        .is_coated = field_integer(details, "m_ClearCoat", 0),
        .is_tinted = shading == SHADING_SPRITE && !field_integer(options, "m_DisableTint", 0),
        .casts_shadows = !is_flat && !is_decal && field_integer(options, "m_CastShadows", 1),
        .receives_shadows = field_integer(options, "m_ReceiveShadows", 1),
        .cull = is_flat ? CULL_NONE : field_integer(options, "m_RenderFace", two_sided ? CULL_NONE : CULL_BACK),
        .depth_test = field_integer(options, "m_ZTestMode", LESS_OR_EQUAL),
        .normal_space = field_integer(details, "m_NormalDropOffSpace", 0),
    };
    target.writes_depth = depth_control ? depth_control == DEPTH_FORCED_ON : !target.is_transparent;
    choose_blending(&target, options, details);
    return target;
}

static bool is_master(const GraphNode *node) { return strstr(node->entry.kind, "Master"); }

// The active one if it can be drawn, else the first that can, else any.
static const GraphNode *choose_master(const ShaderGraph *graph) {
    const char *active = field_text(graph->json, "m_ActiveOutputNodeGuidSerialized");
    const GraphNode *best = NULL;
    int best_score = 0;
    EACH_ITEM(node, graph->nodes) {
        int score = is_master(*node) ? 1 + !strcmp((*node)->id, active) + (find_kind((*node)->entry.kind) ? 2 : 0) : 0;
        if (score <= best_score) continue;
        best = *node;
        best_score = score;
    }
    return best;
}

// It returns the name of a master node that it cannot add, or NULL.
static const char *add_master(Translation *translation, const ShaderGraph *graph, GraphTargetList *targets) {
    const GraphNode *master = choose_master(graph);
    const TargetKind *kind = master ? find_kind(master->entry.kind) : NULL;
    if (!kind) return master ? master->entry.kind : NULL;
    GraphTarget target = read_target(kind->shading, false, master->entry.json, master->entry.json);
    const GraphSlot *threshold = node_slot(master, CLIP_THRESHOLD_SLOT);
    target.master = master;
    target.clips = threshold && (threshold->source || field_number(threshold->entry.json, "m_Value", 0) > 0);
    *LIST_PUSH(translation->arena, *targets) = target;
    return NULL;
}

static const cJSON *fullscreen_settings(const ShaderGraph *graph, Entry target) {
    EACH_FIELD(item, field(target.json, "m_Datas")) {
        Entry data = graph_entry(graph, item, "");
        if (!strcmp(data.kind, "FullscreenData")) return data.json;
    }
    return NULL;
}

// Adds the first for this pipeline that can be drawn.
static void add_target(Translation *translation, const ShaderGraph *graph, const char *pipeline,
                       GraphTargetList *targets) {
    EACH_ITEM(entry, graph->targets) {
        Entry details = graph_entry(graph, entry->json, "m_ActiveSubTarget");
        const TargetKind *kind = strcmp(entry->kind, pipeline) ? NULL : find_kind(details.kind);
        if (!kind) continue;
        GraphTarget *target = LIST_PUSH(translation->arena, *targets);
        *target = read_target(kind->shading, strstr(kind->name, "Decal"), entry->json, details.json);
        target->is_built_in = !strcmp(pipeline, "BuiltInTarget") && kind->shading != SHADING_FULLSCREEN;
        target->fullscreen = fullscreen_settings(graph, *entry);
        if (kind->shortfall)
            *LIST_PUSH(translation->arena, translation->result->warnings) =
                arena_format(translation->arena, "%s: %s", graph->file->name, kind->shortfall);
        return;
    }
}

GraphTargetList find_targets(Translation *translation, const ShaderGraph *graph) {
    GraphTargetList targets = {};
    const char *other = graph->is_old ? add_master(translation, graph, &targets) : NULL;
    add_target(translation, graph, "UniversalTarget", &targets);
    add_target(translation, graph, "BuiltInTarget", &targets);
    const char *preview = field_text(graph->json, "m_PreviewData.serializedMesh.m_SerializedMesh");
    EACH_ITEM(target, targets) target->is_card = target->shading == SHADING_UNLIT && strstr(preview, QUAD_FILE_ID);
    if (targets.count) return targets;
    EACH_ITEM(entry, graph->targets) {
        bool is_ours = !strcmp(entry->kind, "UniversalTarget") || !strcmp(entry->kind, "BuiltInTarget");
        if (is_ours || !other)
            other = is_ours ? graph_entry(graph, entry->json, "m_ActiveSubTarget").kind : entry->kind;
    }
    const File *file = graph->file;
    if (graph->subgraph_output)
        fail_in_file(translation, file, file->bytes, "this is a subgraph, which only a graph can draw");
    if (!other)
        fail_in_file(translation, file, file->bytes, "this graph has no %s", graph->is_old ? "master node" : "target");
    fail_in_file(translation, file, file->bytes, "%s is not supported, and the graph has no other target",
                 strncmp(other, "HD", 2) ? as_label(translation, other) : "HDRP");
}
