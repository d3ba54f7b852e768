// The gap between the two nearest of nine drifting points, from an integer hash.
float2 scatter(float2 cell) {
    uint2 bits = uint2(int2(cell) + 100) * uint2(1597334673u, 3812015801u);
    bits = (bits.x ^ bits.y) * uint2(2798796415u, 1979697957u);
    return float2(bits >> 8) / 16777216.0;
}
float4 colour(Surface s, float t) {
    float2 at = s.uv * float2(12, 7), cell = floor(at);
    float first = 9.0, second = 9.0;
    for (int i = 0; i < 9; i++) {
        float2 next = cell + float2(i % 3 - 1, i / 3 - 1);
        float gap = distance(next + 0.5 + 0.4 * sin(t + 6.283 * scatter(next)), at);
        second = min(second, max(first, gap));
        first = min(first, gap);
    }
    return float4(lerp(float3(1, 0.8, 0.3), float3(0.1, 0.2, 0.4), smoothstep(0.0, 0.3, second - first)), 1);
}
