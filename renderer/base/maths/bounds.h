// Boxes whose faces lie along the axes.
#pragma once

#include "renderer/base/maths/matrix.h"

typedef struct Bounds {
    Vec3 low, high;
} Bounds;

static inline Bounds bounds_empty(void) { return (Bounds){INFINITY * vec3(1, 1, 1), -INFINITY * vec3(1, 1, 1)}; }
static inline bool bounds_are_empty(Bounds b) { return !(b.low.x <= b.high.x); }
static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}
static inline Bounds bounds_include(Bounds b, Vec3 point) { return bounds_join(b, (Bounds){point, point}); }
static inline Vec3 bounds_centre(Bounds b) { return (b.low + b.high) / 2; }
static inline float bounds_radius(Bounds b) { return vec3_length(b.high - b.low) / 2; }
// Corners count from 0 to 7.
static inline Vec3 bounds_corner(Bounds b, int i) {
    return vec3(i & 1 ? b.high.x : b.low.x, i & 2 ? b.high.y : b.low.y, i & 4 ? b.high.z : b.low.z);
}
static inline bool bounds_contain(Bounds b, Vec3 point) {
    return __builtin_reduce_and((point >= b.low) & (point <= b.high));
}
// From a point to the nearest point in the box.
static inline float bounds_distance(Bounds b, Vec3 point) {
    return vec3_length(point - vec3_min(vec3_max(point, b.low), b.high));
}

static inline Bounds bounds_transform(Bounds b, Mat4 m) {
    if (bounds_are_empty(b)) return b;
    Bounds moved = bounds_empty();
    for (int i = 0; i < 8; i++) moved = bounds_include(moved, mat4_point(m, bounds_corner(b, i)));
    return moved;
}
