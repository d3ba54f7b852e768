// Places each layer as a large turning card, nearer than the one before.
Surface place(float2 uv, float layer, float t) {
    float angle = layer * 2.4 + t * 0.2;
    float2 across = float2(cos(angle), sin(angle)), corner = (uv - 0.5) * 1.2;
    float2 at = across * (corner.x + 0.02 * layer) + float2(-across.y, across.x) * corner.y;
    Surface s;
    s.clip = float4(at, 0.9 - layer * 0.05, 1);
    s.position = float3(at * 4.0, 10.0 - layer * 0.1);
    s.normal = float3(corner, -1);
    s.uv = uv;
    return s;
}
