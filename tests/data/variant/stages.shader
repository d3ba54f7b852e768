Shader "Seed/Stages" { SubShader { Pass { HLSLPROGRAM
#pragma vertex place
#pragma geometry copy
#pragma fragment paint
#define TWICE(x) ((x) + (x))
struct Corner { float4 at : SV_POSITION; nointerpolation float2 uv : TEXCOORD0; };
Corner place(float4 at : POSITION) { Corner c = { at, at.xy }; return c; }
[maxvertexcount(3)] void copy(triangle Corner c[3], inout TriangleStream<Corner> s) { for (int i = 0; i < 3; i++) s.Append(c[i]); }
float4 paint(Corner c) : SV_Target { clip(c.uv.x); return TWICE(ddx(c.uv)).xyxy; }
ENDHLSL }
Pass { Lighting On Material { Diffuse [_Color] } SetTexture [_MainTex] { combine texture * primary DOUBLE } } } }
