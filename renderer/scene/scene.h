// Everything that decides a picture but the time. It is plain data that owns nothing; renderer/pipeline draws it.
// Coordinates and Euler degrees are Unity's. Colours are as a .mat stores them, so in sRGB.
//
//     NodeId id = scene_add_node(&scene, arena, node);   parents first; push objects and lights that hang from them
//     scene_pose(&scene, arena);                         bends meshes, and drops the parts that never show
//     framing_place_camera(&scene, bounds);              if wanted
//     scene_settle(&scene, arena);                       once; the scene then stays unchanged
//     Snapshot now = scene_snapshot(&scene, time, ...);  for each picture
//
// Each step takes time in proportion to the nodes and parts. Every arena here must have its `escape`.
#pragma once

#include "renderer/scene/humanoid.h"
#include "renderer/scene/lighting.h"
#include "renderer/scene/parts.h"
#include "renderer/scene/surroundings.h"

typedef LIST(uint32_t) IndexList;

// Times are the scene's seconds.
typedef struct SceneParticles {
    LIST(struct ParticleSystem *) systems; // With those that only trigger others.
    double prewarm;                        // How long they have played at time 0.
    double replay;                         // Above 0, those that end start again this often.
    float most_size;                       // Above 0, it replaces each renderer's.

    // Set by scene_pose.
    uint64_t most_alive;
    double cycle; // The longest loop, or life of a system that ends.
    double life;  // The same, or 0 if none ends.
    bool all_end;
    double warm;    // Whole cycles, after which the looping ones are full.
    double fullest; // In the cycle after that.
} SceneParticles;

// A time in that cycle, for a share from 0 to 1.
double particles_sample_time(const SceneParticles *particles, double share);

typedef struct Scene {
    uint32_t width, height, samples;
    bool gamma;                      // The project's colour space is gamma, not linear.
    const char *pipeline;            // The render pipeline's name, or NULL for the built-in one.
    double frame_seconds;            // For unity_DeltaTime.
    uint32_t picture_count;          // How many will be drawn, to judge what is worth preparing; 0 for a live stream.
    double time_shift;               // Added to the time of every frame.
    const atomic_bool *lacks_detail; // Optional: that of its textures' views. Once it is set, frames fail.
    LIST(Node) nodes;
    LIST(Object) objects;
    LIST(Light) lights;
    LIST(Humanoid) humanoids;
    double clip_seconds; // How long the longest clip that changes anything takes to play once.
    SceneParticles particles;
    Camera camera;
    // Seconds in which all nodes but props turn once about the vertical through the camera's pivot; 0 for none.
    double turntable;
    Lighting lighting;
    Quality quality;
    Fog fog;
    Background background;
    LIST(PostEffect) post;
    Bloom bloom;
    Volume volume;

    // Set by scene_pose.
    bool posed;
    size_t snapshot_size; // The bytes of the meshes that each snapshot bends or makes.
    // Set by scene_settle.
    IndexList moving_nodes, varying_objects; // Ascending.
    unsigned varies;                         // Of all parts together.
} Scene;

NodeId scene_add_node(Scene *scene, Arena *arena, Node node);
// Adds the root, unless it is there.
void scene_ensure_world(Scene *scene, Arena *arena);
// Only the first call does anything, and scene_settle makes one.
void scene_pose(Scene *scene, Arena *arena);
// Lists the nodes that clips move, and `with_turns` those that a spin or the turntable does too.
void scene_find_moving_nodes(Scene *scene, bool with_turns, Arena *arena);
// Works out what varies with time, how far it reaches, and the state of all that does not.
void scene_settle(Scene *scene, Arena *arena);

static inline const Node *scene_node(const Scene *scene, NodeId id) { return &scene->nodes.items[id]; }
