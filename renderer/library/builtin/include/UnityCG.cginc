// The helpers that nearly every shader includes: constants, the usual vertex layouts, and the parts listed below.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#define UNITY_PI 3.14159265359f
#define UNITY_HALF_PI 1.57079632679f
#define UNITY_TWO_PI 6.28318530718f
#define UNITY_FOUR_PI 12.56637061436f
#define UNITY_INV_PI 0.31830988618f
#define UNITY_INV_HALF_PI 0.63661977237f
#define UNITY_INV_TWO_PI 0.15915494309f
#define UNITY_INV_FOUR_PI 0.07957747155f
#define UNITY_HALF_MIN 6.103515625e-5

#include "UnityShaderVariables.cginc"
#include "UnityInstancing.cginc"
#include "ShadercastSpaces.cginc"
#include "ShadercastScreen.cginc"
#include "ShadercastColor.cginc"
#include "ShadercastPacking.cginc"
#include "ShadercastVertexLight.cginc"
#include "ShadercastCasting.cginc"
#include "ShadercastFog.cginc"

#define TRANSFORM_TEX(uv, name) (uv.xy * name##_ST.xy + name##_ST.zw)
#define TRANSFORM_UV(index) v.texcoord.xy
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)
#define UNITY_APPLY_DITHER_CROSSFADE_DEPRECATED(input)
#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(index)
#define UNITY_TRANSFER_DITHER_CROSSFADE(output, vertex)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(output, clip_position)

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tan {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    fixed4 color : COLOR;
};

struct appdata_img {
    float4 vertex : POSITION;
    half2 texcoord : TEXCOORD0;
};

struct v2f_img {
    float4 pos : SV_POSITION;
    half2 uv : TEXCOORD0;
};

v2f_img vert_img(appdata_img corner) {
    v2f_img projected;
    projected.pos = UnityObjectToClipPos(corner.vertex);
    projected.uv = corner.texcoord;
    return projected;
}

void UnityApplyDitherCrossFade(float2 pixel) {}
float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 0)).xy; }

// How far to shift a uv so that a flat surface seems to have this height, seen along a tangent-space direction.
float2 ParallaxOffset(half height, half amount, half3 to_eye) {
    float3 unit = normalize(to_eye);
    return unit.xy * ((height - 0.5) * amount / (unit.z + 0.42));
}

#endif
