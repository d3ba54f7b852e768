// A pixel that takes no light.
#ifndef UNLIT_INCLUDED
#define UNLIT_INCLUDED

#include "universal/Core.hlsl"
#include "universal/SurfaceData.hlsl"

float4 UniversalFragmentUnlit(InputData pixel, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData pixel, SurfaceData surface) { return float4(surface.albedo + surface.emission, surface.alpha); }

#endif
