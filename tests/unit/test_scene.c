// The scene's tree: poses against hand-worked ones, and what a snapshot costs.
#include "renderer/assets/primitives.h"
#include "renderer/scene/snapshot.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void assert_near(Vec3 found, Vec3 expected) {
    if (!(vec3_length(found - expected) < 1e-5f)) fail_msg("found %g %g %g", found.x, found.y, found.z);
}

static NodeId add_child(Scene *scene, Arena *arena, NodeId parent, Vec3 position) {
    Node node = NODE_DEFAULT;
    node.parent = parent;
    node.position = position;
    return scene_add_node(scene, arena, node);
}

static void a_quaternion_turns_as_its_euler_angles_do([[maybe_unused]] void **state) {
    for (int axis = 0; axis < 3; axis++) {
        Vec3 euler = 0, point = {1, 2, 3}, position = {4, 5, 6}, scale = {2, -3, 0.5f};
        Vec4 quaternion = {0, 0, 0, 3 * cosf((float)M_PI / 9)};
        euler[axis] = 40;
        quaternion[axis] = 3 * sinf((float)M_PI / 9);
        assert_near(mat4_point(mat4_transform(position, quaternion, scale), point),
                    mat4_point(mat4_pose(position, euler, scale), point));
    }
}

static void parts_follow_a_spinning_ancestor_and_lights_ignore_its_scale([[maybe_unused]] void **state) {
    Arena arena = {.limit = 1 << 20};
    Scene scene = {};
    NodeId top = scene_add_node(&scene, &arena, (Node){.kind = NODE_EULER, .scale = 2, .spin = {0, 90, 0}});
    NodeId tip = add_child(&scene, &arena, add_child(&scene, &arena, top, vec3(0, 0, 1)), vec3(0, 1, 0));
    *LIST_PUSH(&arena, scene.objects) = (Object){.node = tip, .mesh = mesh_built_in("cube")};
    *LIST_PUSH(&arena, scene.lights) = (Light){.node = tip};
    scene.camera = (Camera){.node = tip, .position = {0, 0, 1}};
    scene_settle(&scene, &arena);

    Snapshot now = scene_snapshot(&scene, 1, &arena);
    const ObjectState *object = snapshot_object(&now, scene.objects.items);
    assert_near(object->bounds.low, vec3(1, 1, -1));
    assert_true(bounds_contain(scene.objects.items->reach, object->bounds.high));
    Mat4 light = snapshot_light(&now, scene.lights.items).pose;
    assert_near(mat4_point(light, vec3(0, 0, 1)), vec3(3, 2, 0));
    assert_true(bounds_contain(scene.lights.items->reach, vec3(2, 2, 0)));
    assert_near(mat4_column(now.camera, 3), vec3(3, 2, 0));
    assert_int_equal(scene.camera.varies & scene.lights.items->varies, VARIES_POSE);
    arena_destroy(&arena);
}

static void still_nodes_add_nothing_to_a_snapshot([[maybe_unused]] void **state) {
    Arena arena = {.limit = 64 << 20}, frame = {.limit = 1 << 10};
    Scene scene = {};
    NodeId node = NODE_WORLD;
    for (int i = 0; i < 10000; i++) {
        node = add_child(&scene, &arena, node, vec3(1, 0, 0));
        *LIST_PUSH(&arena, scene.objects) = (Object){.node = node, .mesh = mesh_built_in("cube")};
    }
    scene_settle(&scene, &arena);
    Snapshot now = scene_snapshot(&scene, 5, &frame);
    assert_int_equal(scene.varies, 0);
    assert_int_equal(frame.used, 0);
    assert_near(bounds_centre(snapshot_object(&now, &scene.objects.items[9999])->bounds), vec3(10000, 0, 0));
    arena_destroy(&frame);
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quaternion_turns_as_its_euler_angles_do),
        cmocka_unit_test(parts_follow_a_spinning_ancestor_and_lights_ignore_its_scale),
        cmocka_unit_test(still_nodes_add_nothing_to_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
