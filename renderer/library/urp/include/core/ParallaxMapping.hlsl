// Shifts a texture by its height, in one step.
#ifndef UNIVERSAL_PARALLAX_MAPPING_INCLUDED
#define UNIVERSAL_PARALLAX_MAPPING_INCLUDED

float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 to_eye) {
    float3 bitangent = cross(normal, tangent.xyz) * (tangent.w > 0 ? 1 : -1);
    return mul(float3x3(tangent.xyz, bitangent, normal), to_eye) / length(normal);
}

float2 ParallaxOffset1Step(float height, float amount, float3 to_eye) {
    to_eye = normalize(to_eye);
    return to_eye.xy * ((height - 0.5) * amount / (to_eye.z + 0.42));
}

float2 ParallaxMappingChannel(Texture2D heights, SamplerState filter, float3 to_eye, float amount, float2 uv, int channel) {
    return ParallaxOffset1Step(heights.Sample(filter, uv)[channel], amount, to_eye);
}

float2 ParallaxMapping(Texture2D heights, SamplerState filter, float3 to_eye, float amount, float2 uv) {
    return ParallaxMappingChannel(heights, filter, to_eye, amount, uv, 1);
}

#endif
