// Positions on the screen, and depth. Part of UnityCG.cginc.
#ifndef SHADERCAST_SCREEN_INCLUDED
#define SHADERCAST_SCREEN_INCLUDED

// After division by w, xy runs from 0 to 1 across the picture, from its bottom left. z and w are the clip position's.
float4 ShadercastScreenPosition(float4 clip_position, float y_sign) {
    float2 centred = clip_position.xy * float2(0.5, 0.5 * y_sign);
    return float4(centred + clip_position.w * 0.5, clip_position.zw);
}

float4 ComputeScreenPos(float4 clip_position) { return ShadercastScreenPosition(clip_position, _ProjectionParams.x); }
float4 ComputeNonStereoScreenPos(float4 clip_position) { return ComputeScreenPos(clip_position); }
float4 ComputeGrabScreenPos(float4 clip_position) { return ShadercastScreenPosition(clip_position, -1); }

float4 UnityPixelSnap(float4 clip_position) {
    float2 half_size = _ScreenParams.xy / 2;
    float2 pixel = round(clip_position.xy / clip_position.w * half_size);
    return float4(pixel / half_size * clip_position.w, clip_position.zw);
}

#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define UnityStereoScreenSpaceUVAdjust(uv, tiling_and_offset) uv
#define UnityStereoClamp(uv, tiling_and_offset) uv

// From the depth buffer's value to a share of the far plane's distance, and to world units.
float Linear01Depth(float stored) { return 1.0 / (_ZBufferParams.x * stored + _ZBufferParams.y); }
float LinearEyeDepth(float stored) { return 1.0 / (_ZBufferParams.z * stored + _ZBufferParams.w); }

#define DECODE_EYEDEPTH(stored) LinearEyeDepth(stored)
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) max((1.0 - (depth) / _ProjectionParams.y) * _ProjectionParams.z, 0)

// The hardware writes depth.
#define UNITY_TRANSFER_DEPTH(output)
#define UNITY_OUTPUT_DEPTH(input) return 0

#endif
