#include "renderer/scene/node.h"

// Whole turns are dropped in doubles, so that motion stays smooth at large times.
static float angle_at(double start, double degrees_a_second, double time) {
    return (float)fmod(start + degrees_a_second * time, 360);
}

Mat4 node_local_pose(const Node *node, double time) {
    if (node->kind == NODE_TRANSFORM) return mat4_transform(node->position, node->quaternion, node->scale);
    Vec3 euler = 0;
    for (int i = 0; i < 3; i++) euler[i] = angle_at(node->euler[i], node->spin[i], time);
    return mat4_pose(node->position, euler, node->scale);
}

Mat4 pose_turned_about(Mat4 pose, Vec3 pivot, double degrees_a_second, double time) {
    float degrees = angle_at(0, degrees_a_second, time);
    if (degrees == 0) return pose;
    return mat4_multiply(mat4_pose(pivot, vec3(0, degrees, 0), 1), mat4_multiply(mat4_translation(-pivot), pose));
}

Vec3 rotation_towards(Vec3 from, Vec3 to) {
    Vec3 way = to - from;
    double pitch = maths_atan2(-way.y, vec3_length(vec3(way.x, 0, way.z))), yaw = maths_atan2(way.x, way.z);
    return vec3((float)(pitch * 180 / MATHS_PI), (float)(yaw * 180 / MATHS_PI), 0);
}

Vec3 rotation_of(Mat4 pose) {
    Vec3 degrees = rotation_towards(0, mat4_column(pose, 2));
    Vec3 right = mat4_direction(mat4_transpose(mat4_rotation(degrees)), mat4_column(pose, 0));
    degrees.z = (float)(maths_atan2(right.y, right.x) * 180 / MATHS_PI);
    return degrees;
}
