// The four steps of bloom, in the order of BloomPass.
Shader "Hidden/Shadercast/Bloom" {
    CGINCLUDE
    #include "UnityCG.cginc"

    sampler2D _MainTex;
    float4 _MainTex_TexelSize;
    sampler2D _ShadercastBloom; // The glow so far, from the level below.
    float4 _ShadercastBloom_TexelSize;
    float3 _Settings; // Threshold, radius, intensity.

    static const float2 CORNERS[4] = {float2(-1, -1), float2(1, -1), float2(-1, 1), float2(1, 1)};

    float3 average_around(sampler2D image, float2 uv, float2 reach) {
        float3 sum = 0;
        for (int i = 0; i < 4; i++) sum += tex2D(image, uv + reach * CORNERS[i]).rgb;
        return sum / 4;
    }

    // Keeps the hue. The cap stops a lone pinpoint highlight from flashing over the picture.
    float3 over_threshold(float3 colour) {
        float brightest = max(colour.r, max(colour.g, colour.b));
        return max(colour, 0) * (clamp(brightest - _Settings.x, 0, 32) / max(brightest, 1e-4));
    }

    float4 extract(v2f_img input) : SV_Target {
        float2 reach = float2(ddx(input.uv.x), ddy(input.uv.y)) / 4;
        float3 sum = 0;
        for (int i = 0; i < 4; i++) sum += over_threshold(tex2D(_MainTex, input.uv + reach * CORNERS[i]).rgb);
        return float4(sum / 4, 1);
    }

    float4 shrink(v2f_img input) : SV_Target {
        return float4(average_around(_MainTex, input.uv, 0.75 * _MainTex_TexelSize.xy), 1);
    }

    float4 grow(v2f_img input) : SV_Target {
        float3 wide = average_around(_ShadercastBloom, input.uv, 0.5 * _ShadercastBloom_TexelSize.xy);
        return float4(lerp(tex2D(_MainTex, input.uv).rgb, wide, _Settings.y), 1);
    }

    float4 add(v2f_img input) : SV_Target {
        float4 colour = tex2D(_MainTex, input.uv);
        colour.rgb += _Settings.z * tex2D(_ShadercastBloom, input.uv).rgb;
        return colour;
    }
    ENDCG
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment extract
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment shrink
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment grow
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment add
            ENDCG
        }
    }
}
