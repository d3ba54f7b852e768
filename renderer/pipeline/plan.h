// What pipeline_prepare decides, and every frame then follows.
#pragma once

#include "renderer/pipeline/frame.h"
#include "renderer/pipeline/lookups.h"
#include "renderer/pipeline/program.h"
#include "renderer/pipeline/view.h"

// The keywords that the pipeline turns on.
typedef enum Keyword {
    KEYWORD_DIRECTIONAL = 1 << 0,
    KEYWORD_POINT = 1 << 1,
    KEYWORD_SPOT = 1 << 2,
    KEYWORD_LIGHTPROBE_SH = 1 << 3,
    KEYWORD_VERTEXLIGHT_ON = 1 << 4,
    KEYWORD_SHADOWS_SCREEN = 1 << 5,
    KEYWORD_SHADOWS_DEPTH = 1 << 6,
    KEYWORD_SHADOWS_CUBE = 1 << 7,
    KEYWORD_SHADOWS_SOFT = 1 << 8,
} Keyword;

typedef struct ShadowPlan {
    uint32_t side;  // 0 when this light can cast no shadow.
    uint32_t faces; // 6 for a point light, else 1.
    View views[CUBE_FACES];
    Vec4 bias;    // unity_LightShadowBias
    bool wanted;  // A pass has a variant that receives it.
    bool sampled; // That variant really reads it.
    bool masked;  // A variant reads it as Unity's mask of the screen, so that is drawn too.
} ShadowPlan;

// Lights never move, so all of this holds for every frame.
typedef struct LightPlan {
    const Light *light;
    LightValues values;
    Vec3 direction; // The way it shines.
    ShadowPlan shadow;
} LightPlan;

typedef LIST(LightPlan *) LightList;

typedef struct ObjectPlan {
    const Object *object;
    bool moves;
    Bounds reach;     // In the world, over all time.
    LightList lights; // Those that can reach it, but for the main light; the brightest first.
} ObjectPlan;

// One pass of an item: a draw under one light, or without a program a GrabPass.
typedef struct Step {
    const Program *program;
    LightPlan *light;
    LightMode mode;
    Source grab;
} Step;

// A submesh with a material.
typedef struct Item {
    const ObjectPlan *object;
    const Material *material;
    VertexData vertices;
    int queue;
    bool adds_lights; // It has a ForwardAdd pass. Otherwise further lights are vertex lights or part of the ambient.
    int caster_pass;  // -1 for none.
    LIST(Step) steps;
    const Program *depth_caster, *cube_caster, *depth_normals; // Each is NULL unless it is needed.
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
    Arena arena;
    LIST(MaterialPlan) materials;
    LIST(Shader *) own_shaders;
    unsigned uses;    // Of all programs together,
    uint32_t sources; // likewise.

    ObjectPlan *objects; // One for each of the scene's.
    LIST(Item) items;
    TextList grab_names;
    bool moves;         // The camera or any object.
    bool shadows_vary;  // With time,
    bool opaque_varies; // and likewise the camera's depth textures.

    LightPlan *lights;     // One for each of the scene's.
    LightPlan *main_light; // The brightest directional light, or a black one.
    CacheEntry *lookups;   // NULL unless a program reads one.

    const Program *shadow_mask;

    const Program *picture; // BACKGROUND_PICTURE's.
    ProgramList sky;        // Empty unless it is seen or lights the scene.
    bool sky_is_seen;
    Hash environment_key;

    const Program *bloom[BLOOM_PASS_COUNT];
    ProgramList *post; // For each of the scene's effects, its passes.
    const Program *copy;
};

static inline bool pipeline_samples(const Pipeline *pipeline, Source source) { return pipeline->sources >> source & 1; }
static inline bool pipeline_needs_environment(const Pipeline *pipeline) {
    return pipeline->uses & USE_AMBIENT && !pipeline->scene->has_ambient;
}
// Whether a pass is drawn once for an object, whatever the lights.
static inline bool pass_is_in_base(const ShaderPass *pass) {
    LightMode mode = pass->light_mode;
    return mode == LIGHT_MODE_ALWAYS || mode == LIGHT_MODE_FORWARD_BASE || mode == LIGHT_MODE_VERTEX;
}
// A colour as a .mat stores it, in the project's colour space.
static inline Vec4 scene_colour(const Scene *scene, Vec4 colour) {
    return scene->gamma ? colour : colour_to_linear(colour);
}

// The rest is for pipeline_prepare, while the arena has its `escape`.

// The one program for these arguments. It is bound by the next plan_compile.
const Program *plan_program(Pipeline *pipeline, Program wanted);
// Compiles and binds every program asked for since the last call, side by side.
bool plan_compile(Pipeline *pipeline, Error *error);
// A material with one of renderer/pipeline/shaders.
Material *plan_own_material(Pipeline *pipeline, const char *file_name, Error *error);
