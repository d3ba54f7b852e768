// A settled scene at one time. Taking one costs only as much as what varies: a part that does not is read in place.
#pragma once

#include "renderer/scene/scene.h"

typedef struct Snapshot {
    const Scene *scene;
    double time;
    double turn_time;         // For spins and the turntable.
    const Placement **joints; // Of each of the scene's humanoids.
    Mat4 camera;              // To the world, with +Z forward and no scale.
    Mat4 *poses;              // Of the scene's `moving_nodes`.
    ObjectState *objects;     // Of its `varying_objects`.
} Snapshot;

// A pure function of the scene and the time. The result lives in the arena, which must have its `escape`.
Snapshot scene_snapshot(const Scene *scene, double time, Arena *arena);

// To the world.
static inline Mat4 snapshot_node(const Snapshot *snapshot, NodeId id) {
    const Node *node = scene_node(snapshot->scene, id);
    return node->moves ? snapshot->poses[node->slot] : node->rest;
}
static inline const ObjectState *snapshot_object(const Snapshot *snapshot, const Object *object) {
    return object->varies ? &snapshot->objects[object->slot] : &object->start;
}
LightState snapshot_light(const Snapshot *snapshot, const Light *light);

// ---- For posing and settling a scene.

// Only the nodes, and with no spin or turntable.
Snapshot snapshot_of_nodes(const Scene *scene, double time, Arena *arena);
// To its parent's frame.
Mat4 snapshot_local_pose(const Snapshot *snapshot, const Node *node);
bool node_is_switched_off(const Scene *scene, NodeId id, double time);
bool object_is_hidden(const Snapshot *snapshot, const Object *object);
// An object's state from the snapshot's poses, with its mesh as at time 0.
ObjectState snapshot_place_object(const Snapshot *snapshot, const Object *object);
