#include "renderer/scene/skin.h"

#include "renderer/formats/deform.h"

#include <string.h>

// Vertices whose bone is missing stay with the object's own node.
static Mat4 bone_matrix(const Snapshot *snapshot, const Object *object, uint32_t bone) {
    if (object->bones[bone] == NODE_WORLD) return snapshot_node(snapshot, object->node);
    return mat4_multiply(snapshot_node(snapshot, object->bones[bone]), object->mesh->bind_poses[bone]);
}

// A mirror stays in the frame, where it tells the rasteriser that fronts are reversed.
Mat4 object_frame(const Snapshot *snapshot, const Object *object) {
    if (object->mesh->screen) return mat4_identity();
    Mat4 pose = snapshot_node(snapshot, object_anchor(object));
    if (!object_is_skinned(object)) return pose;
    bool mirrored = mat4_mirrors(bone_matrix(snapshot, object, object->mesh->influences->bones[0]));
    return mat4_multiply(mat4_without_scale(pose), mat4_scaling(vec3(mirrored ? -1 : 1, 1, 1)));
}

Mat4 *object_bone_matrices(const Snapshot *snapshot, const Object *object, Arena *arena) {
    Mat4 *matrices = ARENA_NEW(arena, Mat4, object->mesh->bone_count);
    for (uint32_t i = 0; i < object->mesh->bone_count; i++) matrices[i] = bone_matrix(snapshot, object, i);
    return matrices;
}

bool object_bends(const Scene *scene, const Object *object) {
    for (uint32_t i = 0; object_is_skinned(object) && i < object->mesh->bone_count; i++)
        if (scene_node(scene, object->bones[i])->animated) return true;
    return cues_vary(object->cues, TRACK_SHAPE) || cues_vary(object->cues, TRACK_TINT) ||
           (object_is_skinned(object) && scene_node(scene, object_anchor(object))->animated);
}

const float *object_shape_weights(const Object *object, double time, Arena *arena) {
    if (!cues_have(object->cues, TRACK_SHAPE)) return object->shape_weights;
    float *weights = ARENA_NEW(arena, float, object->mesh->shape_count);
    for (uint32_t i = 0; object->shape_weights && i < object->mesh->shape_count; i++)
        weights[i] = object->shape_weights[i];
    EACH_ITEM(cue, object->cues)
        if (cue->track->target == TRACK_SHAPE) weights[cue->shape] = cue_number(cue, time);
    return weights;
}

// A sprite's colour is that of each of its vertices.
static const Mesh *tint_sprite(const Snapshot *snapshot, const Object *object, Arena *arena) {
    Mesh *mesh = ARENA_NEW(arena, Mesh, 1);
    *mesh = *object->saved_mesh;
    size_t count = 4 * (size_t)mesh->vertex_count;
    mesh->colours = memcpy(ARENA_NEW(arena, float, count), mesh->colours, count * sizeof(float));
    EACH_ITEM(cue, object->cues) {
        if (cue->track->target != TRACK_TINT) continue;
        Vec4 colour = (float)maths_clamp(cue_number(cue, snapshot->time), 0, 1);
        float part = (snapshot->scene->gamma ? colour : colour_to_linear(colour))[cue->track->component];
        for (size_t i = cue->track->component; i < count; i += 4) mesh->colours[i] = part;
    }
    return mesh;
}

const Mesh *object_deform(const Snapshot *snapshot, const Object *object, Arena *arena) {
    if (cues_have(object->cues, TRACK_TINT)) return tint_sprite(snapshot, object, arena);
    Mat4 *bones = object_is_skinned(object) ? object_bone_matrices(snapshot, object, arena) : NULL;
    Mat4 from_world = bones ? mat4_inverse(object_frame(snapshot, object)) : (Mat4){};
    for (uint32_t i = 0; bones && i < object->mesh->bone_count; i++) bones[i] = mat4_multiply(from_world, bones[i]);
    return mesh_deform(object->saved_mesh, object_shape_weights(object, snapshot->time, arena), bones, arena);
}
