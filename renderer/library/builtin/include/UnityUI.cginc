// Helpers for user-interface shaders.
#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

#include "UnityCG.cginc"

// 1 inside the rectangle (left, bottom, right, top), else 0.
float UnityGet2DClipping(float2 position, float4 rectangle) {
    return all(position >= rectangle.xy && position <= rectangle.zw);
}

fixed4 UnityGetUIDiffuseColor(float2 position, sampler2D color_map, sampler2D alpha_map, fixed4 added) {
    return fixed4(tex2D(color_map, position).rgb + added.rgb, tex2D(alpha_map, position).r + added.a);
}

half3 UIGammaToLinear(half3 color) {
    return half3(GammaToLinearSpaceExact(color.r), GammaToLinearSpaceExact(color.g), GammaToLinearSpaceExact(color.b));
}

#endif
