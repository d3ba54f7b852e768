// Puts a scene into its first pose, so that it can be framed, and works out what its clips change.
#include "renderer/base/limits.h"
#include "renderer/formats/deform.h"
#include "renderer/scene/emitters.h"
#include "renderer/scene/reach.h"
#include "renderer/scene/skin.h"

static bool is_moved_by_clips(const Node *node) {
    for (TrackTarget target = TRACK_POSITION; target <= TRACK_SCALE; target++)
        if (cues_have(node->cues, target)) return true;
    return node->joint;
}

static void pose_nodes(Scene *scene, Arena *arena) {
    Snapshot start = snapshot_of_nodes(scene, 0, arena);
    for (Node *node = scene->nodes.items + 1; node < scene->nodes.items + scene->nodes.count; node++) {
        const Node *parent = scene_node(scene, node->parent);
        bool switched = cues_have(node->cues, TRACK_ACTIVE);
        node->absent = (node->inactive && !switched) || node->left_out || parent->absent;
        node->blinks = switched || parent->blinks;
        node->animated = is_moved_by_clips(node) || parent->animated;
        node->scaled = !__builtin_reduce_and(node->scale == 1) || cues_have(node->cues, TRACK_SCALE) || parent->scaled;
        Mat4 local = snapshot_local_pose(&start, node);
        node->rest = node->parent == NODE_WORLD ? local : mat4_multiply(parent->rest, local);
    }
}

static void drop_absent_parts(Scene *scene) {
    size_t kept = 0;
    EACH_ITEM(object, scene->objects) {
        bool enabled =
            cues_vary(object->cues, TRACK_ENABLED) || cues_switch(object->cues, TRACK_ENABLED, 0, !object->disabled);
        if (enabled && !scene_node(scene, object->node)->absent) scene->objects.items[kept++] = *object;
    }
    scene->objects.count = kept;
    kept = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (!scene_node(scene, light->node)->absent) scene->lights.items[kept++] = *light;
    }
    scene->lights.count = kept;
}

void scene_pose(Scene *scene, Arena *arena) {
    if (scene->posed) return;
    scene->posed = true;
    scene_ensure_world(scene, arena);
    pose_nodes(scene, arena);
    drop_absent_parts(scene);
    const Snapshot rest = {.scene = scene};
    EACH_ITEM(object, scene->objects) {
        object->saved_mesh = object->mesh;
        object->shape_weights = object_shape_weights(object, 0, arena);
        object->mesh = object_deform(&rest, object, arena);
        object->start = snapshot_place_object(&rest, object);
        if (object_bends(scene, object)) scene->snapshot_size += mesh_deform_size(object->mesh);
    }
    emitters_prepare(scene, arena);
    if (scene->particles.most_alive <= limits.particles) emitters_survey(scene, arena);
    if (!(scene->clip_seconds > 0)) return;
    scene_find_moving_nodes(scene, false, arena);
    scene_trace_outlines(scene, arena);
}
