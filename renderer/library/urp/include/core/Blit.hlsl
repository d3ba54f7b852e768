// A pass over the whole screen: one triangle made from vertex numbers, and the picture so far in _BlitTexture.
#ifndef UNITY_CORE_BLIT_INCLUDED
#define UNITY_CORE_BLIT_INCLUDED

#include "core/DynamicScaling.hlsl"
#include "core/EntityLighting.hlsl"
#include "core/Filtering.hlsl"
#include "core/GlobalSamplers.hlsl"
#include "core/Packing.hlsl"
#include "core/UnityInstancing.hlsl"

Texture2D _BlitTexture;
float4 _BlitTexture_TexelSize;
float4 _BlitScaleBias, _BlitScaleBiasRt; // The tiling and offset of the source, and of the target.
float2 _BlitTextureSize;
float _BlitMipLevel;

// Shaders from before URP 14 name the last members of these.
struct Attributes {
    uint vertexID : SV_VertexID;
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 texcoord : TEXCOORD0, uv : TEXCOORD1;
};

Varyings ShadercastBlitCorner(float2 on_target, float2 on_source) {
    on_source = DYNAMIC_SCALING_APPLY_SCALEBIAS(on_source);
    Varyings corner = {ComputeClipSpacePosition(on_target, UNITY_NEAR_CLIP_VALUE), on_source, on_source};
    return corner;
}

Varyings Vert(Attributes vertex) {
    float2 uv = GetFullScreenTriangleTexCoord(vertex.vertexID);
    return ShadercastBlitCorner(uv, uv);
}

Varyings VertQuad(Attributes vertex) {
    float2 uv = GetQuadTexCoord(vertex.vertexID);
    return ShadercastBlitCorner(DynamicScalingApplyScaleBias(uv, _BlitScaleBiasRt), uv);
}

float4 FragBlit(Varyings at, SamplerState filter) { return _BlitTexture.SampleLevel(filter, at.texcoord, _BlitMipLevel); }
float4 FragNearest(Varyings at) : SV_Target { return FragBlit(at, sampler_PointClamp); }
float4 FragBilinear(Varyings at) : SV_Target { return FragBlit(at, sampler_LinearClamp); }
float4 FragNearestRepeat(Varyings at) : SV_Target { return FragBlit(at, sampler_PointRepeat); }
float4 FragBilinearRepeat(Varyings at) : SV_Target { return FragBlit(at, sampler_LinearRepeat); }
float4 FragBilinearLuminance(Varyings at) : SV_Target { return Luminance(FragBilinearRepeat(at)); }
float4 FragBilinearRedToRGBA(Varyings at) : SV_Target { return FragBilinearRepeat(at).r; }
float4 FragBilinearAlphaToRGBA(Varyings at) : SV_Target { return FragBilinearRepeat(at).a; }

#endif
