// How much light reaches into creases. Only a material's own map says so: screen-space occlusion is a renderer feature.
#ifndef AMBIENT_OCCLUSION_INCLUDED
#define AMBIENT_OCCLUSION_INCLUDED

#include "universal/Core.hlsl"
#include "universal/SurfaceData.hlsl"

struct AmbientOcclusionFactor {
    float indirectAmbientOcclusion, directAmbientOcclusion;
};

float SampleAmbientOcclusion(float2 uv) { return 1; }

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 uv, float openness) {
    AmbientOcclusionFactor factor = {min(openness, 1), 1};
    return factor;
}

AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) { return CreateAmbientOcclusionFactor(uv, 1); }

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData pixel, SurfaceData surface) {
    return CreateAmbientOcclusionFactor(pixel.normalizedScreenSpaceUV, surface.occlusion);
}

#endif
