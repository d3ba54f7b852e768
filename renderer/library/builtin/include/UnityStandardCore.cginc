// The Standard shader's forward passes, for shaders to use whole or in part.
#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED

#include "ShadercastStandardSurface.cginc"

#define SHADERCAST_SPREAD(frame) float3(frame[0].w, frame[1].w, frame[2].w)
#define IN_WORLDPOS(input) SHADERCAST_SPREAD(input.tangentToWorldAndPackedData)
#define IN_WORLDPOS_FWDADD(input) input.posWorld
#define IN_LIGHTDIR_FWDADD(input) SHADERCAST_SPREAD(input.tangentToWorldAndLightDir)
#ifdef _PARALLAXMAP
#define IN_VIEWDIR4PARALLAX(input) input.viewDirForParallax
#else
#define IN_VIEWDIR4PARALLAX(input) half3(0, 0, 0)
#endif
#define IN_VIEWDIR4PARALLAX_FWDADD(input) IN_VIEWDIR4PARALLAX(input)

// These read the fragment's input, `i`.
#define FRAGMENT_SETUP(s) FragmentCommonData s = \
    FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
#define FRAGMENT_SETUP_FWDADD(s) FragmentCommonData s = \
    FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndLightDir, i.posWorld);

struct VertexOutputForwardBase {
    UNITY_POSITION(pos);
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    half3 viewDirForParallax : TEXCOORD8;
};

struct VertexOutputForwardAdd {
    UNITY_POSITION(pos);
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    half3 viewDirForParallax : TEXCOORD8;
};

void ShadercastWorldFrame(VertexInput v, float3 spread, out float4 frame[3]) {
    float3 normal = UnityObjectToWorldNormal(v.normal), tangent = UnityObjectToWorldDir(v.tangent.xyz);
    float3x3 axes = CreateTangentToWorldPerVertex(normal, tangent, v.tangent.w);
    frame[0] = float4(axes[0], spread.x);
    frame[1] = float4(axes[1], spread.y);
    frame[2] = float4(axes[2], spread.z);
}

half3 ShadercastTangentToEye(VertexInput v) {
    TANGENT_SPACE_ROTATION;
    return mul(rotation, ObjSpaceViewDir(v.vertex));
}

half4 VertexGIForward(VertexInput v, float3 position, half3 normal) {
#ifdef LIGHTMAP_ON
    return half4(v.uv1 * unity_LightmapST.xy + unity_LightmapST.zw, 0, 0);
#endif
    half3 light = 0;
#ifdef VERTEXLIGHT_ON
    light = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                              unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                              unity_4LightAtten0, position, normal);
#endif
    return half4(ShadeSHPerVertex(normal, light), 0);
}

// Declares `o` and `position`, and fills in what both passes have.
#define SHADERCAST_BEGIN_FORWARD_VERTEX(Output) \
    float3 position = mul(unity_ObjectToWorld, v.vertex).xyz; \
    Output o = (Output)0; \
    o.pos = UnityObjectToClipPos(v.vertex); \
    o.tex = TexCoords(v); \
    o.eyeVec.xyz = position - _WorldSpaceCameraPos; \
    o.viewDirForParallax = ShadercastTangentToEye(v); \
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos) \
    UNITY_TRANSFER_LIGHTING(o, v.uv1)

VertexOutputForwardBase vertForwardBase(VertexInput v) {
    SHADERCAST_BEGIN_FORWARD_VERTEX(VertexOutputForwardBase)
    ShadercastWorldFrame(v, position, o.tangentToWorldAndPackedData);
    o.ambientOrLightmapUV = VertexGIForward(v, position, o.tangentToWorldAndPackedData[2].xyz);
    return o;
}

VertexOutputForwardAdd vertForwardAdd(VertexInput v) {
    SHADERCAST_BEGIN_FORWARD_VERTEX(VertexOutputForwardAdd)
    ShadercastWorldFrame(v, UnityWorldSpaceLightDir(position), o.tangentToWorldAndLightDir);
    o.posWorld = position;
    return o;
}

half4 ShadercastReflect(FragmentCommonData s, UnityLight light, UnityIndirect indirect) {
    return UNITY_BRDF_PBS(s.diffColor, s.specColor, s.oneMinusReflectivity, s.smoothness, s.normalWorld, -s.eyeVec,
                          light, indirect);
}

half4 fragForwardBaseInternal(VertexOutputForwardBase i) {
    FRAGMENT_SETUP(s)
    UNITY_LIGHT_ATTENUATION(reach, i, s.posWorld)
    UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, reach, MainLight());
    half4 color = ShadercastReflect(s, gi.light, gi.indirect) + half4(Emission(i.tex.xy), 0);
    UNITY_APPLY_FOG(i.eyeVec.w, color)
    return OutputForward(color, s.alpha);
}

half4 fragForwardAddInternal(VertexOutputForwardAdd i) {
    FRAGMENT_SETUP_FWDADD(s)
    UNITY_LIGHT_ATTENUATION(reach, i, s.posWorld)
    half4 color = ShadercastReflect(s, AdditiveLight(IN_LIGHTDIR_FWDADD(i), reach), ZeroIndirect());
    UNITY_APPLY_FOG(i.eyeVec.w, color)
    return OutputForward(color, s.alpha);
}

// A deferred pass may name these. It is never drawn.
#define VertexOutputDeferred VertexOutputForwardBase
VertexOutputDeferred vertDeferred(VertexInput v) { return vertForwardBase(v); }

half4 fragForwardBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }
half4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

#endif
