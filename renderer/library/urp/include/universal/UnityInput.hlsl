// The values that Unity supplies to URP beyond those of every pipeline. Whatever the renderer does not set is zero.
#ifndef UNIVERSAL_SHADER_VARIABLES_INCLUDED
#define UNIVERSAL_SHADER_VARIABLES_INCLUDED

#include "core/Common.hlsl"
#include "ShadercastVariables.cginc"

float4 _TimeParameters; // t, sin t, cos t
float4 _ScreenSize;     // width, height, 1 / width, 1 / height
float4 _ScaleBiasRt;    // A pixel's row, as a share y of the height, is at 1 - (x * y + this y) from the bottom.
float4 _ScaleBias, _RTHandleScale;
float4x4 unity_MatrixInvP, unity_MatrixInvVP;

// The object
float4 unity_LightData;       // y counts its additional lights, and z is how much of the main light reaches it.
float4 unity_LightIndices[2]; // Where those are in the _AdditionalLights arrays.
float4 unity_RendererBounds_Min, unity_RendererBounds_Max;
float4 unity_MotionVectorsParams;
static const float4 unity_SpriteColor = 1, unity_SpriteProps = float4(1, 1, -1, 0);

SamplerState samplerunity_SpecCube1;

#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define _InvCameraViewProj unity_MatrixInvVP

// A frame knows nothing of the one before, so nothing has moved.
#define UNITY_PREV_MATRIX_M unity_ObjectToWorld
#define UNITY_PREV_MATRIX_I_M unity_WorldToObject
#define _LastTimeParameters _TimeParameters
float4x4 _PrevViewProjMatrix, _NonJitteredViewProjMatrix, _ViewProjMatrix;
float4x4 _ViewMatrix, _ProjMatrix, _InvViewMatrix, _InvProjMatrix, _InvViewProjMatrix;
float4 _FrustumPlanes[6];

float4x4 OptimizeProjectionMatrix(float4x4 projection) { return projection; }

#endif
