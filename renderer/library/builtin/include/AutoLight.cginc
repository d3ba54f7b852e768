// How much of the pass's light reaches a point: falloff, a spot's cone, cookies and shadows.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "UnityCG.cginc"
#include "UnityShadowLibrary.cginc"

// Shadows

#if defined(SHADOWS_SCREEN)
UNITY_DECLARE_SCREENSPACE_SHADOWMAP(_ShadowMapTexture);
Texture2D _DirectionalShadowMap;

// On the desktop _ShadowCoord is a screen position, and shaders rely on that: they fill it in by hand, and
// TRANSFER_SHADOW may read nothing but `pos`. This leads from there to the shadow map. It is worked out once a draw.
float4x4 ShadercastScreenToShadow() {
    float4x4 p = UNITY_MATRIX_P;
    // Each row acts on (screen x, screen y, depth term, 1). The term is clip w, or clip z if orthographic.
    bool orthographic = p[3][3] != 0;
    float4 clip_w = orthographic ? float4(0, 0, 0, 1) : float4(0, 0, 1, 0);
    float4 z = orthographic ? float4(0, 0, 1, -p[2][3]) / p[2][2] : -clip_w;
    float4 x = (float4(2, 0, 0, -p[0][3]) - clip_w - p[0][2] * z) / p[0][0];
    float4 y = ((float4(0, 2, 0, 0) - clip_w) * _ProjectionParams.x - float4(0, 0, 0, p[1][3]) - p[1][2] * z) / p[1][1];
    return mul(mul(unity_WorldToShadow[0], UNITY_MATRIX_I_V), float4x4(x, y, z, float4(0, 0, 0, 1)));
}

// Cascades come through a mask of the screen, as all of a sun's shadows do in Unity.
fixed unitySampleShadow(float4 screen) {
#ifdef SHADERCAST_SHADOW_MASK
    return UNITY_SAMPLE_SCREEN_SHADOW(_ShadowMapTexture, screen);
#else
    float4 at = mul(ShadercastScreenToShadow(), float4(screen.xy, UNITY_MATRIX_P[3][3] != 0 ? screen.z : screen.w, 1));
    return ShadercastSoftShadow(_DirectionalShadowMap, at.xyz);
#endif
}

#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = ComputeScreenPos(output.pos);
#define TRANSFER_SHADOW_WPOS(output, position) TRANSFER_SHADOW(output)
#define SHADOW_ATTENUATION(input) unitySampleShadow(input._ShadowCoord)
#define UNITY_TRANSFER_SHADOW(output, lightmap_uv) TRANSFER_SHADOW(output)
#define UNITY_SHADOW_ATTENUATION(input, position) SHADOW_ATTENUATION(input)
#define UNITY_READ_SHADOW_COORDS(input) input._ShadowCoord
#define SHADERCAST_SHADOW_AT(position, screen) unitySampleShadow(screen)

#else
#if defined(SHADOWS_DEPTH) && defined(SPOT)
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define SHADERCAST_SHADOW_COORD(position) mul(unity_WorldToShadow[0], float4((position).xyz, 1))
#elif defined(SHADOWS_CUBE)
#define SHADOW_COORDS(index) float3 _ShadowCoord : TEXCOORD##index;
#define SHADERCAST_SHADOW_COORD(position) ((position).xyz - _LightPositionRange.xyz)
#endif

#ifdef SHADERCAST_SHADOW_COORD
#define TRANSFER_SHADOW_WPOS(output, position) output._ShadowCoord = SHADERCAST_SHADOW_COORD(position);
#define TRANSFER_SHADOW(output) TRANSFER_SHADOW_WPOS(output, mul(unity_ObjectToWorld, v.vertex))
#define SHADOW_ATTENUATION(input) UnitySampleShadowmap(input._ShadowCoord)
#define UNITY_SHADOW_ATTENUATION(input, position) UnityComputeForwardShadows(0, position, 0)
#define SHADERCAST_SHADOW_AT(position, screen) UnitySampleShadowmap(SHADERCAST_SHADOW_COORD(position))
#else
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(output)
#define TRANSFER_SHADOW_WPOS(output, position)
#define SHADOW_ATTENUATION(input) 1.0
#define UNITY_SHADOW_ATTENUATION(input, position) 1.0
#define SHADERCAST_SHADOW_AT(position, screen) 1.0
#endif

