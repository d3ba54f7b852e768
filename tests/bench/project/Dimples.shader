// Each triangle becomes about a hundred, which are then displaced.
Shader "Bench/Dimples" {
    SubShader {
        CGPROGRAM
        #pragma surface surf Standard vertex:displace tessellate:factors addshadow
        #pragma target 4.6
        struct Input { float3 worldPos; };
        float4 factors() { return 8; }
        void displace(inout appdata_full v) { v.vertex.xyz += v.normal * 0.01 * dot(sin(40 * v.vertex.xyz), 1); }
        void surf(Input at, inout SurfaceOutputStandard o) { o.Albedo = 0.5 + at.worldPos; }
        ENDCG
    }
}
