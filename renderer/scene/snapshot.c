#include "renderer/scene/snapshot.h"

#include "renderer/scene/skin.h"

static Mat4 place_node(const Snapshot *snapshot, const Node *node) {
    const Scene *scene = snapshot->scene;
    Mat4 pose = node_local_pose(node, snapshot->time);
    if (node->parent != NODE_WORLD) return mat4_multiply(snapshot_node(snapshot, node->parent), pose);
    if (node->prop || scene->turntable == 0) return pose;
    return pose_turned_about(pose, scene->camera.pivot, 360, snapshot->time / scene->turntable);
}

// As in Unity, lights and cameras ignore scale.
static Mat4 unscaled_pose(const Snapshot *snapshot, NodeId id) {
    Mat4 pose = snapshot_node(snapshot, id);
    return scene_node(snapshot->scene, id)->scaled ? mat4_without_scale(pose) : pose;
}

static Mat4 place_camera(const Snapshot *snapshot) {
    const Camera *camera = &snapshot->scene->camera;
    Mat4 pose = mat4_pose(camera->position, camera->rotation, 1);
    if (camera->node != NODE_WORLD) pose = mat4_multiply(unscaled_pose(snapshot, camera->node), pose);
    return pose_turned_about(pose, camera->pivot, camera->orbit, snapshot->time);
}

ObjectState snapshot_place_object(const Snapshot *snapshot, const Object *object) {
    const Mesh *mesh = object->mesh;
    Mat4 to_world = object_frame(snapshot, object);
    return (ObjectState){.to_world = to_world, .mesh = mesh, .bounds = bounds_transform(mesh->bounds, to_world)};
}

LightState snapshot_light(const Snapshot *snapshot, const Light *light) {
    return (LightState){.pose = unscaled_pose(snapshot, light->node)};
}

Snapshot scene_snapshot(const Scene *scene, double time, Arena *arena) {
    Snapshot snapshot = {.scene = scene, .time = time};
    snapshot.poses = ARENA_NEW(arena, Mat4, scene->moving_nodes.count);
    for (size_t i = 0; i < scene->moving_nodes.count; i++)
        snapshot.poses[i] = place_node(&snapshot, scene_node(scene, scene->moving_nodes.items[i]));
    snapshot.objects = ARENA_NEW(arena, ObjectState, scene->varying_objects.count);
    for (size_t i = 0; i < scene->varying_objects.count; i++)
        snapshot.objects[i] = snapshot_place_object(&snapshot, &scene->objects.items[scene->varying_objects.items[i]]);
    snapshot.camera = place_camera(&snapshot);
    return snapshot;
}
