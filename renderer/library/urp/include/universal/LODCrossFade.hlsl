// Dissolves an object while one level of detail gives way to the next.
#pragma once

#include "universal/Core.hlsl"

void LODFadeCrossFade(float4 pixel) { LODDitheringTransition(uint2(pixel.xy), unity_LODFade.x); }
