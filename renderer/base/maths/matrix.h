// 4x4 matrices that act on column vectors, in Unity's left-handed world: +Y is up and +Z is forward.
#pragma once

#include "renderer/base/maths/vector.h"

typedef struct Mat4 {
    Vec4 rows[4];
} Mat4;

Mat4 mat4_identity(void);
Mat4 mat4_translation(Vec3 offset);
Mat4 mat4_scaling(Vec3 scale);
// Euler degrees: about Z, then X, then Y.
Mat4 mat4_rotation(Vec3 degrees);
// Scales, then rotates, then translates.
Mat4 mat4_pose(Vec3 position, Vec3 degrees, Vec3 scale);
// The same with a quaternion, which need not have length 1.
Mat4 mat4_transform(Vec3 position, Vec4 quaternion, Vec3 scale);
// Keeps the position, the way that +Z points and, as nearly as it can, the way that +Y does.
Mat4 mat4_without_scale(Mat4 m);
// The rotation that takes +Z to `forward`, with no roll.
Mat4 mat4_look_along(Vec3 forward);

// Applies b, then a.
Mat4 mat4_multiply(Mat4 a, Mat4 b);
Mat4 mat4_transpose(Mat4 m);
// Zero when there is no inverse.
Mat4 mat4_inverse(Mat4 m);
// Whether it turns a left hand into a right one.
bool mat4_mirrors(Mat4 m);

static inline Vec4 mat4_apply(Mat4 m, Vec4 v) {
    return vec4(vec4_dot(m.rows[0], v), vec4_dot(m.rows[1], v), vec4_dot(m.rows[2], v), vec4_dot(m.rows[3], v));
}
static inline Vec3 mat4_point(Mat4 m, Vec3 point) { return mat4_apply(m, vec3_extend(point, 1)).xyz; }
static inline Vec3 mat4_direction(Mat4 m, Vec3 direction) { return mat4_apply(m, vec3_extend(direction, 0)).xyz; }
static inline Vec3 mat4_column(Mat4 m, int i) { return vec3(m.rows[0][i], m.rows[1][i], m.rows[2][i]); }
