// Bark and leaves from Unity's tree creator. With no terrain, a tree keeps its own size and colour and stands still.
#ifndef UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED
#define UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED

#include "Lighting.cginc"
#include "TerrainEngine.cginc"

fixed4 _Color;
fixed3 _TranslucencyColor;
fixed _TranslucencyViewDependency;
half _ShadowStrength;

struct LeafSurfaceOutput {
    fixed3 Albedo;
    fixed3 Normal;
    fixed3 Emission;
    fixed Translucency;
    half Specular;
    fixed Gloss;
    fixed Alpha;
};

// Wrapped diffuse light and a highlight in front, and light that shines through from behind.
half4 LightingTreeLeaf(LeafSurfaceOutput s, half3 to_light, half3 to_eye, half reach) {
    half facing = dot(s.Normal, to_light);
    half behind = lerp(saturate(-facing), saturate(-dot(to_eye, to_light)), _TranslucencyViewDependency);
    half3 diffuse = max(0, 0.4 + 0.6 * facing) + 2 * behind * s.Translucency * _TranslucencyColor;
    half highlight = s.Gloss * pow(max(0, dot(s.Normal, normalize(to_light + to_eye))), 128 * s.Specular);
#ifdef USING_DIRECTIONAL_LIGHT
    reach = lerp(1, reach, _ShadowStrength);
#endif
    return half4((s.Albedo * diffuse + highlight) * _LightColor0.rgb * reach, s.Alpha);
}

void TreeVertBark(inout appdata_full v) {
    v.color.rgb = _Color.rgb;
    v.normal = normalize(v.normal);
    v.tangent.xyz = normalize(v.tangent.xyz);
}

// A leaf that faces the camera has no handedness. Its corners lie at its centre, and their normals hold their offsets.
void TreeVertLeaf(inout appdata_full v) {
    if (v.tangent.w == 0) {
        float3x3 axes = (float3x3)UNITY_MATRIX_IT_MV;
        float3 offset = v.normal.x * axes[0] + v.normal.y * axes[1];
        v.vertex.xyz += offset;
        v.normal = offset;
        v.tangent = float4(axes[0], -1);
    }
    TreeVertBark(v);
}

#endif
