// Where objects and the camera are at a time.
#include "renderer/scene/scene.h"

// Whole turns are dropped in doubles, so that motion stays smooth at large times.
static float angle_at(double start, double degrees_a_second, double time) {
    return (float)fmod(start + degrees_a_second * time, 360);
}

static Mat4 turn_about(Vec3 pivot, float degrees, Mat4 pose) {
    if (degrees == 0) return pose;
    return mat4_multiply(mat4_pose(pivot, vec3(0, degrees, 0), 1), mat4_multiply(mat4_translation(-pivot), pose));
}

Mat4 scene_object_pose(const Scene *scene, const Object *object, double time) {
    if (object->mesh->screen) return mat4_identity();
    Vec3 rotation = 0;
    for (int i = 0; i < 3; i++) rotation[i] = angle_at(object->rotation[i], object->spin[i], time);
    Mat4 pose = mat4_pose(object->position, rotation, object->scale);
    if (object->prop || scene->turntable == 0) return pose;
    return turn_about(scene->camera.pivot, angle_at(0, 360, time / scene->turntable), pose);
}

bool scene_object_moves(const Scene *scene, const Object *object) {
    return !object->mesh->screen && (vec3_length(object->spin) > 0 || (!object->prop && scene->turntable != 0));
}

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

Bounds scene_object_reach(const Scene *scene, const Object *object) {
    Bounds bounds = bounds_transform(object->mesh->bounds, scene_object_pose(scene, object, 0));
    if (!scene_object_moves(scene, object)) return bounds;
    if (vec3_length(object->spin) > 0)
        bounds = sweep_bounds(bounds, object->position, object->spin.x != 0 || object->spin.z != 0);
    return object->prop || scene->turntable == 0 ? bounds : sweep_bounds(bounds, scene->camera.pivot, false);
}

Mat4 camera_pose(const Camera *camera, double time) {
    return turn_about(camera->pivot, angle_at(0, camera->orbit, time),
                      mat4_pose(camera->position, camera->rotation, 1));
}

Vec3 rotation_towards(Vec3 from, Vec3 to) {
    Vec3 way = to - from;
    double pitch = maths_atan2(-way.y, vec3_length(vec3(way.x, 0, way.z))), yaw = maths_atan2(way.x, way.z);
    return vec3((float)(pitch * 180 / MATHS_PI), (float)(yaw * 180 / MATHS_PI), 0);
}
