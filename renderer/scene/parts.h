// What hangs from a scene's nodes: objects, lights and the camera. A part holds what never changes, and its state what
// may. Read states through a Snapshot.
#pragma once

#include "renderer/formats/mesh.h"
#include "renderer/scene/material.h"
#include "renderer/scene/node.h"

// What of a part's state changes with time. A material's values are functions of the time themselves: see property.h.
typedef enum Varies {
    VARIES_POSE = 1 << 0,
    VARIES_SHAPE = 1 << 1,    // An object's mesh.
    VARIES_PRESENCE = 1 << 2, // Whether it is `hidden`.
} Varies;

// The outermost places in the world that clips take a part to, before any spin or turntable.
typedef struct Outline {
    const Vec3 *points;
    size_t count;
} Outline;

typedef struct ObjectState {
    Mat4 to_world;
    // The object's own, unless its shape varies. It then has the same submeshes and attributes, in any number.
    const Mesh *mesh;
    Bounds bounds; // In the world.
    bool hidden;
} ObjectState;

typedef enum ShadowCasting { CASTING_ON, CASTING_OFF, CASTING_TWO_SIDED, CASTING_ONLY } ShadowCasting;

typedef enum EmitterKind { EMITTER_NONE, EMITTER_PARTICLES, EMITTER_TRAILS, EMITTER_LINE } EmitterKind;

// Makes an object's mesh afresh for each picture: see emitters.h.
typedef struct Emitter {
    EmitterKind kind;
    struct ParticleSystem *system; // Or, for a line,
    struct Line *line;
    size_t most_vertices, most_triangles; // Set by scene_pose.
} Emitter;

typedef struct Object {
    NodeId node;
    const Mesh *mesh;
    // One for each submesh, or NULL there to leave it out. As in Unity, any further ones redraw the last submesh.
    const Material *const *materials;
    size_t material_count;
    bool disabled;              // It is not drawn, unless a clip enables it.
    const NodeId *bones;        // For each of the mesh's, with NODE_WORLD for a missing one; NULL leaves it rigid.
    NodeId root_bone;           // NODE_WORLD for the object's own node.
    const float *shape_weights; // For each of the mesh's, or NULL.
    CueList cues;               // For its shapes, for a sprite's colour, and for whether it is enabled.
    Emitter emitter;
    float sort_bias; // Added to its distance when it is sorted.

    // Set by scene_pose, which makes `mesh` the one at time 0.
    const Mesh *saved_mesh;
    Outline outline;    // Empty unless a clip moves or bends it.
    uint8_t layer;      // From 0 to 31.
    int64_t sort_order; // A sorting layer and the order in it. The lower is drawn first, among opaques or the others.
    ShadowCasting casting;
    bool ignores_shadows, ignores_light_probes;
    ProbeUsage probe_usage;
    uint32_t lightmap; // One more than its index among the scene's, or 0.
    Vec4 lightmap_tiling;

    // Set by scene_settle.
    unsigned varies;
    uint32_t slot;     // Among the objects that vary.
    Bounds reach;      // In the world, over all time.
    ObjectState start; // At time 0, and so at every time unless it varies.
} Object;

typedef enum LightType { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightType;

typedef struct LightState {
    Mat4 pose; // To the world, with no scale. It shines along +Z.
    Vec4 glow; // Its colour, and then its intensity.
    bool hidden;
} LightState;

typedef enum LightImportance { IMPORTANCE_AUTO, IMPORTANCE_PIXEL, IMPORTANCE_VERTEX } LightImportance;

typedef struct Light {
    NodeId node;
    LightType type;
    Vec3 colour;
    float intensity;
    CueList cues; // For those two, which then hold the greatest that they reach.
    Vec3 filter;  // The linear colour of its temperature. `colour` includes it, and cues do not.
    float range;
    float angle;           // A spot's whole cone, in degrees.
    float inner_angle;     // Where it starts to fade in URP; 0 for the usual share.
    uint32_t unlit_layers; // The opposite of its culling mask.
    LightImportance importance;
    bool is_sun;          // The scene names it so. URP takes it as the main light.
    bool in_lightmaps;    // Its direct light is baked, so it passes over objects that have a lightmap.
    TextureValue cookie;  // Optional; a cube for a point light.
    Vec2 cookie_size;     // A directional light's, in the world.
    bool cookie_is_alpha; // It has no colours, so URP reads its alpha, as the built-in pipeline always does.

    bool shadows, hard_shadows;
    float shadow_strength;
    // These count only with a Quality. The biases are as that pipeline's inspector shows them.
    float shadow_bias, shadow_normal_bias, shadow_near;
    int shadow_resolution; // Built-in: as Quality's, or -1 for that one.

    // Set by scene_pose and scene_settle, as for an object.
    Outline outline;
    unsigned varies;
    Bounds reach; // Of its position.
    LightState start;
} Light;
// The light of a new Unity scene.
#define LIGHT_DEFAULT                                                                                                  \
    ((Light){.colour = {1, 244 / 255.f, 214 / 255.f},                                                                  \
             .intensity = 1,                                                                                           \
             .range = 10,                                                                                              \
             .angle = 30,                                                                                              \
             .cookie_size = {10, 10},                                                                                  \
             .shadows = true,                                                                                          \
             .shadow_strength = 1,                                                                                     \
             .shadow_bias = 0.05f,                                                                                     \
             .shadow_normal_bias = 0.4f,                                                                               \
             .shadow_near = 0.2f,                                                                                      \
             .shadow_resolution = -1})
#define LIGHT_DEFAULT_NODE                                                                                             \
    ((Node){.kind = NODE_EULER, .position = {0, 3, 0}, .scale = {1, 1, 1}, .euler = {50, -30, 0}, .prop = true})

typedef struct Camera {
    NodeId node;
    Vec3 position, rotation; // In its node's frame, without that node's scale.
    float fov;               // Vertical, in degrees.
    float orthographic_size; // Half the height; 0 for perspective.
    float near, far;
    uint32_t hidden_layers; // The opposite of its culling mask.
    bool low_range;         // It allows no HDR, so effects see nothing above 1.
    float orbit;            // Degrees a second about the vertical through `pivot`.
    Vec3 pivot;             // In the world.

    // Set by scene_settle.
    unsigned varies;
    Mat4 start; // Its pose at time 0.
} Camera;
#define CAMERA_DEFAULT ((Camera){.position = {0, 1, -10}, .fov = 60, .near = 0.3f, .far = 1000})
