// Fog. Part of UnityCG.cginc. A "clearness" runs from 0 in thick fog to 1 in none.
#ifndef SHADERCAST_FOG_INCLUDED
#define SHADERCAST_FOG_INCLUDED

#if defined(FOG_LINEAR)
#define SHADERCAST_CLEARNESS(depth) ((depth) * unity_FogParams.z + unity_FogParams.w)
#elif defined(FOG_EXP)
#define SHADERCAST_CLEARNESS(depth) exp2(-unity_FogParams.y * (depth))
#elif defined(FOG_EXP2)
#define SHADERCAST_CLEARNESS(depth) exp2(-(unity_FogParams.x * (depth)) * (unity_FogParams.x * (depth)))
#else
#define SHADERCAST_CLEARNESS(depth) 0.0
#endif

#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = SHADERCAST_CLEARNESS(depth)
#define UNITY_CALC_FOG_FACTOR(clip_z) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(clip_z))
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#define UNITY_FOG_LERP_COLOR(color, fog_color, clearness) \
    color.rgb = lerp((fog_color).rgb, (color).rgb, saturate(clearness))

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
// Below target 3.0 a vertex passes on its clearness; from there on, its clip z.
#if SHADER_TARGET < 30
#define SHADERCAST_FOG_AT_VERTEX(clip_z) SHADERCAST_CLEARNESS(UNITY_Z_0_FAR_FROM_CLIPSPACE(clip_z))
#define SHADERCAST_FOG_AT_PIXEL(passed) (passed)
#else
#define SHADERCAST_FOG_AT_VERTEX(clip_z) (clip_z)
#define SHADERCAST_FOG_AT_PIXEL(passed) SHADERCAST_CLEARNESS(UNITY_Z_0_FAR_FROM_CLIPSPACE(passed))
#endif
#define UNITY_FOG_COORDS(index) UNITY_FOG_COORDS_PACKED(index, float1)
#define SHADERCAST_PASS_FOG(into, clip_position) into = SHADERCAST_FOG_AT_VERTEX((clip_position).z);
#define SHADERCAST_TAKE_FOG(from) float _unity_fogCoord = from;
#define UNITY_APPLY_FOG_COLOR(passed, color, fog_color) \
    UNITY_FOG_LERP_COLOR(color, fog_color, SHADERCAST_FOG_AT_PIXEL((passed).x));
#else
#define UNITY_FOG_COORDS(index)
#define SHADERCAST_PASS_FOG(into, clip_position)
#define SHADERCAST_TAKE_FOG(from)
#define UNITY_APPLY_FOG_COLOR(passed, color, fog_color)
#endif

#define UNITY_TRANSFER_FOG(output, clip_position) SHADERCAST_PASS_FOG(output.fogCoord.x, clip_position)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(output, clip_position) SHADERCAST_PASS_FOG(output.tSpace1.y, clip_position)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(output, clip_position) SHADERCAST_PASS_FOG(output.worldPos.w, clip_position)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(output, clip_position) SHADERCAST_PASS_FOG(output.eyeVec.w, clip_position)
#define UNITY_EXTRACT_FOG(input) SHADERCAST_TAKE_FOG(input.fogCoord)
#define UNITY_EXTRACT_FOG_FROM_TSPACE(input) SHADERCAST_TAKE_FOG(input.tSpace1.y)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(input) SHADERCAST_TAKE_FOG(input.worldPos.w)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(input) SHADERCAST_TAKE_FOG(input.eyeVec.w)

// Light that is added must fade to nothing, or each light would add the fog again.
#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(passed, color) UNITY_APPLY_FOG_COLOR(passed, color, float4(0, 0, 0, 0))
#else
#define UNITY_APPLY_FOG(passed, color) UNITY_APPLY_FOG_COLOR(passed, color, unity_FogColor)
#endif

#endif
