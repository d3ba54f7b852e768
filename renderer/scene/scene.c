// Builds a scene's tree, and works out once what does not depend on the time.
#include "renderer/scene/reach.h"
#include "renderer/scene/skin.h"

void scene_ensure_world(Scene *scene, Arena *arena) {
    if (scene->nodes.count) return;
    Node *world = LIST_PUSH(arena, scene->nodes);
    *world = NODE_DEFAULT;
    world->rest = mat4_identity();
}

NodeId scene_add_node(Scene *scene, Arena *arena, Node node) {
    scene_ensure_world(scene, arena);
    NodeId id = (NodeId)scene->nodes.count;
    node.top = id;
    node.rest = node_local_pose(&node, 0);
    node.scaled = !__builtin_reduce_and(node.scale == 1);
    if (node.parent != NODE_WORLD) {
        const Node *parent = scene_node(scene, node.parent);
        node.top = parent->top;
        node.prop = parent->prop;
        node.scaled |= parent->scaled;
        node.rest = mat4_multiply(parent->rest, node.rest);
    }
    *LIST_PUSH(arena, scene->nodes) = node;
    return id;
}

static bool spins(const Node *node) { return vec3_length(node->spin) > 0; }
static bool is_on_turntable(const Scene *scene, const Node *node) { return !node->prop && scene->turntable != 0; }

// Widens bounds to hold all their turns about a point: about its vertical, or with `tumbles` about any axis.
static Bounds sweep_bounds(Bounds bounds, Vec3 centre, bool tumbles) {
    Vec3 farthest = vec3_max(bounds.high - centre, centre - bounds.low);
    if (!tumbles) farthest.y = 0;
    Bounds swept = {centre - vec3_length(farthest), centre + vec3_length(farthest)};
    if (!tumbles) {
        swept.low.y = bounds.low.y;
        swept.high.y = bounds.high.y;
    }
    return swept;
}

// Where something that hangs from a node ever goes, given its bounds at time 0.
static Bounds reach_of(const Scene *scene, NodeId id, Bounds bounds) {
    const Node *top = scene_node(scene, scene_node(scene, id)->top);
    if (spins(top)) bounds = sweep_bounds(bounds, top->position, top->spin.x != 0 || top->spin.z != 0);
    return is_on_turntable(scene, top) ? sweep_bounds(bounds, scene->camera.pivot, false) : bounds;
}

void scene_find_moving_nodes(Scene *scene, bool with_turns, Arena *arena) {
    scene->moving_nodes.count = 0;
    for (NodeId id = NODE_WORLD + 1; id < scene->nodes.count; id++) {
        Node *node = &scene->nodes.items[id];
        bool turns = with_turns && (spins(node) || is_on_turntable(scene, node));
        node->moves = scene_node(scene, node->parent)->moves || node->animated || turns;
        node->slot = (uint32_t)scene->moving_nodes.count;
        if (node->moves) *LIST_PUSH(arena, scene->moving_nodes) = id;
    }
}

static unsigned node_varies(const Scene *scene, NodeId id) { return scene_node(scene, id)->moves ? VARIES_POSE : 0; }

static unsigned presence_varies(const Scene *scene, NodeId id) {
    return scene_node(scene, id)->blinks ? VARIES_PRESENCE : 0;
}

static unsigned object_varies(const Scene *scene, const Object *object) {
    if (object->emitter.kind) return node_varies(scene, object->node) | VARIES_SHAPE | VARIES_PRESENCE;
    return (object->mesh->screen ? 0 : node_varies(scene, object_anchor(object))) |
           (object_bends(scene, object) ? VARIES_SHAPE : 0) |
           (cues_vary(object->cues, TRACK_ENABLED) || cues_vary(object->cues, TRACK_SPRITE)
                ? VARIES_PRESENCE
                : presence_varies(scene, object->node));
}

static void settle_objects(Scene *scene, const Snapshot *start, Arena *arena) {
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        Object *object = &scene->objects.items[i];
        if (!object->emitter.kind) object->start = snapshot_place_object(start, object);
        object->varies = object_varies(scene, object);
        object->reach =
            object->outline.count && !object->emitter.kind ? outline_bounds(object->outline) : object->start.bounds;
        if (object->varies & VARIES_POSE) object->reach = reach_of(scene, object->node, object->reach);
        object->slot = (uint32_t)scene->varying_objects.count;
        if (object->varies) *LIST_PUSH(arena, scene->varying_objects) = i;
        scene->varies |= object->varies;
    }
}

static void settle_lights(Scene *scene, const Snapshot *start) {
    for (size_t i = 0; i < scene->lights.count; i++) {
        Light *light = &scene->lights.items[i];
        light->start = snapshot_light(start, light);
        light->varies = node_varies(scene, light->node) | presence_varies(scene, light->node);
        if (cues_vary(light->cues, TRACK_LIGHT)) light->varies |= VARIES_PRESENCE;
        Vec3 position = mat4_column(light->start.pose, 3);
        light->reach = light->outline.count ? outline_bounds(light->outline) : (Bounds){position, position};
        if (light->varies) light->reach = reach_of(scene, light->node, light->reach);
        scene->varies |= light->varies;
    }
}

void scene_settle(Scene *scene, Arena *arena) {
    scene_pose(scene, arena);
    scene_find_moving_nodes(scene, true, arena);
    Camera *camera = &scene->camera;
    scene->varies = camera->varies = camera->orbit != 0 ? VARIES_POSE : node_varies(scene, camera->node);
    Snapshot start = scene_snapshot(scene, 0, arena);
    camera->start = start.camera;
    settle_objects(scene, &start, arena);
    settle_lights(scene, &start);
}
