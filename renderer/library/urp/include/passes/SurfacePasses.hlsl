// Every pass of a lit shader that is given as two functions, which follow this file.
#pragma once

#include "passes/Casting.hlsl"
#include "passes/Pixel.hlsl"

struct ShadercastVertex {
    float3 position : POSITION, normal : NORMAL;
    float4 tangent : TANGENT, color : COLOR, uv0 : TEXCOORD0, uv1 : TEXCOORD1, uv2 : TEXCOORD2;
};

// In world space. `own` is the shader's to use.
struct ShadercastPoint {
    float4 window : SV_POSITION, color : COLOR, own : TEXCOORD0, tangent : TEXCOORD1;
    float3 position : TEXCOORD2, normal : TEXCOORD3, vertex_light : TEXCOORD4;
    float2 uv : TEXCOORD5, lightmap_uv : TEXCOORD6;
};

// May change the vertex, and gives `own`.
float4 ShapeVertex(inout ShadercastVertex vertex);
// May cut the surface out.
SurfaceData DescribeSurface(ShadercastPoint at);

ShadercastPoint ShadercastPlace(ShadercastVertex vertex) {
    ShadercastPoint at;
    at.own = ShapeVertex(vertex);
    at.color = vertex.color;
    at.uv = vertex.uv0.xy;
    at.lightmap_uv = vertex.uv1.xy * unity_LightmapST.xy + unity_LightmapST.zw;
    at.position = TransformObjectToWorld(vertex.position);
    at.normal = TransformObjectToWorldNormal(vertex.normal);
    at.tangent = float4(TransformObjectToWorldDir(vertex.tangent.xyz), vertex.tangent.w * GetOddNegativeScale());
    at.vertex_light = VertexLighting(at.position, at.normal);
    at.window = TransformWorldToHClip(at.position);
    return at;
}

ShadercastPoint ShadercastCast(ShadercastVertex vertex) {
    ShadercastPoint at = ShadercastPlace(vertex);
    at.window = ShadercastCasterPosition(at.position, at.normal);
    return at;
}

InputData ShadercastPixel(ShadercastPoint at, SurfaceData surface) {
    float3 normal = mul(surface.normalTS, ShadercastTangentFrame(at.normal, at.tangent));
    return ShadercastPixel(at.position, normal, at.window, at.lightmap_uv, at.vertex_light);
}

// Serves the passes that need only depth as well.
float4 ShadercastNormal(ShadercastPoint at) : SV_Target { return float4(ShadercastPixel(at, DescribeSurface(at)).normalWS, 0); }
