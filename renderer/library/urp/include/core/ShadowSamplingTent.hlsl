// Softens a shadow with a tent some texels wide. Each bilinear sample covers two texels by two.
//
// `size` is the reciprocals of the map's width and height, then those.
#ifndef SHADOW_SAMPLING_TENT_INCLUDED
#define SHADOW_SAMPLING_TENT_INCLUDED

// The share of a tent's area that lies before a place, less a half.
float2 ShadercastTentArea(float2 from_peak, float radius) {
    float2 t = clamp(from_peak / radius, -1, 1);
    return t - t * abs(t) / 2;
}

// For each axis, the weight and place of sample `index` out of `count`, for a tent 2 * count - 1 texels wide.
void ShadercastTentSample(float4 size, float2 uv, float count, float2 index, out float2 weight, out float2 place) {
    float2 peak = uv * size.zw, start = floor(peak + 0.5) - count + 2 * index;
    float radius = count - 0.5;
    float2 end_area = ShadercastTentArea(start + 2 - peak, radius);
    weight = end_area - ShadercastTentArea(start - peak, radius);
    place = (start + 0.5 + (end_area - ShadercastTentArea(start + 1 - peak, radius)) / weight) * size.xy;
}

#define SHADERCAST_TENT(name, count) \
    void name(float4 size, float2 uv, out float weights[count * count], out float2 places[count * count]) { \
        for (int index = 0; index < count * count; index++) { \
            float2 weight; \
            ShadercastTentSample(size, uv, count, int2(index % count, index / count), weight, places[index]); \
            weights[index] = weight.x * weight.y; \
        } \
    }
SHADERCAST_TENT(SampleShadow_ComputeSamples_Tent_3x3, 2)
SHADERCAST_TENT(SampleShadow_ComputeSamples_Tent_5x5, 3)
SHADERCAST_TENT(SampleShadow_ComputeSamples_Tent_7x7, 4)

#endif
