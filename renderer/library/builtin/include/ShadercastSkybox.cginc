// What the built-in skyboxes that show a picture share. Each defines sky_color(), for a direction.
#ifndef SHADERCAST_SKYBOX_INCLUDED
#define SHADERCAST_SKYBOX_INCLUDED

#include "UnityCG.cginc"

float4 _Tint;
float _Exposure, _Rotation;

float3 sky_color(float3 direction);

struct Ray {
    float4 position : SV_POSITION;
    float3 direction : TEXCOORD0;
};

// Turning the sky one way is looking the other way at its picture.
Ray vert(float4 vertex : POSITION) {
    float sine, cosine;
    sincos(radians(_Rotation), sine, cosine);
    Ray ray = {UnityObjectToClipPos(vertex), vertex.xyz};
    ray.direction.xz = mul(float2x2(cosine, sine, -sine, cosine), vertex.xz);
    return ray;
}

float4 frag(Ray ray) : SV_Target {
    return float4(sky_color(ray.direction) * (_Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure), 1);
}

#endif
