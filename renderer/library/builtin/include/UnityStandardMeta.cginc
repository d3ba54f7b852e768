// The Standard shader's Meta pass, which is compiled with a shader that borrows from it and never drawn.
#ifndef UNITY_STANDARD_META_INCLUDED
#define UNITY_STANDARD_META_INCLUDED

#include "UnityMetaPass.cginc"
#include "UnityStandardCore.cginc"

struct v2f_meta {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
};

half3 UnityLightmappingAlbedo(half3 diffuse, half3 specular, half smoothness) {
    return diffuse + specular * (SmoothnessToRoughness(smoothness) / 2);
}

v2f_meta vert_meta(VertexInput v) {
    v2f_meta o =
        {UnityMetaVertexPosition(v.vertex, v.uv1, v.uv2, unity_LightmapST, unity_DynamicLightmapST), TexCoords(v)};
    return o;
}

float4 frag_meta(v2f_meta i) : SV_Target {
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(i.uv);
    UnityMetaInput baked =
        {UnityLightmappingAlbedo(s.diffColor, s.specColor, s.smoothness), Emission(i.uv.xy), s.specColor};
    return UnityMetaFragment(baked);
}

#endif
