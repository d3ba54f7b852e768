// An escape-time loop: one chain of dependent steps, left at a different moment by each pixel.
float4 colour(Surface s, float t) {
    float2 z = (s.uv - 0.5) * float2(3.2, 1.8), c = float2(-0.74, 0.1 + 0.01 * sin(t));
    float steps = 0.0;
    while (steps < 96.0 && dot(z, z) < 16.0) {
        z = float2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        steps += 1.0;
    }
    return float4(sqrt(steps / 96.0) * float3(1, 0.7, 0.4), 1);
}
