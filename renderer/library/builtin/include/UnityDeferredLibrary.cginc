// The declarations of a deferred light pass, which image effects borrow to work from the camera's depth.
#ifndef UNITY_DEFERRED_LIBRARY_INCLUDED
#define UNITY_DEFERRED_LIBRARY_INCLUDED

#include "UnityCG.cginc"
#include "UnityShadowLibrary.cginc"

UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
sampler2D _LightTextureB0;
float4x4 unity_WorldToLight;
float4 _LightDir, _LightPos, _LightColor, unity_LightmapFade;
float _LightAsQuad;

struct unity_v2f_deferred {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 normal : NORMAL) {
    float4 clip_position = UnityObjectToClipPos(vertex);
    float3 ray = UnityObjectToViewPos(vertex) * float3(-1, -1, 1);
    unity_v2f_deferred o = {clip_position, ComputeScreenPos(clip_position), lerp(ray, normal, _LightAsQuad)};
    return o;
}

#endif
