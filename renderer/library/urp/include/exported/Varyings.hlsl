// The vertex stage around a shader that was exported from Shader Graph. That shader declares the structs and the graph's
// two functions, and says by macros which members there are.
#pragma once

#include "passes/Casting.hlsl"
#include "passes/Pixel.hlsl"

// Before version 10, a graph ended in a master node, whose slots had other names.
#ifdef SHADERPASS
    #define SHADERCAST_SLOT(modern, old) modern
    #define SHADERCAST_CASTS (SHADERPASS == SHADERPASS_SHADOWCASTER)
#else
    #define SHADERCAST_SLOT(modern, old) old
    #define SHADERCAST_CASTS defined(SHADERPASS_SHADOWCASTER)
#endif
#if !defined(LIGHTMAP_ON)
    #define SHADERCAST_LIGHTMAP_UV(at) 0
#elif defined(VARYINGS_NEED_SHADOW_COORD)
    #define SHADERCAST_LIGHTMAP_UV(at) at.staticLightmapUV
#else
    #define SHADERCAST_LIGHTMAP_UV(at) at.lightmapUV
#endif

void ShadercastRunVertexGraph(inout Attributes vertex, inout Varyings at) {
#ifdef FEATURES_GRAPH_VERTEX
    VertexDescription moved = VertexDescriptionFunction(BuildVertexDescriptionInputs(vertex));
    vertex.positionOS.xyz = moved.SHADERCAST_SLOT(Position, VertexPosition);
    #ifdef VARYINGS_NEED_NORMAL_WS
    vertex.normalOS = moved.SHADERCAST_SLOT(Normal, VertexNormal);
    #endif
    #ifdef VARYINGS_NEED_TANGENT_WS
    vertex.tangentOS.xyz = moved.SHADERCAST_SLOT(Tangent, VertexTangent);
    #endif
    #ifdef CUSTOMINTERPOLATOR_VARYPASSTHROUGH_FUNC
    CustomInterpolatorPassThroughFunc(at, moved);
    #endif
#endif
}

void ShadercastPassAttributes(Attributes vertex, inout Varyings at) {
#ifdef VARYINGS_NEED_TEXCOORD0
    at.texCoord0 = vertex.uv0;
#endif
#ifdef VARYINGS_NEED_TEXCOORD1
    at.texCoord1 = vertex.uv1;
#endif
#ifdef VARYINGS_NEED_TEXCOORD2
    at.texCoord2 = vertex.uv2;
#endif
#ifdef VARYINGS_NEED_TEXCOORD3
    at.texCoord3 = vertex.uv3;
#endif
#ifdef VARYINGS_NEED_COLOR
    at.color = vertex.color;
#endif
#ifdef VARYINGS_NEED_TANGENT_WS
    at.tangentWS = float4(TransformObjectToWorldDir(vertex.tangentOS.xyz), vertex.tangentOS.w);
#endif
#if defined(LIGHTMAP_ON) && defined(VARYINGS_NEED_FOG_AND_VERTEX_LIGHT)
    OUTPUT_LIGHTMAP_UV(vertex.uv1, unity_LightmapST, SHADERCAST_LIGHTMAP_UV(at))
#endif
}

Varyings BuildVaryings(Attributes vertex) {
    Varyings at = (Varyings)0;
    ShadercastRunVertexGraph(vertex, at);
    ShadercastPassAttributes(vertex, at);
    float3 position = TransformObjectToWorld(vertex.positionOS.xyz), normal = 0;
#ifdef ATTRIBUTES_NEED_NORMAL
    normal = TransformObjectToWorldNormal(vertex.normalOS);
#endif
#if SHADERCAST_CASTS
    at.positionCS = ShadercastCasterPosition(position, normal);
#else
    at.positionCS = TransformWorldToHClip(position);
#endif
#ifdef VARYINGS_NEED_POSITION_WS
    at.positionWS = position;
#endif
#ifdef VARYINGS_NEED_NORMAL_WS
    at.normalWS = normal;
#endif
#ifdef VARYINGS_NEED_VIEWDIRECTION_WS
    at.viewDirectionWS = GetWorldSpaceViewDir(position);
#endif
#ifdef VARYINGS_NEED_SCREENPOSITION
    at.screenPosition = ComputeScreenPos(at.positionCS);
#endif
#ifdef VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
    at.fogFactorAndVertexLight = float4(ComputeFogFactor(at.positionCS.z), VertexLighting(position, normal));
#endif
    return at;
}

SurfaceDescription BuildSurfaceDescription(Varyings at) { return SurfaceDescriptionFunction(BuildSurfaceDescriptionInputs(at)); }
