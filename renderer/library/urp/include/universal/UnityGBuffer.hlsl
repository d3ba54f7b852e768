// What a deferred pass writes. Nothing draws such a pass, but a shader's shared code may mention these.
#pragma once

#include "universal/Lighting.hlsl"

#define kLightingLit 1
#define kLightingSimpleLit 2
#define GBufferFragOutput FragmentOutput

struct FragmentOutput {
    float4 GBuffer0 : SV_Target0, GBuffer1 : SV_Target1, GBuffer2 : SV_Target2, GBuffer3 : SV_Target3;
};
