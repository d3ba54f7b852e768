// What every target of a graph shares: the two functions that its nodes become, and what goes in and out of them.
// The target has included its pipeline's library, and whatever nothing reads costs nothing.
#pragma once

#include "core/Color.hlsl"
#include "core/Texture.hlsl"
#include "exported/ShaderPass.hlsl"

// Custom functions ask which pass they are in.
#if defined(GRAPH_SHADOW_PASS)
#define SHADERPASS SHADERPASS_SHADOWCASTER
#elif defined(GRAPH_DEPTH_PASS)
#define SHADERPASS SHADERPASS_DEPTHONLY
#else
#define SHADERPASS SHADERPASS_FORWARD
#endif

#define GRAPH_TEXTURE(Type, name) Type name; SamplerState sampler##name; float4 name##_TexelSize, name##_ST;

#ifndef GRAPH_INTERPOLATORS
#define GRAPH_INTERPOLATORS float none : GRAPH_OWN0;
#endif
struct GraphInterpolators { GRAPH_INTERPOLATORS };

struct GraphSpaces { float3 object, view, world, tangent; };

// What nodes can read, in either stage.
struct GraphPoint {
    GraphSpaces position, normal, tangent, bitangent;
    GraphSpaces view_direction, view_vector, old_view; // To the eye: of unit length, whole, and as URP 7 to 10 had it.
    float4 uv[8], color, raw_screen;
    float2 on_screen, pixel;
    float is_front, vertex_id;
    GraphInterpolators interpolated;
};

// In object space.
struct GraphVertex {
    float3 position, normal, tangent;
    GraphInterpolators interpolated;
};

struct GraphSurface {
    float4 color;
    float3 normal, specular, emission;
    float metallic, smoothness, occlusion, coat, coat_smoothness, clip_threshold;
};

void GraphVertexStage(GraphPoint IN, inout GraphVertex OUT);
void GraphPixelStage(GraphPoint IN, inout GraphSurface OUT);

struct GraphMesh {
    float3 position : POSITION, normal : NORMAL;
    float4 tangent : TANGENT, color : COLOR, uv[8] : TEXCOORD0;
    uint id : SV_VertexID;
};

// In world space.
struct GraphVaryings {
    float4 window : SV_POSITION, color : COLOR, uv[8] : TEXCOORD0, tangent : GRAPH_FRAME0;
    float3 normal : GRAPH_FRAME1, position : GRAPH_FRAME2, vertex_light : GRAPH_LIGHT0;
    GraphInterpolators interpolated;
};

float3x3 GraphFrame(GraphPoint IN) { return float3x3(IN.tangent.world, IN.bitangent.world, IN.normal.world); }

GraphSpaces GraphDirection(float3 world, float3 tangent) {
    GraphSpaces direction = {TransformWorldToObjectDir(world), TransformWorldToViewDir(world), world, tangent};
    return direction;
}

void GraphLookFrom(inout GraphPoint IN, float3 to_eye) {
    float3 unit = normalize(to_eye), in_frame = mul(GraphFrame(IN), unit);
    IN.view_direction = GraphDirection(unit, in_frame);
    IN.old_view = GraphDirection(to_eye, mul(GraphFrame(IN), to_eye));
    IN.view_vector = IN.old_view;
    IN.view_vector.object = TransformWorldToObjectDir(to_eye, false);
    IN.view_vector.tangent = length(to_eye) * TransformWorldToTangent(to_eye, GraphFrame(IN));
}

// The whole frame is scaled as its normal is, which keeps it the one that normal maps are baked for.
GraphPoint GraphLocate(GraphVaryings at) {
    GraphPoint IN = (GraphPoint)0;
    float scale = rsqrt(dot(at.normal, at.normal));
    GraphSpaces position = {TransformWorldToObject(at.position), TransformWorldToView(at.position), at.position, float3(0, 0, 0)};
    IN.position = position;
    IN.normal = GraphDirection(at.normal * scale, float3(0, 0, 1));
    IN.normal.object = TransformWorldToObjectNormal(IN.normal.world);
    IN.tangent = GraphDirection(at.tangent.xyz * scale, float3(1, 0, 0));
    IN.bitangent = GraphDirection(cross(at.normal, at.tangent.xyz) * (at.tangent.w * scale), float3(0, 1, 0));
    float3 to_eye = _WorldSpaceCameraPos - at.position, backwards = UNITY_MATRIX_V[2].xyz;
    GraphLookFrom(IN, unity_OrthoParams.w ? backwards * dot(backwards, to_eye) : to_eye);
    IN.uv = at.uv;
    IN.color = at.color;
    IN.raw_screen = ComputeScreenPos(TransformWorldToHClip(at.position));
    IN.on_screen = IN.raw_screen.xy / IN.raw_screen.w;
    IN.pixel = IN.on_screen * _ScreenParams.xy;
    IN.is_front = 1;
    IN.interpolated = at.interpolated;
    return IN;
}

