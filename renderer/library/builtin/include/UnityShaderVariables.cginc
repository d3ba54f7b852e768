// The values that the built-in pipeline supplies, beyond those of every pipeline.
//
// A shader declares the rest itself, or through Lighting.cginc and AutoLight.cginc:
//   _LightColor0            the pass's light: colour times intensity, in the project's colour space
//   unity_WorldToLight      xyz is the position in the light's frame over its range. A spot's w is z * 2 tan(angle / 2)
//   _LightTexture0          point: falloff by squared distance over range, in every channel. Spot: its cone, in alpha
//   _LightTextureB0         spot: the falloff
//   _DirectionalShadowMap   with SHADOWS_SCREEN: the light's depth map, addressed by unity_WorldToShadow[0]
//   _ShadowMapTexture       with SHADOWS_DEPTH: a spot's depth map, likewise. With SHADOWS_CUBE: a point's depth cube.
//                           With SHADOWS_SCREEN it is Unity's mask of the screen, drawn only for shaders that read it
//   _DitherMaskLOD          4 by 4 by 16: each slice's alpha covers one more pixel of an ordered dither
//   _CameraDepthTexture, _CameraDepthNormalsTexture, _GrabTexture
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"
#include "ShadercastVariables.cginc"

// The pass's light
float4 _WorldSpaceLightPos0;   // towards a directional light, 0; or position, 1
float4 _LightPositionRange;    // position, 1 / range
float4 _LightProjectionParams; // a point's depth cube: far / (near - far), near * far / (near - far), bias, 0.97

// ForwardBase with VERTEXLIGHT_ON: four point lights in world space. Atten0 is 25 / range^2.
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;

// LightMode Vertex: eight lights in view space. The colours serve the four above too.
float4 unity_LightColor[8];
float4 unity_LightPosition[8]; // towards a directional light, 0; or position, 1. Unused: (0, 0, 1, 0)
float4 unity_LightAtten[8];    // cos(angle / 2) or -1, 1 / (cos(angle / 4) - x) or 1, 25 / range^2 or 0, range^2
float4 unity_SpotDirection[8]; // against the way a spot shines; else (0, 0, 1, 0)
int4 unity_VertexLightParams;  // x is how many there are

// Shadows
float4x4 unity_WorldToShadow[4]; // [0]: after division by w, xy is the map's uv and z its stored depth
float4 _LightShadowData;         // x is 1 - strength; zw, the fade with distance, stay zero
// While a shadow map is drawn: x is added to clip z (so is negative), y is 1 to clamp at the near plane (directional
// lights) and z is how far to push vertices in along their normals, in world units. Zero for the camera's depth.
float4 unity_LightShadowBias;
float4 unity_ShadowFadeCenterAndType, unity_ShadowColor, _LightSplitsNear, _LightSplitsFar;
float4 unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii;

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#endif
#if defined(USING_DIRECTIONAL_LIGHT) || defined(POINT) || defined(POINT_COOKIE) || defined(POINT_NOATT) || defined(SPOT)
#define USING_LIGHT_MULTI_COMPILE
#endif

#include "ShadercastObsolete.cginc"
#include "UnityShaderUtilities.cginc"

#endif
