// A textured, bumpy surface under four point lights with microfacet highlights.
float4 colour(Surface s, float t) {
    float3 albedo = tex2D(_MainTex, s.uv).rgb, view = normalize(-s.position), sum = 0.05 * albedo;
    float3 normal = normalize(normalize(s.normal) + 0.3 * (tex2D(_MainTex, s.uv * 2.0).xyz - 0.5));
    for (int i = 0; i < 4; i++) {
        float angle = t + 1.57 * float(i);
        float3 towards = float3(5.0 * cos(angle), 5.0 * sin(angle), 4) - s.position;
        float3 light = normalize(towards), halfway = normalize(light + view);
        float facing = saturate(dot(normal, halfway)), spread = 1.0 - 0.96 * facing * facing;
        float fresnel = 0.04 + 0.96 * pow(saturate(1.0 - dot(view, halfway)), 5.0);
        sum += (albedo + 0.02 * fresnel / (spread * spread)) * saturate(dot(normal, light)) * 14.0 / dot(towards, towards);
    }
    return float4(sum, 1);
}
