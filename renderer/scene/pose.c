// Puts a scene into its first pose, so that it can be framed.
#include "renderer/scene/skin.h"

static void drop_absent_parts(Scene *scene) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        if (!object->disabled && !scene_node(scene, object->node)->absent) scene->objects.items[kept++] = *object;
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
    for (Node *node = scene->nodes.items + 1; node < scene->nodes.items + scene->nodes.count; node++)
        node->absent = node->inactive || node->left_out || scene_node(scene, node->parent)->absent;
    drop_absent_parts(scene);
    const Snapshot rest = {.scene = scene};
    for (Object *object = scene->objects.items; object < scene->objects.items + scene->objects.count; object++) {
        object->saved_mesh = object->mesh;
        object->mesh = object_deform(&rest, object, object->shape_weights, arena);
        object->start = snapshot_place_object(&rest, object);
    }
}
