// Marches rays among endless pillars, then marches again towards the light.
float field(float3 p) {
    float2 within = frac(p.xz * 0.25) * 4.0 - 2.0;
    return min(p.y, max(length(within) - 0.6 - 0.1 * sin(p.y * 3.0), p.y - 2.0) * 0.9);
}
float march(float3 from, float3 ray, float limit) {
    float reach = 0.02;
    for (int i = 0; i < 48 && reach < limit; i++) {
        float room = field(from + ray * reach);
        if (room < 0.002 * reach) break;
        reach += room;
    }
    return reach;
}
float4 colour(Surface s, float t) {
    float3 eye = float3(0.3, 3.5, t), ray = normalize(float3(s.uv.x * 1.8 - 0.9, s.uv.y - 0.9, 1));
    float reach = march(eye, ray, 30.0);
    float3 sky = float3(0.7, 0.8, 0.9);
    if (reach >= 30.0) return float4(sky, 1);
    float3 p = eye + ray * reach, sun = normalize(float3(0.6, 0.7, -0.4));
    float light = saturate((field(p + sun * 0.05) - field(p)) * 20.0);
    if (light > 0.0 && march(p + sun * 0.1, sun, 4.0) < 4.0) light = 0.0;
    return float4(lerp(float3(0.8, 0.6, 0.4) * (0.25 + light), sky, reach / 30.0), 1);
}
