// What a graph is drawn as, from its targets or its master node.
#pragma once

#include "renderer/compiler/graph/translation.h"

typedef enum Shading { SHADING_LIT, SHADING_UNLIT, SHADING_SPRITE, SHADING_FULLSCREEN } Shading;

// As Unity numbers them.
typedef enum GraphBlend {
    GRAPH_BLEND_ALPHA,
    GRAPH_BLEND_PREMULTIPLY,
    GRAPH_BLEND_ADD,
    GRAPH_BLEND_MULTIPLY
} GraphBlend;

typedef struct GraphTarget {
    Shading shading;
    bool is_built_in;        // For the built-in pipeline, and not URP.
    const GraphNode *master; // Of an old graph. Another has blocks.
    const cJSON *fullscreen; // Its own settings.
    bool materials_choose;   // What follows is only the default.
    bool is_transparent, clips, premultiplies, modulates, is_specular, is_coated, is_tinted;
    bool writes_depth, casts_shadows, receives_shadows;
    bool is_card; // Its author previews it on a quad.
    GraphBlend blend;
    int source_factor, target_factor, cull, depth_test, normal_space;
} GraphTarget;

typedef LIST(GraphTarget) GraphTargetList;

// At most one for each pipeline, with URP's first. It fails when there is none.
GraphTargetList find_targets(Translation *translation, const ShaderGraph *graph);
// Fills in translation->listing, and gives the statements of the vertex and pixel functions.
void evaluate_target(Translation *translation, const ShaderGraph *graph, const GraphTarget *target, Writing *vertex,
                     Writing *pixel);
// The SubShader's tags and state, with any properties that those read; then its passes.
const char *target_state(Translation *translation, const GraphTarget *target);
const char *target_passes(Translation *translation, const GraphTarget *target);
