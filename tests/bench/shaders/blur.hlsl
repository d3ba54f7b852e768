// Sixteen samples along a spiral.
float4 colour(Surface s, float t) {
    float4 sum = float4(0, 0, 0, 0);
    for (int i = 0; i < 16; i++) {
        float angle = float(i) * 2.4 + t;
        sum += tex2D(_MainTex, s.uv + 0.004 * sqrt(float(i)) * float2(cos(angle), sin(angle)));
    }
    return sum / 16.0;
}
