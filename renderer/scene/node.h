// A place in the scene's tree. Objects, lights and the camera each hang from one, and move with it.
#pragma once

#include "renderer/scene/cue.h"

#include <stdint.h>

// An index into the scene's nodes. A parent's is always below its children's, so one pass visits the tree in order.
typedef uint32_t NodeId;
enum { NODE_WORLD = 0 }; // The root, which never moves.

typedef enum NodeKind {
    NODE_TRANSFORM, // Turned by `quaternion`, as files save it.
    NODE_EULER,     // Turned by `euler` and `spin`, as requests give it. Only a child of the world may spin.
} NodeKind;

typedef struct Node {
    NodeKind kind;
    NodeId parent;
    const char *name;       // Unity's, which clips go by; or NULL.
    const char *saved_name; // A model file's own, or NULL.
    bool inactive;          // Nothing from here down is there, unless a clip switches it on.
    bool left_out;          // The same, whatever clips do.
    Vec3 position, scale;   // In the parent's frame.
    union {
        Vec4 quaternion;
        Vec3 euler;
    };
    Vec3 spin;    // Degrees a second, added to `euler`.
    bool prop;    // Scenery: framing ignores it, and the turntable leaves it still. A child takes its parent's.
    CueList cues; // For its place, if it is a NODE_TRANSFORM, and for whether it is active.
    uint32_t humanoid, joint; // With a `joint` above 0, that one of the scene's humanoids places it.

    // Set by scene_add_node, and again by scene_pose.
    bool scaled; // It or an ancestor has a scale other than 1.
    NodeId top;  // Itself, or the ancestor that is a child of the world.
    Mat4 rest;   // To the world, at time 0.
    // Set by scene_pose.
    bool absent;   // It or an ancestor is inactive or left out, for good.
    bool animated; // A clip moves it or an ancestor.
    bool blinks;   // A clip switches it or an ancestor on and off.
    // Set by scene_settle.
    bool moves;
    uint32_t slot; // Among the nodes that move.
} Node;
#define NODE_DEFAULT ((Node){.scale = {1, 1, 1}, .quaternion = {0, 0, 0, 1}})

// These are for a NODE_TRANSFORM.
static inline Placement node_placement(const Node *node) {
    return (Placement){.position = node->position, .rotation = node->quaternion, .scale = node->scale};
}
static inline void node_set_placement(Node *node, Placement place) {
    node->position = place.position;
    node->quaternion = place.rotation;
    node->scale = place.scale;
}

// To its parent's frame, with no clip.
Mat4 node_local_pose(const Node *node, double time);
// A pose turned about the vertical through a point, at some degrees a second.
Mat4 pose_turned_about(Mat4 pose, Vec3 pivot, double degrees_a_second, double time);
// The Euler degrees that face from one point to another.
Vec3 rotation_towards(Vec3 from, Vec3 to);
// The Euler degrees of a pose that has no scale.
Vec3 rotation_of(Mat4 pose);
