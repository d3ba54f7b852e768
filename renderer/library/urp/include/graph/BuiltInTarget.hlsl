// The passes of a graph for the built-in pipeline, which light it as the Standard shader does.
#pragma once

// A material that overrides the graph has keywords of its own for this target.
#ifdef _BUILTIN_SURFACE_TYPE_TRANSPARENT
#define _SURFACE_TYPE_TRANSPARENT 1
#endif
#ifdef _BUILTIN_ALPHATEST_ON
#define _ALPHATEST_ON 1
#endif
#ifdef _BUILTIN_ALPHAPREMULTIPLY_ON
#define _ALPHAPREMULTIPLY_ON 1
#endif
#ifdef _BUILTIN_SPECULAR_SETUP
#define _SPECULAR_SETUP 1
#endif

#include "UnityCG.cginc"
#include "AutoLight.cginc"
#include "UnityPBSLighting.cginc"

// This pipeline does not supply the inverse of a projection. Of either kind, only these elements are not zero.
float4x4 GraphInverseProjection() {
    float4x4 p = UNITY_MATRIX_P;
    float2x2 depth = float2x2(p._44, -p._34, -p._43, p._33) / (p._33 * p._44 - p._34 * p._43);
    float2x2 shift = mul(-(float2x2(p._13_14, p._23_24)), depth);
    return float4x4(float4(1, 0, shift[0]) / p._11, float4(0, 1, shift[1]) / p._22, 0, 0, depth[0], 0, 0, depth[1]);
}

#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P GraphInverseProjection()
#define UNITY_MATRIX_I_VP mul(UNITY_MATRIX_I_V, UNITY_MATRIX_I_P)
#define UNITY_PREV_MATRIX_M UNITY_MATRIX_M
#define UNITY_PREV_MATRIX_I_M UNITY_MATRIX_I_M
#include "core/SpaceTransforms.hlsl"
#include "graph/Functions.hlsl"

float4 unity_RendererBounds_Min, unity_RendererBounds_Max;

#ifdef REQUIRE_DEPTH_TEXTURE
sampler2D _CameraDepthTexture;
#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) tex2D(_CameraDepthTexture, uv).r
#else
#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) 0.0
#endif
// This pipeline makes neither texture.
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) float3(0, 0, 0)
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) float3(0, 0, 0)
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_WorldSpaceLightPos0.xyz)
#define SHADERGRAPH_BAKED_GI(position, normal, uv, realtime_uv, unplaced) ShadeSH9(float4(normal, 1))
#define SHADERGRAPH_REFLECTION_PROBE(to_eye, normal, level) \
    DecodeHDR(unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-(to_eye), normal), level), unity_SpecCube0_HDR)

void SHADERGRAPH_FOG(float3 position, out float4 color, out float density) {
    float4 clear = 0;
    UNITY_APPLY_FOG_COLOR(TransformObjectToHClip(position).z, clear, float4(1, 1, 1, 1));
    color = unity_FogColor;
    density = clear.r;
}

#define GRAPH_PIXEL(window) (floor(IN.pixel) + 0.5)
#include "graph/Stages.hlsl"

GraphVaryings GraphPlace(GraphMesh mesh) {
    GraphVaryings at = GraphShape(mesh);
#ifdef VERTEXLIGHT_ON
    at.vertex_light = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                                        unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                                        unity_4LightAtten0, at.position, at.normal);
#endif
#ifdef LIGHTPROBE_SH
    at.vertex_light = ShadeSHPerVertex(at.normal, at.vertex_light);
#endif
    return at;
}

GraphVaryings GraphCast(GraphMesh mesh) {
    GraphVaryings at = GraphShape(mesh);
    float3 position = TransformWorldToObject(at.position), normal = TransformWorldToObjectNormal(at.normal);
    at.window = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(position, normal));
    return at;
}

#ifdef _SPECULAR_SETUP
#define GRAPH_MODEL(before, after) before##StandardSpecular##after
#else
#define GRAPH_MODEL(before, after) before##Standard##after
#endif

GRAPH_MODEL(SurfaceOutput, ) GraphStandardSurface(GraphSurface given) {
    GRAPH_MODEL(SurfaceOutput, ) surface;
    surface.Albedo = given.color.rgb;
    surface.Alpha = saturate(given.color.a);
    surface.Normal = normalize(given.normal);
    surface.Smoothness = saturate(given.smoothness);
    surface.Occlusion = given.occlusion;
#ifdef _SPECULAR_SETUP
    surface.Specular = given.specular;
#else
    surface.Metallic = saturate(given.metallic);
#endif
    return surface;
}

UnityGIInput GraphLightPlace(GraphVaryings at, float4 clip_position) {
    struct { float4 _ShadowCoord; } shadowed = {ComputeScreenPos(clip_position)};
    UNITY_LIGHT_ATTENUATION(attenuation, shadowed, at.position)
    UnityGIInput place = (UnityGIInput)0;
    place.light.color = _LightColor0.rgb;
    place.light.dir = normalize(UnityWorldSpaceLightDir(at.position));
    place.worldPos = at.position;
    place.worldViewDir = normalize(UnityWorldSpaceViewDir(at.position));
    place.atten = attenuation;
    place.ambient = at.vertex_light;
    place.lightmapUV.xy = at.uv[1].xy * unity_LightmapST.xy + unity_LightmapST.zw;
    place.probeHDR[0] = unity_SpecCube0_HDR;
    place.probeHDR[1] = unity_SpecCube1_HDR;
    place.boxMin[0] = unity_SpecCube0_BoxMin;
    place.boxMax[0] = unity_SpecCube0_BoxMax;
    place.probePosition[0] = unity_SpecCube0_ProbePosition;
    return place;
}

float4 GraphLit(GraphVaryings at, bool is_front : SV_IsFrontFace) : SV_Target {
    GraphSurface given = GraphDescribe(at, is_front);
    GRAPH_MODEL(SurfaceOutput, ) surface = GraphStandardSurface(given);
    float4 clip_position = TransformWorldToHClip(at.position);
    UnityGIInput place = GraphLightPlace(at, clip_position);
    UnityGI gi = (UnityGI)0;
    gi.light = place.light;
#ifdef UNITY_PASS_FORWARDADD
    gi.light.color *= place.atten;
    given.emission = 0;
#else
    GRAPH_MODEL(Lighting, _GI)(surface, place, gi);
#endif
    float4 color = GRAPH_MODEL(Lighting, )(surface, place.worldViewDir, gi) + float4(given.emission, 0);
    UNITY_APPLY_FOG(clip_position.z, color);
    return color;
}
