// The deferred renderer's layout. No deferred pass is drawn, but shaders share code between theirs and the others.
#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

struct UnityStandardData {
    half3 diffuseColor;
    half occlusion;
    half3 specularColor;
    half smoothness;
    float3 normalWorld;
};

void UnityStandardDataToGbuffer(UnityStandardData data, out half4 diffuse, out half4 specular, out half4 normal) {
    diffuse = half4(data.diffuseColor, data.occlusion);
    specular = half4(data.specularColor, data.smoothness);
    normal = half4(0.5 + 0.5 * data.normalWorld, 1);
}

void UnityStandardDataApplyWeightToGbuffer(inout half4 diffuse, inout half4 specular, inout half4 normal, half weight) {
    diffuse.rgb *= weight;
    specular *= weight;
    normal.rgb *= weight;
}

UnityStandardData UnityStandardDataFromGbuffer(half4 diffuse, half4 specular, half4 normal) {
    UnityStandardData data = {diffuse.rgb, diffuse.a, specular.rgb, specular.a, normalize(2 * normal.xyz - 1)};
    return data;
}

#endif
