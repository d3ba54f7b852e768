// A surface to start from.
#pragma once

#include "universal/SurfaceData.hlsl"

// Flat, matt and unlit by itself.
SurfaceData ShadercastPlainSurface(float3 albedo, float alpha) {
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo;
    surface.alpha = alpha;
    surface.normalTS.z = surface.occlusion = 1;
    return surface;
}
