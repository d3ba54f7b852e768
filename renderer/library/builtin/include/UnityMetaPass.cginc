// What a Meta pass tells the light baker. No such pass is drawn, but shaders share code between theirs and the others.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

#include "UnityCG.cginc"

bool4 unity_MetaVertexControl, unity_MetaFragmentControl;
float unity_OneOverOutputBoost, unity_MaxOutputValue, unity_UseLinearSpace;
int unity_VisualizationMode;

struct UnityMetaInput {
    half3 Albedo;
    half3 Emission;
    half3 SpecularColor;
};

float4 UnityMetaVertexPosition(float4 vertex, float2 baked_uv, float2 realtime_uv, float4 baked_st,
                               float4 realtime_st) {
    return UnityWorldToClipPos(float3(baked_uv * baked_st.xy + baked_st.zw, 0));
}

half4 UnityMetaFragment(UnityMetaInput surface) {
    return half4(unity_MetaFragmentControl.y ? surface.Emission : surface.Albedo, 1);
}

#endif
