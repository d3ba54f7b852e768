// Unity's screen-space shadows: how much of a directional light reaches what the depth texture holds at each pixel.
Shader "Hidden/Shadercast/ShadowMask" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            #include "UnityShadowLibrary.cginc"

            sampler2D _CameraDepthTexture;
            UNITY_DECLARE_SHADOWMAP(_DirectionalShadowMap);

            float4 frag(v2f_img input) : SV_Target {
                float depth = tex2D(_CameraDepthTexture, input.uv).r;
                if (depth == 0) return 1;
                float4 view = mul(unity_CameraInvProjection, float4(input.uv * 2 - 1, 1 - 2 * depth, 1));
                float4 world = mul(unity_CameraToWorld, float4(view.xy, -view.z, view.w) / view.w);
                return ShadercastSoftShadow(_DirectionalShadowMap, mul(unity_WorldToShadow[0], world).xyz);
            }
            ENDCG
        }
    }
}