#define UNITY_TRANSFER_SHADOW(output, lightmap_uv)
#define UNITY_READ_SHADOW_COORDS(input) 0
#endif

#define UNITY_SHADOW_COORDS(index) SHADOW_COORDS(index)

half UnityComputeForwardShadows(float2 lightmap_uv, float3 position, float4 screen) {
    return SHADERCAST_SHADOW_AT(position, screen);
}

// Falloff. Each kind of light names the type of a position in its frame, and says how much light arrives there.

#if defined(POINT) || defined(POINT_COOKIE) || defined(SPOT) || defined(DIRECTIONAL_COOKIE)
float4x4 unity_WorldToLight;
#endif

#if defined(POINT)
sampler2D _LightTexture0;
#define SHADERCAST_LIGHT_COORD float3
float ShadercastFalloff(float3 at) { return tex2Dlod(_LightTexture0, float4(dot(at, at).xx, 0, 0)).r; }

#elif defined(POINT_COOKIE)
samplerCUBE _LightTexture0;
sampler2D _LightTextureB0;
#define SHADERCAST_LIGHT_COORD float3
float ShadercastFalloff(float3 at) { return tex2D(_LightTextureB0, dot(at, at).xx).r * texCUBE(_LightTexture0, at).a; }

#elif defined(SPOT)
sampler2D _LightTexture0, _LightTextureB0;
#define SHADERCAST_LIGHT_COORD float4
fixed UnitySpotCookie(float4 at) { return tex2Dlod(_LightTexture0, float4(at.xy / at.w + 0.5, 0, 0)).a; }
fixed UnitySpotAttenuate(float3 at) { return tex2Dlod(_LightTextureB0, float4(dot(at, at).xx, 0, 0)).r; }
float ShadercastFalloff(float4 at) { return at.z > 0 ? UnitySpotCookie(at) * UnitySpotAttenuate(at.xyz) : 0; }

#elif defined(DIRECTIONAL_COOKIE)
sampler2D _LightTexture0;
#define SHADERCAST_LIGHT_COORD float2
float ShadercastFalloff(float2 at) { return tex2D(_LightTexture0, at).a; }
#endif

// UNITY_LIGHT_ATTENUATION declares `result`, and for these lights `lightCoord` and `shadow`, which shaders do read.
#ifdef SHADERCAST_LIGHT_COORD
#define DECLARE_LIGHT_COORDS(index) SHADERCAST_LIGHT_COORD _LightCoord : TEXCOORD##index;
#define COMPUTE_LIGHT_COORDS(output) \
    output._LightCoord = (SHADERCAST_LIGHT_COORD)mul(unity_WorldToLight, mul(unity_ObjectToWorld, v.vertex));
#define LIGHT_ATTENUATION(input) (ShadercastFalloff(input._LightCoord) * SHADOW_ATTENUATION(input))
#define DECLARE_LIGHT_COORD(input, position) \
    SHADERCAST_LIGHT_COORD lightCoord = (SHADERCAST_LIGHT_COORD)mul(unity_WorldToLight, float4((float3)(position), 1))
#define UNITY_LIGHT_ATTENUATION(result, input, position) \
    DECLARE_LIGHT_COORD(input, position); \
    fixed shadow = UNITY_SHADOW_ATTENUATION(input, position); \
    fixed result = ShadercastFalloff(lightCoord) * shadow;
#else
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(output)
#define LIGHT_ATTENUATION(input) SHADOW_ATTENUATION(input)
#define UNITY_LIGHT_ATTENUATION(result, input, position) fixed result = UNITY_SHADOW_ATTENUATION(input, position);
#endif

#define LIGHTING_COORDS(light_index, shadow_index) DECLARE_LIGHT_COORDS(light_index) SHADOW_COORDS(shadow_index)
#define UNITY_LIGHTING_COORDS(light_index, shadow_index) LIGHTING_COORDS(light_index, shadow_index)
#define TRANSFER_VERTEX_TO_FRAGMENT(output) COMPUTE_LIGHT_COORDS(output) TRANSFER_SHADOW(output)
#define UNITY_TRANSFER_LIGHTING(output, lightmap_uv) \
    COMPUTE_LIGHT_COORDS(output) UNITY_TRANSFER_SHADOW(output, lightmap_uv)

#endif
