// The colour and smoothness of Blinn and Phong's highlight. Unity's inspector copies _Smoothness into the colour's alpha,
// where other people's shaders find it. Ours have no inspector, and read it directly.
#pragma once

float4 _SpecColor;
float _Smoothness;
Texture2D _SpecGlossMap;
SamplerState sampler_SpecGlossMap;

#ifdef SHADERCAST_OWN_SMOOTHNESS
#define SHADERCAST_SPECULAR float4(_SpecColor.rgb, _Smoothness)
#else
#define SHADERCAST_SPECULAR _SpecColor
#endif
