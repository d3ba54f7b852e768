// What is decided once for a scene, and every frame then follows.
#pragma once

#include "renderer/pipeline/shared/descriptor.h"
#include "renderer/pipeline/shared/program.h"
#include "renderer/pipeline/shared/view.h"

#include "renderer/base/cache/cache.h"

typedef struct ShadowPlan {
    uint32_t side;  // 0 when this light can cast no shadow.
    uint32_t faces; // 6 for a point light, else 1.
    // What a directional light's map holds: in its own frame, or in the world if it moves.
    Bounds region;
    bool wanted; // A pass has a variant that receives it.
    bool masked; // A variant reads it as Unity's mask of the screen, so that is drawn too.
} ShadowPlan;

typedef struct LightPlan {
    const Light *light;
    Vec4 colour; // Times its intensity, in the project's colour space.
    ShadowPlan shadow;
} LightPlan;

typedef LIST(LightPlan *) LightList;

typedef struct ObjectPlan {
    const Object *object;
    LightList lights; // Those that can ever reach it, but for the main light; the brightest first.
} ObjectPlan;

// One pass of an item: a draw under one light, or without a program a GrabPass.
typedef struct ItemStep {
    const Program *program;
    LightPlan *light;
    PassRole role;
    SourceId grab;
} ItemStep;

// An item's programs other than those that the camera sees.
typedef enum Duty { DUTY_FLAT_SHADOW, DUTY_CUBE_SHADOW, DUTY_DEPTH, DUTY_DEPTH_NORMALS, DUTY_COUNT } Duty;

// A submesh with a material.
typedef struct Item {
    const ObjectPlan *object;
    const Material *material;
    uint32_t submesh;
    int queue;
    bool adds_lights; // It has a pass for each further light.
    int caster_pass;  // -1 for none.
    LIST(ItemStep) steps;
    const Program *duties[DUTY_COUNT]; // Each is NULL unless it is needed.
} Item;

typedef LIST(const Program *) ProgramList;

typedef enum BloomPass { BLOOM_EXTRACT, BLOOM_SHRINK, BLOOM_GROW, BLOOM_ADD, BLOOM_PASS_COUNT } BloomPass;

typedef struct MaterialPlan {
    const Material *material;
    TextList keywords;
    LIST(Program *) programs;
} MaterialPlan;

struct Pipeline {
    const Scene *scene;
    const PipelineDescriptor *descriptor;
    void *own; // Whatever else the descriptor plans.
    Arena arena;
    LIST(MaterialPlan) materials;
    LIST(Shader *) own_shaders;
    LIST(CacheEntry *) held; // Released with the pipeline.
    unsigned uses;           // Of all programs together,
    uint32_t sources;        // likewise.

    ObjectPlan *objects; // One for each of the scene's.
    LIST(Item) items;
    TextList grab_names;

    LightPlan *lights;     // One for each of the scene's, then a black one.
    LightPlan *main_light; // The brightest directional light, or the black one.

    const Program *picture;   // BACKGROUND_PICTURE's.
    ProgramList sky;          // Empty unless it is seen or lights the scene.
    VertexData *sky_vertices; // For each of those.
    bool sky_is_seen;
    Hash environment_key;

    const Program *bloom[BLOOM_PASS_COUNT];
    ProgramList *post; // For each of the scene's effects, its passes.
    const Program *copy;
};

static inline bool pipeline_samples(const Pipeline *pipeline, Source source) { return pipeline->sources >> source & 1; }
static inline bool pipeline_needs_environment(const Pipeline *pipeline) {
    return pipeline->uses & USE_AMBIENT && pipeline->scene->lighting.reflection != REFLECT_AMBIENT;
}
// A colour as a .mat stores it, in the project's colour space.
static inline Vec4 scene_colour(const Scene *scene, Vec4 colour) {
    return scene->gamma ? colour : colour_to_linear(colour);
}

// The rest is for planning, while the arena has its `escape`.

// The one program for these arguments. It is bound by the next plan_compile.
const Program *plan_program(Pipeline *pipeline, Program wanted);
// Compiles and binds every program asked for since the last call, side by side.
bool plan_compile(Pipeline *pipeline, Error *error);
// A material with one of the shaders in renderer/library/pipeline.
Material *plan_own_material(Pipeline *pipeline, const char *file_name, Error *error);