GraphVaryings GraphToWorld(GraphMesh mesh, GraphVertex vertex) {
    GraphVaryings at = (GraphVaryings)0;
    at.position = TransformObjectToWorld(vertex.position);
    at.normal = TransformObjectToWorldNormal(vertex.normal);
    at.tangent = float4(TransformObjectToWorldDir(vertex.tangent), FastSign(mesh.tangent.w) * GetOddNegativeScale());
    at.window = TransformWorldToHClip(at.position);
    at.color = mesh.color;
    at.uv = mesh.uv;
    at.interpolated = vertex.interpolated;
    return at;
}

GraphVaryings GraphShape(GraphMesh mesh) {
    GraphVertex vertex = {mesh.position, mesh.normal, mesh.tangent.xyz, (GraphInterpolators)0};
    GraphPoint IN = GraphLocate(GraphToWorld(mesh, vertex));
    IN.position.object = vertex.position;
    IN.normal.object = vertex.normal;
    IN.tangent.object = vertex.tangent;
    IN.bitangent.object = normalize(cross(vertex.normal, vertex.tangent)) * FastSign(mesh.tangent.w) * GetOddNegativeScale();
    IN.old_view = IN.view_direction;
    IN.vertex_id = mesh.id;
    GraphVertexStage(IN, vertex);
    return GraphToWorld(mesh, vertex);
}

// It may cut the surface out. The normal that it gives is in world space.
GraphSurface GraphDescribe(GraphPoint IN) {
    GraphSurface surface = (GraphSurface)0;
    surface.color = float4(0.5, 0.5, 0.5, 1);
    surface.smoothness = surface.clip_threshold = 0.5;
    surface.occlusion = surface.coat_smoothness = 1;
#if defined(GRAPH_NORMAL_IN_WORLD)
    surface.normal = IN.normal.world;
    GraphPixelStage(IN, surface);
#elif defined(GRAPH_NORMAL_IN_OBJECT)
    surface.normal = IN.normal.object;
    GraphPixelStage(IN, surface);
    surface.normal = TransformObjectToWorldNormal(surface.normal, false);
#else
    surface.normal = IN.normal.tangent;
    GraphPixelStage(IN, surface);
    // Without the test, a mesh would need tangents for a graph that has no bumps.
    surface.normal = all(surface.normal.xy == 0) ? IN.normal.world * surface.normal.z : mul(surface.normal, GraphFrame(IN));
#endif
#ifdef _ALPHATEST_ON
    clip(surface.color.a - surface.clip_threshold);
#endif
#ifndef _SURFACE_TYPE_TRANSPARENT
    surface.color.a = 1;
#endif
#ifdef _ALPHAMODULATE_ON
    surface.color.rgb = lerp(1, surface.color.rgb, surface.color.a);
#endif
    return surface;
}

// The pixel's own place is exact, which dithering needs.
GraphSurface GraphDescribe(GraphVaryings at, bool is_front) {
    GraphPoint IN = GraphLocate(at);
    IN.is_front = is_front;
    IN.pixel = GRAPH_PIXEL(at.window);
    IN.on_screen = IN.pixel / _ScreenParams.xy;
    return GraphDescribe(IN);
}

float4 GraphUnlit(GraphVaryings at, bool is_front : SV_IsFrontFace) : SV_Target {
    float4 color = GraphDescribe(at, is_front).color;
#ifdef GRAPH_TINTED
    color *= at.color;
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    color.rgb *= color.a;
#endif
    return color;
}

float4 GraphDepth(GraphVaryings at, bool is_front : SV_IsFrontFace) : SV_Target {
#ifdef _ALPHATEST_ON
    GraphDescribe(at, is_front);
#endif
    return 0;
}

#include "graph/Nodes.hlsl"
