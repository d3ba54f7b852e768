// The values that every pipeline supplies, under Unity's names. Whatever the renderer does not set is zero.
// Every texture T also has T_ST (tiling, offset), T_TexelSize (1/w, 1/h, w, h) and T_HDR (1, 1, 0, 0).
#ifndef SHADERCAST_VARIABLES_INCLUDED
#define SHADERCAST_VARIABLES_INCLUDED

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

// Ambient light. The harmonics are always linear, and zero in ForwardAdd.
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, unity_IndirectSpecColor;
float4 glstate_lightmodel_ambient; // half of the flat ambient colour

// Reflections: mip 6p(1.7 - 0.7p) of the cube is blurred for perceptual roughness p. Both probes are the sky.
TextureCube unity_SpecCube0;
SamplerState samplerunity_SpecCube0;
TextureCube unity_SpecCube1;
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
float4 unity_SpecCube0_BoxMin, unity_SpecCube1_BoxMin; // The first's w is its share of a blend

// What a plain scene lacks: fog, baked light and a second eye.
float4 unity_FogColor, unity_FogParams;
Texture2D unity_Lightmap;
SamplerState samplerunity_Lightmap;
Texture2D unity_LightmapInd;
Texture2D unity_ShadowMask;
SamplerState samplerunity_ShadowMask;
Texture2D unity_DynamicLightmap;
SamplerState samplerunity_DynamicLightmap;
Texture2D unity_DynamicDirectionality;
Texture2D unity_DynamicNormal;
Texture3D unity_ProbeVolumeSH;
SamplerState samplerunity_ProbeVolumeSH;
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

#endif
