// Noise finer than a pixel, where no lattice point is ever met twice.
float speck(float2 cell) {
    float3 p = frac(float3(cell.xyx) * float3(0.1037, 0.1131, 0.0973));
    return 0.5 + 0.5 * sin(9.0 * dot(p, p.yzx + 1.7));
}
float4 colour(Surface s, float t) {
    float2 at = s.uv * 2500.0 + t;
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        float2 cell = floor(at), ease = frac(at);
        sum += lerp(lerp(speck(cell), speck(cell + float2(1, 0)), ease.x),
                    lerp(speck(cell + float2(0, 1)), speck(cell + 1.0), ease.x), ease.y);
        at *= 1.3;
    }
    return float4(float3(s.uv, 0.5) * sum * 0.6, 1);
}
