// The surface of Simple Lit, from its properties.
#ifndef UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED

#include "passes/UnlitInput.hlsl"
#include "passes/BaseSurface.hlsl"
#include "passes/Specular.hlsl"

float4 _EmissionColor;

// The highlight's colour, then smoothness.
float4 SampleSpecularSmoothness(float2 uv, float base_alpha, float4 shine, Texture2D map, SamplerState filter) {
#if defined(_SPECGLOSSMAP)
    shine *= map.Sample(filter, uv);
#elif !defined(_SPECULAR_COLOR)
    shine = float4(0, 0, 0, 1);
#endif
#ifdef _GLOSSINESS_FROM_BASE_ALPHA
    shine.a = base_alpha;
#endif
    return shine;
}

void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface) {
    surface = ShadercastBaseSurface(uv);
    float4 shine = SampleSpecularSmoothness(uv, surface.alpha, SHADERCAST_SPECULAR, _SpecGlossMap, sampler_SpecGlossMap);
    surface.specular = shine.rgb;
    surface.smoothness = shine.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}

#endif
