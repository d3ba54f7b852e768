// Wind and bending for grass and trees. With no terrain to set them, the wind is still and a tree has its own size.
#ifndef TERRAIN_ENGINE_INCLUDED
#define TERRAIN_ENGINE_INCLUDED

#include "UnityCG.cginc"

fixed4 _WavingTint, _TreeInstanceColor;
float4 _WaveAndDistance, _CameraPosition, _Wind, _TreeInstanceScale, _SquashPlaneNormal;
float3 _CameraRight, _CameraUp;
float4x4 _TerrainEngineBendTree;
float _SquashAmount;

struct appdata_tree {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    fixed4 color : COLOR;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tree_billboard {
    float4 vertex : POSITION;
    fixed4 color : COLOR;
    float4 texcoord : TEXCOORD0;
    float2 texcoord1 : TEXCOORD1;
};

// Waves of period one between 0 and 1.
float4 TriangleWave(float4 x) { return abs(2 * frac(x + 0.5) - 1); }
float4 SmoothCurve(float4 x) { return x * x * (3 - 2 * x); }
float4 SmoothTriangleWave(float4 x) { return SmoothCurve(TriangleWave(x)); }

// Of an angle in turns less half a turn.
void FastSinCos(float4 turns, out float4 sine, out float4 cosine) {
    sincos(UNITY_TWO_PI * turns - UNITY_PI, sine, cosine);
}

float4 Squash(float4 position) { return position; }
float4 AnimateVertex(float4 position, float3 normal, float4 weights) { return position; }
void TerrainAnimateTree(inout float4 position, float weight) {}
void TerrainBillboardTree(inout float4 position, float2 offset, float height) {}
void TerrainBillboardGrass(inout float4 position, float2 offset) { position.xy += offset; }
fixed4 TerrainWaveGrass(inout float4 position, float amount, fixed4 color) { return fixed4(color.rgb, 1); }
void WavingGrassVert(inout appdata_full v) { v.color = TerrainWaveGrass(v.vertex, 0, v.color); }
void WavingGrassBillboardVert(inout appdata_full v) { WavingGrassVert(v); }

#endif
