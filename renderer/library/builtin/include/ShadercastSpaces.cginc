// Points and directions between object, world, view, clip and tangent space. Part of UnityCG.cginc.
#ifndef SHADERCAST_SPACES_INCLUDED
#define SHADERCAST_SPACES_INCLUDED

float4 UnityWorldToClipPos(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1)).xyz; }
float3 UnityObjectToViewPos(float3 position) { return mul(UNITY_MATRIX_MV, float4(position, 1)).xyz; }
float3 UnityObjectToViewPos(float4 position) { return UnityObjectToViewPos(position.xyz); }
float2 TransformViewToProjection(float2 offset) { return mul((float2x2)UNITY_MATRIX_P, offset); }
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)UNITY_MATRIX_P, offset); }

float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }

// Normals take the inverse transpose, which keeps them square to a stretched surface.
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }

// From a point towards a light given as (direction, 0) or (position, 1). None of these is normalised.
float3 ShadercastTowardsLight(float3 light, float3 position) {
#if defined(USING_DIRECTIONAL_LIGHT)
    return light;
#elif defined(USING_LIGHT_MULTI_COMPILE)
    return light - position;
#else
    return light - position * _WorldSpaceLightPos0.w;
#endif
}

float3 UnityWorldSpaceLightDir(float3 position) { return ShadercastTowardsLight(_WorldSpaceLightPos0.xyz, position); }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }

float3 ObjSpaceLightDir(float4 vertex) {
    return ShadercastTowardsLight(mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz, vertex.xyz);
}

float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex).xyz); }

float3 ObjSpaceViewDir(float4 vertex) {
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - vertex.xyz;
}

// These read the vertex `v`. The second declares `binormal`, and `rotation` from object to tangent space.
#define SCALED_NORMAL v.normal
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))

#endif
