// Places the grid over the whole picture.
Surface place(float2 uv, float layer, float t) {
    Surface s;
    s.clip = float4(uv * 2.0 - 1.0, 0, 1);
    s.position = float3(uv, 0);
    s.normal = float3(0, 0, -1);
    s.uv = uv;
    return s;
}
