// How finely to divide a triangle: a factor for each edge, opposite its corner, and their mean for the inside.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED

#include "UnityShaderVariables.cginc"

float3 ShadercastWorldPosition(float4 vertex) { return mul(unity_ObjectToWorld, vertex).xyz; }
float4 ShadercastWithInsideFactor(float3 edges) { return float4(edges, (edges.x + edges.y + edges.z) / 3); }

float UnityCalcDistanceTessFactor(float4 vertex, float near, float far, float most) {
    float away = distance(ShadercastWorldPosition(vertex), _WorldSpaceCameraPos);
    return most * clamp((far - away) / (far - near), 0.01, 1);
}

float4 UnityCalcTriEdgeTessFactors(float3 corners) {
    return ShadercastWithInsideFactor((corners.yzx + corners.zxy) / 2);
}

float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float near, float far, float most) {
    return UnityCalcTriEdgeTessFactors(float3(UnityCalcDistanceTessFactor(a, near, far, most),
                                              UnityCalcDistanceTessFactor(b, near, far, most),
                                              UnityCalcDistanceTessFactor(c, near, far, most)));
}

float UnityCalcEdgeTessFactor(float3 from, float3 to, float pixels) {
    return max(1, distance(from, to) * _ScreenParams.y / (pixels * distance((from + to) / 2, _WorldSpaceCameraPos)));
}

float UnityDistanceFromPlane(float3 position, float4 plane) { return dot(plane, float4(position, 1)); }

// Whether all three corners lie more than `margin` outside one side of the view.
bool UnityWorldViewFrustumCull(float3 a, float3 b, float3 c, float margin) {
    bool outside = false;
    for (int side = 0; side < 4; side++) {
        float4 plane = unity_CameraWorldClipPlanes[side];
        float3 inward = mul(float3x3(a, b, c), plane.xyz) + plane.w;
        outside = outside || all(inward <= -margin);
    }
    return outside;
}

float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float pixels) {
    float3 p = ShadercastWorldPosition(a), q = ShadercastWorldPosition(b), r = ShadercastWorldPosition(c);
    return ShadercastWithInsideFactor(float3(UnityCalcEdgeTessFactor(q, r, pixels),
                                             UnityCalcEdgeTessFactor(r, p, pixels),
                                             UnityCalcEdgeTessFactor(p, q, pixels)));
}

float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float pixels, float margin) {
    bool unseen = UnityWorldViewFrustumCull(ShadercastWorldPosition(a), ShadercastWorldPosition(b),
                                            ShadercastWorldPosition(c), margin);
    return unseen ? 0 : UnityEdgeLengthBasedTess(a, b, c, pixels);
}

#endif
