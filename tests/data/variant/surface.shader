Shader "Seed/Surface" { Properties { _MainTex ("", 2D) = "white" {} } SubShader { CGPROGRAM
#pragma surface shade Ramp vertex:move finalcolor:tint alphatest:_Cutoff addshadow nolightmap
sampler2D _MainTex;
struct Input { float2 uv_MainTex; float3 worldRefl; float4 screenPos; float4 colour : COLOR; float lift; INTERNAL_DATA };
void move(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); o.lift = v.vertex.y; }
void tint(Input i, SurfaceOutput o, inout fixed4 colour) { colour.r += i.lift; }
half4 LightingRamp(SurfaceOutput s, half3 light, half3 view, half reach) { return dot(s.Normal, light) * reach; }
void shade(Input i, inout SurfaceOutput o) {
    o.Normal = UnpackNormal(tex2D(_MainTex, i.uv_MainTex));
    o.Albedo = WorldReflectionVector(i, o.Normal) * i.colour;
    o.Alpha = i.screenPos.x;
}
ENDCG } }
