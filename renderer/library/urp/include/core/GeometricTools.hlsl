// Rotations, distances, rays and the culling of triangles.
#ifndef UNITY_GEOMETRICTOOLS_INCLUDED
#define UNITY_GEOMETRICTOOLS_INCLUDED

#include "core/Common.hlsl"

float3x3 RotationFromAxisAngle(float3 axis, float sine, float cosine) {
    float3x3 crossing = float3x3(0, -axis.z, axis.y, axis.z, 0, -axis.x, -axis.y, axis.x, 0);
    return k_identity3x3 * cosine + crossing * sine + float3x3(axis * axis.x, axis * axis.y, axis * axis.z) * (1 - cosine);
}

float3 Rotate(float3 pivot, float3 position, float3 axis, float angle) {
    return pivot + mul(RotationFromAxisAngle(normalize(axis), sin(angle), cos(angle)), position - pivot);
}

float DistanceFromPlane(float3 position, float4 plane) { return dot(plane.xyz, position) + plane.w; }
float DistancePointBox(float3 position, float3 low, float3 high) { return distance(position, clamp(position, low, high)); }
float3 ProjectPointOnPlane(float3 position, float3 on_plane, float3 normal) { return position - normal * dot(normal, position - on_plane); }
bool IntersectSphereAABB(float3 centre, float radius, float3 low, float3 high) { return DistancePointBox(centre, low, high) < radius; }

// The smaller root comes first.
bool SolveQuadraticEquation(float a, float b, float c, out float2 roots) {
    float discriminant = b * b - 4 * a * c, stable = -(b + CopySign(sqrt(discriminant), b)) / 2;
    roots = float2(min(c / stable, stable / a), max(c / stable, stable / a));
    return discriminant >= 0;
}

// Rays. Spheres lie at the origin, and the Simple functions give the way out from inside.

bool IntersectRayAABB(float3 start, float3 direction, float3 low, float3 high, float nearest, float farthest,
                      out float enters, out float leaves) {
    float3 pace = clamp(1 / direction, -1 / FLT_EPS, 1 / FLT_EPS);
    float3 first = min((low - start) * pace, (high - start) * pace), last = max((low - start) * pace, (high - start) * pace);
    enters = max(nearest, Max3(first.x, first.y, first.z));
    leaves = min(farthest, Min3(last.x, last.y, last.z));
    return enters < leaves;
}

float IntersectRayAABBSimple(float3 start, float3 direction, float3 low, float3 high) {
    float3 to_walls = ((direction > 0 ? high : low) - start) / direction;
    return Min3(to_walls.x, to_walls.y, to_walls.z);
}

bool IntersectRaySphere(float3 start, float3 direction, float radius, out float2 hits) {
    bool meets = SolveQuadraticEquation(Length2(direction), 2 * dot(start, direction), Length2(start) - Sq(radius), hits);
    if (!meets) hits = 0;
    return meets;
}

float IntersectRaySphereSimple(float3 start, float3 direction, float radius) {
    float along = dot(start, direction);
    return abs(sqrt(Sq(along) - Length2(start) + Sq(radius)) - along);
}

float3 IntersectRayPlane(float3 start, float3 direction, float3 on_plane, float3 normal) {
    return start + direction * (dot(normal, on_plane - start) / dot(normal, direction));
}

bool IntersectRayPlane(float3 start, float3 direction, float3 on_plane, float3 normal, out float along) {
    bool crosses = abs(dot(normal, direction)) > 1e-5;
    along = crosses ? dot(normal, on_plane - start) / dot(normal, direction) : -1;
    return along >= 0;
}

// Triangles. `margin` is how far behind a plane counts as outside, and is negative.

// Whether each edge, named for the corner that it faces, and then the whole triangle lies outside some plane.
bool4 CullFullTriangleAndEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    bool4 culled = false;
    for (int index = 0; index < count; index++) {
        bool3 outside = mul(float3x3(a, b, c), planes[index].xyz) + planes[index].w < margin;
        culled = culled || bool4(outside.yzx && outside.zxy, all(outside));
    }
    return culled;
}

bool3 CullTriangleEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    return CullFullTriangleAndEdgesFrustum(a, b, c, margin, planes, count).xyz;
}

bool CullTriangleFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    return CullFullTriangleAndEdgesFrustum(a, b, c, margin, planes, count).w;
}

bool CullTriangleBackFaceView(float3 a, float3 b, float3 c, float margin, float3 to_eye, float winding) {
    return winding * dot(normalize(cross(b - a, c - a)), normalize(to_eye)) < margin;
}

bool CullTriangleBackFace(float3 a, float3 b, float3 c, float margin, float3 eye, float winding) {
    return CullTriangleBackFaceView(a, b, c, margin, eye - a, winding);
}

#endif
