// Unity's screen-space shadows: how much of a directional light reaches what the depth texture holds at each pixel.
// The passes are those of MaskPass.
Shader "Hidden/Shadercast/ShadowMask" {
    CGINCLUDE
    #include "UnityCG.cginc"
    #include "UnityShadowLibrary.cginc"

    sampler2D _CameraDepthTexture;
    UNITY_DECLARE_SHADOWMAP(_DirectionalShadowMap);
    SamplerComparisonState shadercast_linear_clamp_compare_7x7;

    // False where there is only sky.
    bool find_surface(float2 uv, out float4 world) {
        float depth = tex2D(_CameraDepthTexture, uv).r;
        float4 view = mul(unity_CameraInvProjection, float4(uv * 2 - 1, 1 - 2 * depth, 1));
        world = mul(unity_CameraToWorld, float4(view.xy, -view.z, view.w) / view.w);
        return depth != 0;
    }

    float4 fitted(v2f_img input) : SV_Target {
        float4 world;
        if (!find_surface(input.uv, world)) return 1;
        return ShadercastSoftShadow(_DirectionalShadowMap, mul(unity_WorldToShadow[0], world).xyz);
    }

    // In the first cascade whose sphere holds the surface.
    float cascades(float2 uv, SamplerComparisonState compare) {
        float4 world;
        if (!find_surface(uv, world)) return 1;
        float fade = UnityComputeShadowFade(UnityComputeShadowFadeDistance(world.xyz, mul(unity_WorldToCamera, world).z));
        float3 at = 0;
        for (int i = 3; i >= 0; i--) {
            float3 offset = world.xyz - unity_ShadowSplitSpheres[i].xyz;
            at = dot(offset, offset) < unity_ShadowSplitSqRadii[i] ? mul(unity_WorldToShadow[i], world).xyz : at;
        }
        if (at.z <= 0 || fade == 1) return 1;
        float lit = _DirectionalShadowMap.SampleCmpLevelZero(compare, at.xy, at.z);
        return lerp(lerp(_LightShadowData.x, 1, lit), 1, fade);
    }

    float4 hard(v2f_img input) : SV_Target { return cascades(input.uv, sampler_DirectionalShadowMap); }
    float4 soft(v2f_img input) : SV_Target { return cascades(input.uv, shadercast_linear_clamp_compare_7x7); }
    ENDCG
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment fitted
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment hard
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment soft
            ENDCG
        }
    }
}
