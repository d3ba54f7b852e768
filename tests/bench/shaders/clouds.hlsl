// Value noise in four octaves, bent by two more sums of itself.
float lattice(float2 cell) {
    uint2 bits = uint2(int2(cell) + 1000) * uint2(747796405u, 2891336453u);
    uint mixed = (bits.x ^ (bits.y >> 3)) * 277803737u;
    return float((mixed ^ (mixed >> 15)) & 65535u) / 65535.0;
}
float octaves(float2 at) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < 4; i++) {
        float2 cell = floor(at), ease = smoothstep(0.0, 1.0, at - cell);
        float below = lerp(lattice(cell), lattice(cell + float2(1, 0)), ease.x);
        float above = lerp(lattice(cell + float2(0, 1)), lattice(cell + 1.0), ease.x);
        sum += weight * lerp(below, above, ease.y);
        at = float2(1.6 * at.x - 1.2 * at.y, 1.2 * at.x + 1.6 * at.y);
        weight *= 0.5;
    }
    return sum;
}
float4 colour(Surface s, float t) {
    float2 at = s.uv * float2(4, 2.25), bend = float2(octaves(at + t * 0.1), octaves(at + 7.3));
    return float4(lerp(float3(0.1, 0.3, 0.7), float3(1, 1, 1), smoothstep(0.3, 0.8, octaves(at + 1.5 * bend))), 1);
}
