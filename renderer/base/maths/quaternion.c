#include "renderer/base/maths/quaternion.h"

Vec4 quat_normalise(Vec4 q) {
    float length = sqrtf(vec4_dot(q, q));
    return length > 0 && isfinite(length) ? q / length : QUAT_IDENTITY;
}

Vec4 quat_from_turn(Vec3 degrees) {
    float angle = vec3_length(degrees);
    if (!(angle > 0 && isfinite(angle))) return QUAT_IDENTITY;
    return vec3_extend(degrees / angle * (float)maths_sin_degrees(angle / 2), (float)maths_cos_degrees(angle / 2));
}

Vec3 quat_to_turn(Vec4 q) {
    if (q.w < 0) q = -q;
    return vec3_normalise(q.xyz) * (float)(maths_atan2(vec3_length(q.xyz), q.w) * 360 / MATHS_PI);
}

Vec4 quat_from_euler(Vec3 degrees, const char *order) {
    Vec4 q = QUAT_IDENTITY;
    for (; *order; order++) {
        Vec3 turn = 0;
        turn[*order - 'X'] = degrees[*order - 'X'];
        q = quat_multiply(quat_from_turn(turn), q);
    }
    return q;
}

// Each row is the quaternion times four times one of its parts. The row of the largest part is the most exact.
Vec4 quat_from_axes(Vec3 x, Vec3 y, Vec3 z) {
    const Vec4 rows[4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                          {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                          {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                          {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    return quat_normalise(rows[best]);
}

Vec4 quat_between(Vec3 from, Vec3 to) {
    from = vec3_normalise(from);
    to = vec3_normalise(to);
    float cosine = vec3_dot(from, to);
    if (cosine > -0.99999f) return quat_normalise(vec3_extend(vec3_cross(from, to), 1 + cosine));
    return vec3_extend(vec3_normalise_or(vec3_cross(from, vec3(1, 0, 0)), vec3(0, 1, 0)), 0);
}

Vec4 quat_slerp(Vec4 from, Vec4 to, float share) {
    static const float NEARLY_STRAIGHT = 0.999f; // A chord then strays from its arc's pace by under 0.001 degrees.
    if (vec4_dot(from, to) < 0) to = -to;
    if (vec4_dot(from, to) > NEARLY_STRAIGHT) return quat_normalise(from + (to - from) * share);
    return quat_multiply(from, quat_from_turn(quat_to_turn(quat_multiply(quat_inverse(from), to)) * share));
}

Placement placement_from_matrix(Mat4 m) {
    Mat4 turn = mat4_without_scale(m);
    Placement placement = {.position = mat4_column(m, 3)};
    placement.rotation = quat_from_axes(mat4_column(turn, 0), mat4_column(turn, 1), mat4_column(turn, 2));
    for (int i = 0; i < 3; i++) placement.scale[i] = vec3_dot(mat4_column(m, i), mat4_column(turn, i));
    return placement;
}
