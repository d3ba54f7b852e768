// A soft textured sprite, for blending.
float4 colour(Surface s, float t) {
    return float4(tex2D(_MainTex, s.uv * 0.5).rgb, 0.6 * saturate(1.0 - 2.0 * distance(s.uv, float2(0.5, 0.5))));
}
