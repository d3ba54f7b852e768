// What the forward passes of all URP's shaders share: from a point on a surface to lighting's input, and from
// lighting's result to the pass's.
#pragma once

#include "universal/Lighting.hlsl"

// `tangent.w` is the frame's handedness in world space.
float3x3 ShadercastTangentFrame(float3 normal, float4 tangent) { return float3x3(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal); }

InputData ShadercastPixel(float3 position, float3 normal, float4 window_position, float2 lightmap_uv, float3 vertex_light) {
    InputData pixel = (InputData)0;
    pixel.positionWS = position;
    pixel.positionCS = window_position;
    pixel.normalWS = normalize(normal);
    pixel.viewDirectionWS = GetWorldSpaceNormalizeViewDir(position);
    pixel.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(window_position);
    pixel.shadowCoord = TransformWorldToShadowCoord(position);
    pixel.fogCoord = InitializeInputDataFog(float4(position, 1), 0);
    pixel.vertexLighting = vertex_light;
    pixel.bakedGI = SAMPLE_GI(lightmap_uv, 0, pixel.normalWS);
    pixel.shadowMask = SAMPLE_SHADOWMASK(lightmap_uv);
    return pixel;
}

float4 ShadercastFinish(float4 color, float fog_factor, bool transparent) {
    return float4(MixFog(color.rgb, fog_factor), OutputAlpha(color.a, transparent));
}
