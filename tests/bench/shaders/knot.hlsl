// Wraps the grid round a turning trefoil knot.
float3 spine(float angle) {
    return float3(sin(angle) + 2.0 * sin(2.0 * angle), cos(angle) - 2.0 * cos(2.0 * angle), -sin(3.0 * angle));
}
float3 turned(float3 p, float angle) {
    return float3(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle), p.z);
}
Surface place(float2 uv, float layer, float t) {
    float2 angles = uv * 6.2831853;
    float3 along = normalize(spine(angles.x + 0.01) - spine(angles.x - 0.01));
    float3 side = normalize(cross(along, float3(0, 0, 1)));
    float3 outward = side * cos(angles.y) + cross(along, side) * sin(angles.y);
    Surface s;
    s.position = turned(spine(angles.x) + 0.7 * outward, t * 0.3) + float3(0, 0, 9);
    s.normal = turned(outward, t * 0.3);
    s.uv = uv * float2(6, 1);
    s.clip = float4(s.position.xy * 2.4, s.position.z * 1.1 - 2.0, s.position.z);
    return s;
}
