// Rotations as unit quaternions (x, y, z, w), and the position, rotation and scale that place a node in its parent.
#pragma once

#include "renderer/base/maths/matrix.h"

#define QUAT_IDENTITY ((Vec4){0, 0, 0, 1})

// Applies b, then a.
static inline Vec4 quat_multiply(Vec4 a, Vec4 b) {
    return vec3_extend(a.w * b.xyz + b.w * a.xyz + vec3_cross(a.xyz, b.xyz), a.w * b.w - vec3_dot(a.xyz, b.xyz));
}
static inline Vec4 quat_inverse(Vec4 q) { return vec3_extend(-q.xyz, q.w); }
static inline Vec3 quat_rotate(Vec4 q, Vec3 v) { return v + 2 * vec3_cross(q.xyz, vec3_cross(q.xyz, v) + q.w * v); }
// The identity when it has no length.
Vec4 quat_normalise(Vec4 q);

// About the vector's direction, by as many degrees as it is long.
Vec4 quat_from_turn(Vec3 degrees);
// The reverse, by at most 180 degrees.
Vec3 quat_to_turn(Vec4 q);
// `order` names the axes in the order that they are turned about, such as "ZXY".
Vec4 quat_from_euler(Vec3 degrees, const char *order);
// The rotation that takes the axes to three perpendicular unit vectors.
Vec4 quat_from_axes(Vec3 x, Vec3 y, Vec3 z);
// The least rotation from one direction to another.
Vec4 quat_between(Vec3 from, Vec3 to);
// At a steady speed, the short way round.
Vec4 quat_slerp(Vec4 from, Vec4 to, float share);

typedef struct Placement {
    Vec3 position;
    Vec4 rotation;
    Vec3 scale;
} Placement;
#define PLACEMENT_IDENTITY ((Placement){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

static inline Mat4 placement_matrix(Placement p) { return mat4_transform(p.position, p.rotation, p.scale); }
// Shear is lost. A mirror becomes a negative scale in X.
Placement placement_from_matrix(Mat4 m);
