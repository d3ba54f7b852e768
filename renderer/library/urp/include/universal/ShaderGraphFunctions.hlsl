// What Shader Graph's nodes ask of the pipeline. Amplify's shaders ask the same.
#ifndef UNITY_GRAPHFUNCTIONS_LW_INCLUDED
#define UNITY_GRAPHFUNCTIONS_LW_INCLUDED

#include "graph/Functions.hlsl"
#include "universal/Lighting.hlsl"

// A shader that does not ask for one of the camera's textures reads zero, and may declare that texture itself.
#ifdef REQUIRE_DEPTH_TEXTURE
    #include "universal/DeclareDepthTexture.hlsl"
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth(uv)
#else
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) 0.0
#endif
#ifdef REQUIRE_OPAQUE_TEXTURE
    #include "universal/DeclareOpaqueTexture.hlsl"
    #define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor(uv)
#else
    #define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) float3(0, 0, 0)
#endif
#ifdef REQUIRE_NORMAL_TEXTURE
    #include "universal/DeclareNormalsTexture.hlsl"
    #define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) SampleSceneNormals(uv)
#else
    #define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) float3(0, 0, 0)
#endif

#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_OBJECT_POSITION UNITY_MATRIX_M._14_24_34
#define SHADERGRAPH_RENDERER_BOUNDS_MIN unity_RendererBounds_Min.xyz
#define SHADERGRAPH_RENDERER_BOUNDS_MAX unity_RendererBounds_Max.xyz
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define SHADERGRAPH_BAKED_GI shadergraph_LWBakedGI
#define SHADERGRAPH_REFLECTION_PROBE shadergraph_LWReflectionProbe
#define SHADERGRAPH_FOG shadergraph_LWFog

float shadergraph_LWSampleSceneDepth(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv); }
float3 shadergraph_LWSampleSceneColor(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_COLOR(uv); }
float3 shadergraph_LWSampleSceneNormals(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv); }

float3 shadergraph_LWBakedGI(float3 position, float3 normal, float2 uv, float2 realtime_uv, bool unplaced) {
    return SAMPLE_GI(unplaced ? uv * unity_LightmapST.xy + unity_LightmapST.zw : uv, 0, normal);
}

float3 shadergraph_LWBakedGI(float3 position, float3 normal, uint2 pixel, float2 uv, float2 realtime_uv, bool unplaced) {
    return shadergraph_LWBakedGI(position, normal, uv, realtime_uv, unplaced);
}

float3 shadergraph_LWReflectionProbe(float3 to_eye, float3 normal, float level) {
    return DecodeHDREnvironment(unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-to_eye, normal), level), unity_SpecCube0_HDR);
}

// `position` is in object space.
void shadergraph_LWFog(float3 position, out float4 color, out float density) {
    color = unity_FogColor;
    density = MixFogColor(0, 1, InitializeInputDataFog(float4(TransformObjectToWorld(position), 1), 0)).r;
}

float3x3 BuildTangentToWorld(float4 tangent, float3 normal) {
    return CreateTangentToWorld(normal, tangent.xyz, tangent.w > 0 ? 1 : -1) / length(normal);
}

#endif
