// What is decided once for a scene, and every frame then follows.
#pragma once

#include "renderer/pipeline/shared/descriptor.h"
#include "renderer/pipeline/shared/program.h"
#include "renderer/pipeline/shared/view.h"

#include "renderer/base/cache/cache.h"
#include "renderer/base/table.h"

typedef struct ShadowPlan {
    uint32_t side;   // Of each slice; 0 when this light can cast no shadow.
    uint32_t slices; // A directional light's cascades, 6 for a point light, or 1.
    Softness softness;
    // A directional light's map is `fitted` to a region in the light's own frame. Otherwise that is the whole scene, in
    // the world.
    bool fitted;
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

// A reflection probe, or a cubemap that stands in for the sky's reflections.
typedef struct ProbePlan {
    const ReflectionProbe *probe;
    bool wanted;
    const Program *copy; // Draws its baked cubemap.
    Hash key;            // Of its Environment.
} ProbePlan;

typedef struct ObjectPlan {
    const Object *object;
    bool seen;                  // False when it can only ever cast shadows. It then has none of the rest.
    LightPlan *main_light;      // The pipeline's, or the black one.
    LightList lights;           // The others that can ever reach it, the most important first.
    const ProbePlan *probes[2]; // The two that serve it best, with NULL for the sky.
    float probe_weight;         // The first's, for a blend that is the same all over the object.
} ObjectPlan;

// One pass of an item: a draw under one light, or without a program a GrabPass.
typedef struct ItemStep {
    const Program *program;
    LightPlan *light;
    PassRole role;
    SourceId grab;
} ItemStep;

// An item's programs other than those that the camera sees.
typedef enum Duty {
    DUTY_SHADOW,
    DUTY_OTHER_SHADOW, // For the kinds of light that a pipeline gives another variant.
    DUTY_DEPTH,
    DUTY_DEPTH_NORMALS,
    DUTY_COUNT,
} Duty;

// A submesh with a material.
typedef struct Item {
    const ObjectPlan *object;
    const Material *material;
    uint32_t submesh;
    int queue;
    uint32_t pixel_lights; // How many of the object's `lights` are worked out for each pixel.
    int caster_pass;       // -1 for none.
    LIST(ItemStep) steps;
    const Program *duties[DUTY_COUNT]; // Each is NULL unless it is needed.
} Item;

typedef LIST(const Program *) ProgramList;

typedef enum BloomPass { BLOOM_EXTRACT, BLOOM_SHRINK, BLOOM_GROW, BLOOM_ADD, BLOOM_PASS_COUNT } BloomPass;

typedef enum VolumePass {
    VOLUME_EXTRACT,
    VOLUME_SHRINK,
    VOLUME_BLUR_DOWN,
    VOLUME_GROW,
    VOLUME_FINISH,
    VOLUME_PASS_COUNT
} VolumePass;

typedef struct MaterialPlan {
    TextList keywords;
    LIST(Program *) programs;
    size_t *sharers; // How many materials have its shader.
} MaterialPlan;

struct Pipeline {
    const Scene *scene;
    const PipelineDescriptor *descriptor;
    void *own; // Whatever else the descriptor plans.
    Arena arena;
    Table materials; // Of MaterialPlans, by address.
    Table shaders;   // Of their `sharers`.
    LIST(Program *) unbound;
    LIST(Shader *) own_shaders;
    LIST(CacheEntry *) held; // Released with the pipeline.
    unsigned uses;           // Of all programs together,
    uint32_t sources;        // likewise.

    ObjectPlan *objects; // One for each of the scene's.
    LIST(Item) items;
    TextList grab_names;

    LightPlan *lights;     // One for each of the scene's, then a black one.
    LightPlan *main_light; // The sun, the brightest directional light, or the black one.
    LIST(ProbePlan) probes;

    const Program *picture;   // BACKGROUND_PICTURE's.
    ProgramList sky;          // Empty unless it is seen or lights the scene.
    VertexData *sky_vertices; // For each of those.
    bool sky_is_seen;
    Hash environment_key;

    const Program *volume[VOLUME_PASS_COUNT], *bloom[BLOOM_PASS_COUNT];
    ProgramList *post; // For each of the scene's effects, its passes.
    const Program *copy;
};

static inline bool pipeline_samples(const Pipeline *pipeline, Source source) { return pipeline->sources >> source & 1; }
static inline bool pipeline_needs_environment(const Pipeline *pipeline) {
    const Lighting *lighting = &pipeline->scene->lighting;
    return pipeline->uses & USE_AMBIENT &&
           ((lighting->ambient == AMBIENT_SKY && !lighting->baked_sky) || lighting->reflection == REFLECT_SKY);
}
static inline LightPlan *pipeline_black_light(const Pipeline *pipeline) {
    return &pipeline->lights[pipeline->scene->lights.count];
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
void plan_set_vector(Pipeline *pipeline, Material *material, const char *name, Vec4 value);
