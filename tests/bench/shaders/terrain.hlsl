// Three layers of a large texture, mixed by a fourth, in perspective and under fog.
float4 colour(Surface s, float t) {
    float3 shares = tex2D(_MainTex, s.uv * 0.2).rgb;
    float3 ground = tex2D(_MainTex, s.uv).rgb * shares.r + tex2D(_MainTex, s.uv.yx * 2.0).gbr * shares.g +
                    tex2D(_MainTex, s.uv * 3.0 + 0.3).brg * shares.b;
    return float4(lerp(float3(0.6, 0.7, 0.8), ground, exp(-0.03 * length(s.position))), 1);
}
