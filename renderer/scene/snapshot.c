#include "renderer/scene/snapshot.h"

#include "renderer/scene/emitters.h"
#include "renderer/scene/skin.h"

Mat4 snapshot_local_pose(const Snapshot *snapshot, const Node *node) {
    if (node->kind == NODE_EULER || (!node->joint && !node->cues.count))
        return node_local_pose(node, snapshot->turn_time);
    Placement place = node->joint ? snapshot->joints[node->humanoid][node->joint] : node_placement(node);
    for (size_t i = 0; i < node->cues.count; i++)
        track_place(node->cues.items[i].track, playback_time(node->cues.items[i].playback, snapshot->time), &place);
    return placement_matrix(place);
}

static Mat4 place_node(const Snapshot *snapshot, const Node *node) {
    const Scene *scene = snapshot->scene;
    Mat4 pose = snapshot_local_pose(snapshot, node);
    if (node->parent != NODE_WORLD) return mat4_multiply(snapshot_node(snapshot, node->parent), pose);
    if (node->prop || scene->turntable == 0) return pose;
    return pose_turned_about(pose, scene->camera.pivot, 360, snapshot->turn_time / scene->turntable);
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

bool node_is_switched_off(const Scene *scene, NodeId id, double time) {
    for (const Node *node = scene_node(scene, id); node->blinks; node = scene_node(scene, node->parent))
        if (!cues_switch(node->cues, TRACK_ACTIVE, time, true)) return true;
    return false;
}

bool object_is_hidden(const Snapshot *snapshot, const Object *object) {
    return !cues_switch(object->cues, TRACK_ENABLED, snapshot->time, true) ||
           !cues_switch(object->cues, TRACK_SPRITE, snapshot->time, true) ||
           node_is_switched_off(snapshot->scene, object->node, snapshot->time);
}

ObjectState snapshot_place_object(const Snapshot *snapshot, const Object *object) {
    const Mesh *mesh = object->mesh;
    Mat4 to_world = object_frame(snapshot, object);
    return (ObjectState){.to_world = to_world,
                         .mesh = mesh,
                         .bounds = bounds_transform(mesh->bounds, to_world),
                         .hidden = object_is_hidden(snapshot, object)};
}

static ObjectState place_varying_object(const Snapshot *snapshot, const Object *object, Arena *arena) {
    if (object->emitter.kind) return emitter_state(snapshot, object, arena);
    ObjectState state = snapshot_place_object(snapshot, object);
    if (state.hidden || !(object->varies & VARIES_SHAPE)) return state;
    state.mesh = object_deform(snapshot, object, arena);
    state.bounds = bounds_transform(state.mesh->bounds, state.to_world);
    return state;
}

static Vec4 light_glow(const Light *light, double time) {
    Vec4 glow = vec3_extend(light->colour, light->intensity);
    EACH_ITEM(cue, light->cues) {
        Vec4 filtered = colour_to_linear(fmaxf(cue_number(cue, time), 0)) * vec3_extend(light->filter, 1);
        glow[cue->track->component] = colour_to_srgb(filtered)[cue->track->component];
    }
    return glow;
}

LightState snapshot_light(const Snapshot *snapshot, const Light *light) {
    return (LightState){.pose = unscaled_pose(snapshot, light->node),
                        .glow = light_glow(light, snapshot->time),
                        .hidden = node_is_switched_off(snapshot->scene, light->node, snapshot->time)};
}

static Snapshot place_nodes(const Scene *scene, double time, double turn_time, Arena *arena) {
    Snapshot snapshot = {.scene = scene, .time = time, .turn_time = turn_time};
    snapshot.joints = ARENA_NEW(arena, const Placement *, scene->humanoids.count);
    for (size_t i = 0; i < scene->humanoids.count; i++)
        snapshot.joints[i] = humanoid_places(&scene->humanoids.items[i], time, arena);
    snapshot.poses = ARENA_NEW(arena, Mat4, scene->moving_nodes.count);
    for (size_t i = 0; i < scene->moving_nodes.count; i++)
        snapshot.poses[i] = place_node(&snapshot, scene_node(scene, scene->moving_nodes.items[i]));
    return snapshot;
}

Snapshot snapshot_of_nodes(const Scene *scene, double time, Arena *arena) { return place_nodes(scene, time, 0, arena); }

Snapshot scene_snapshot(const Scene *scene, double time, Arena *arena) {
    Snapshot snapshot = place_nodes(scene, time, time, arena);
    snapshot.camera = place_camera(&snapshot);
    snapshot.objects = ARENA_NEW(arena, ObjectState, scene->varying_objects.count);
    for (size_t i = 0; i < scene->varying_objects.count; i++)
        snapshot.objects[i] =
            place_varying_object(&snapshot, &scene->objects.items[scene->varying_objects.items[i]], arena);
    return snapshot;
}
