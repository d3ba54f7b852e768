// Fog, of which a plain scene has none. Part of UnityCG.cginc.
#ifndef SHADERCAST_FOG_INCLUDED
#define SHADERCAST_FOG_INCLUDED

#define UNITY_FOG_COORDS(index)
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, clip_position)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(output, clip_position)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(output, clip_position)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(output, clip_position)
#define UNITY_EXTRACT_FOG(input)
#define UNITY_EXTRACT_FOG_FROM_TSPACE(input)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(input)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(input)
#define UNITY_APPLY_FOG(depth, color)
#define UNITY_APPLY_FOG_COLOR(depth, color, fog_color)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = 0.0
#define UNITY_CALC_FOG_FACTOR(depth) float unityFogFactor = 0.0
#define UNITY_FOG_LERP_COLOR(color, fog_color, clearness) \
    color.rgb = lerp((fog_color).rgb, (color).rgb, saturate(clearness))

#endif
