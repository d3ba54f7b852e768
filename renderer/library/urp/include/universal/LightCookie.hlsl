// Pictures that lights shine through. The main light has its own, and the others share an atlas.
#ifndef UNIVERSAL_LIGHT_COOKIE_INCLUDED
#define UNIVERSAL_LIGHT_COOKIE_INCLUDED

#include "universal/Core.hlsl"
#include "core/GlobalSamplers.hlsl"

#define URP_LIGHT_TYPE_SPOT 0
#define URP_LIGHT_TYPE_DIRECTIONAL 1
#define URP_LIGHT_TYPE_POINT 2
#define URP_LIGHT_COOKIE_FORMAT_NONE (-1)
#define URP_LIGHT_COOKIE_FORMAT_RGB 0
#define URP_LIGHT_COOKIE_FORMAT_ALPHA 1
#define URP_LIGHT_COOKIE_FORMAT_RED 2

Texture2D _MainLightCookieTexture, _AdditionalLightsCookieAtlasTexture;
SamplerState sampler_MainLightCookieTexture;
float _MainLightCookieTextureFormat, _AdditionalLightsCookieAtlasTextureFormat;
// Each leads to the cookie's square, from -1 to 1, or for a point light to a direction.
float4x4 _MainLightWorldToLight, _AdditionalLightsWorldToLights[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsCookieAtlasUVRects[MAX_VISIBLE_LIGHTS]; // Size, then corner. Zero for a light with no cookie.
float _AdditionalLightsLightTypes[MAX_VISIBLE_LIGHTS];

float3 ShadercastCookieColor(float4 texel, float format) {
    return format == URP_LIGHT_COOKIE_FORMAT_RGB ? texel.rgb : format == URP_LIGHT_COOKIE_FORMAT_ALPHA ? texel.a : texel.r;
}

#ifdef _LIGHT_COOKIES
bool IsMainLightCookieEnabled() { return _MainLightCookieTextureFormat != URP_LIGHT_COOKIE_FORMAT_NONE; }
bool IsLightCookieEnabled(int index) { return _AdditionalLightsCookieAtlasUVRects[index].x != 0; }
#else
bool IsMainLightCookieEnabled() { return false; }
bool IsLightCookieEnabled(int index) { return false; }
#endif

float3 SampleMainLightCookie(float3 position) {
    if (!IsMainLightCookieEnabled()) return 1;
    float2 uv = 0.5 + 0.5 * mul(_MainLightWorldToLight, float4(position, 1)).xy;
    return ShadercastCookieColor(_MainLightCookieTexture.Sample(sampler_MainLightCookieTexture, uv), _MainLightCookieTextureFormat);
}

float3 SampleAdditionalLightCookie(int index, float3 position) {
    if (!IsLightCookieEnabled(index)) return 1;
    float4 seen = mul(_AdditionalLightsWorldToLights[index], float4(position, 1)), place = _AdditionalLightsCookieAtlasUVRects[index];
    float type = _AdditionalLightsLightTypes[index];
    float2 uv = 0.5 + 0.5 * (type == URP_LIGHT_TYPE_POINT ? PackNormalOctQuadEncode(seen.xyz) : seen.xy / seen.w);
    uv = type == URP_LIGHT_TYPE_DIRECTIONAL ? frac(uv) : saturate(uv);
    float4 texel = _AdditionalLightsCookieAtlasTexture.SampleLevel(sampler_LinearClamp, uv * place.xy + place.zw, 0);
    return ShadercastCookieColor(texel, _AdditionalLightsCookieAtlasTextureFormat);
}

#endif
