// The properties that all URP's materials have.
#pragma once

#include "universal/SurfaceInput.hlsl"

float4 _BaseMap_ST, _BaseColor;
float _Cutoff, _Surface;
