// Waves and a spiral through a cosine palette.
float4 colour(Surface s, float t) {
    float2 at = (s.uv - 0.5) * float2(16, 9);
    float wave = sin(at.x + t) + sin(at.y * 1.3 - t) + sin(length(at) * 2.0 + 3.0 * atan2(at.y, at.x));
    return float4(0.5 + 0.5 * cos(wave * 1.5 + float3(0, 2, 4)), 1);
}
