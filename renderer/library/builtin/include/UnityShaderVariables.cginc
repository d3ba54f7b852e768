// The values that the renderer supplies, under Unity's names. Whatever it does not set is zero.
// Every texture T also has T_ST (tiling, offset), T_TexelSize (1/w, 1/h, w, h) and T_HDR (1, 1, 0, 0).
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

// Time
float4 _Time;              // t / 20, t, 2t, 3t
float4 _SinTime, _CosTime; // of t / 8, t / 4, t / 2, t
float4 unity_DeltaTime;    // dt, 1 / dt, dt, 1 / dt

// The camera. While a shadow map is drawn, the unity_Matrix* and glstate_matrix_projection are the light's.
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams; // -1, near, far, 1 / far
float4 _ScreenParams;     // width, height, 1 + 1 / width, 1 + 1 / height
float4 _ZBufferParams;    // far / near - 1, 1, x / far, y / far
float4 unity_OrthoParams; // half width, half height, 0, 1 if orthographic
float4 unity_CameraWorldClipPlanes[6]; // left, right, bottom, top, near, far; normals point inwards
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_CameraProjection, unity_CameraInvProjection; // in OpenGL's convention, as Unity gives them
float4x4 unity_WorldToCamera, unity_CameraToWorld;          // +z is forward

// The object
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4x4 unity_MatrixMVP, unity_MatrixMV, unity_MatrixTMV, unity_MatrixITMV;
float4 unity_WorldTransformParams; // w is -1 where the transform mirrors, else 1
float4 unity_LODFade, unity_RenderingLayer;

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

// Ambient light. The harmonics are always linear, and zero in ForwardAdd.
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, unity_IndirectSpecColor;
float4 glstate_lightmodel_ambient; // half of the flat ambient colour

// Reflections: mip 6p(1.7 - 0.7p) of the cube is blurred for perceptual roughness p. Both probes are the sky.
UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
UNITY_DECLARE_TEXCUBE_NOSAMPLER(unity_SpecCube1);
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
float4 unity_SpecCube0_BoxMin, unity_SpecCube1_BoxMin; // w is 1: the first probe has all the weight

// Shadows
float4x4 unity_WorldToShadow[4]; // [0]: after division by w, xy is the map's uv and z its stored depth
float4 _LightShadowData;         // x is 1 - strength; zw, the fade with distance, stay zero
// While a shadow map is drawn: x is added to clip z (so is negative), y is 1 to clamp at the near plane (directional
// lights) and z is how far to push vertices in along their normals, in world units. Zero for the camera's depth.
float4 unity_LightShadowBias;
float4 unity_ShadowFadeCenterAndType, unity_ShadowColor, _LightSplitsNear, _LightSplitsFar;
float4 unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii;

// What a plain scene lacks: fog, baked light and a second eye.
float4 unity_FogColor, unity_FogParams;
UNITY_DECLARE_TEX2D(unity_Lightmap);
UNITY_DECLARE_TEX2D_NOSAMPLER(unity_LightmapInd);
UNITY_DECLARE_TEX2D(unity_ShadowMask);
UNITY_DECLARE_TEX2D(unity_DynamicLightmap);
UNITY_DECLARE_TEX2D_NOSAMPLER(unity_DynamicDirectionality);
UNITY_DECLARE_TEX2D_NOSAMPLER(unity_DynamicNormal);
UNITY_DECLARE_TEX3D(unity_ProbeVolumeSH);
float4 unity_LightmapST, unity_DynamicLightmapST, unity_OcclusionMaskSelector, unity_ProbesOcclusion;
float4 unity_ProbeVolumeParams;
float4x4 unity_ProbeVolumeWorldToObject;
float3 unity_ProbeVolumeSizeInv, unity_ProbeVolumeMin;
float3 unity_LightColor0, unity_LightColor1, unity_LightColor2, unity_LightColor3;
float4 unity_StereoScaleOffset;
int unity_StereoEyeIndex;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#endif
#if defined(USING_DIRECTIONAL_LIGHT) || defined(POINT) || defined(POINT_COOKIE) || defined(POINT_NOATT) || defined(SPOT)
#define USING_LIGHT_MULTI_COMPILE
#endif

#include "ShadercastObsolete.cginc"
#include "UnityShaderUtilities.cginc"

#endif
