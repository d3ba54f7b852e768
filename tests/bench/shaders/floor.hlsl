// Places the grid as ground that runs from behind the eye to the horizon.
Surface place(float2 uv, float layer, float t) {
    Surface s;
    s.position = float3(uv.x * 120.0 - 60.0, -2.0, uv.y * 60.0 - 4.0);
    s.normal = float3(0, 1, 0);
    s.uv = s.position.xz * 0.1 + float2(0, t * 0.05);
    float3 seen = float3(s.position.x, 0.88 * s.position.y + 0.47 * s.position.z, 0.88 * s.position.z - 0.47 * s.position.y);
    s.clip = float4(seen.xy * float2(1.0, 1.78), seen.z * 1.002 - 0.2, seen.z);
    return s;
}
