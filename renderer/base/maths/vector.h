// Small float vectors, passed by value. They are Clang's: + - * / work by component, with scalars too, and so do
// v.x, v.xyz and v[i]. A Vec3 takes 16 bytes, so it is not the type for packed vertex data.
#pragma once

#include "renderer/base/maths/scalar.h"

typedef float Vec2 __attribute__((ext_vector_type(2)));
typedef float Vec3 __attribute__((ext_vector_type(3)));
typedef float Vec4 __attribute__((ext_vector_type(4)));

static inline Vec3 vec3(float x, float y, float z) { return (Vec3){x, y, z}; }
static inline Vec4 vec4(float x, float y, float z, float w) { return (Vec4){x, y, z, w}; }
static inline Vec4 vec2_join(Vec2 a, Vec2 b) { return (Vec4){a.x, a.y, b.x, b.y}; }
static inline Vec4 vec3_extend(Vec3 v, float w) { return (Vec4){v.x, v.y, v.z, w}; }
static inline Vec3 vec3_load(const float *from) { return (Vec3){from[0], from[1], from[2]}; }
static inline void vec3_store(float *into, Vec3 v) {
    for (int i = 0; i < 3; i++) into[i] = v[i];
}

static inline float vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec4_dot(Vec4 a, Vec4 b) { return vec3_dot(a.xyz, b.xyz) + a.w * b.w; }
static inline Vec3 vec3_cross(Vec3 a, Vec3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
static inline float vec3_length(Vec3 v) {
    return (float)sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}
// `fallback` when the vector has no direction.
static inline Vec3 vec3_normalise_or(Vec3 v, Vec3 fallback) {
    float length = vec3_length(v);
    return length > 0 && isfinite(length) ? v / length : fallback;
}
static inline Vec3 vec3_normalise(Vec3 v) { return vec3_normalise_or(v, vec3(0, 0, 0)); }
static inline Vec3 vec3_min(Vec3 a, Vec3 b) { return __builtin_elementwise_min(a, b); }
static inline Vec3 vec3_max(Vec3 a, Vec3 b) { return __builtin_elementwise_max(a, b); }

// Alpha is left as it is.
static inline Vec4 colour_to_linear(Vec4 colour) {
    for (int i = 0; i < 3; i++) colour[i] = (float)maths_srgb_to_linear(colour[i]);
    return colour;
}
static inline Vec4 colour_to_srgb(Vec4 colour) {
    for (int i = 0; i < 3; i++) colour[i] = (float)maths_linear_to_srgb(colour[i]);
    return colour;
}
