// The skyboxes that show a picture: a cube, a panorama, or six sides.
Shader "@NAME@" {
    Properties {
        _Tint ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
        _Rotation ("Rotation", Range(0, 360)) = 0
        @CUBE@[NoScaleOffset] _Tex ("Cubemap", Cube) = "grey" {}
        @PANORAMA@[NoScaleOffset] _MainTex ("Panorama", 2D) = "grey" {}
        @PANORAMA@[Enum(360 Degrees, 0, 180 Degrees, 1)] _ImageType ("Field", Float) = 0
        @PANORAMA@[Enum(Off, 0, On, 1)] _MirrorOnBack ("Mirror a half panorama", Float) = 0
        @PANORAMA@[Enum(None, 0, Side by Side, 1, Over Under, 2)] _Layout ("Stereo layout", Float) = 0
        @SIDES@[NoScaleOffset] _FrontTex ("Front (+Z)", 2D) = "grey" {}
        @SIDES@[NoScaleOffset] _BackTex ("Back (-Z)", 2D) = "grey" {}
        @SIDES@[NoScaleOffset] _LeftTex ("Left (+X)", 2D) = "grey" {}
        @SIDES@[NoScaleOffset] _RightTex ("Right (-X)", 2D) = "grey" {}
        @SIDES@[NoScaleOffset] _UpTex ("Up (+Y)", 2D) = "grey" {}
        @SIDES@[NoScaleOffset] _DownTex ("Down (-Y)", 2D) = "grey" {}
    }
    SubShader {
        Tags { "RenderType" = "Background" "Queue" = "Background" "PreviewType" = "Skybox" }
        Pass {
            Cull Off
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "ShadercastSkybox.cginc"

            samplerCUBE _Tex;
            sampler2D _MainTex, _FrontTex, _BackTex, _LeftTex, _RightTex, _UpTex, _DownTex;
            float4 _MainTex_TexelSize, _FrontTex_TexelSize, _BackTex_TexelSize, _LeftTex_TexelSize;
            float4 _RightTex_TexelSize, _UpTex_TexelSize, _DownTex_TexelSize;
            float _ImageType, _MirrorOnBack, _Layout;

            // The top level only: the mip level would leap where the panorama's ends meet.
            float3 panorama(float3 direction) {
                float2 uv = float2(0.5 - atan2(direction.z, direction.x) * UNITY_INV_TWO_PI,
                                   0.5 + asin(normalize(direction).y) * UNITY_INV_PI);
                if (_ImageType != 0) {
                    uv.x *= 2;
                    if (uv.x > 1 && _MirrorOnBack == 0) {
                        return 0;
                    }
                    uv.x = frac(uv.x);
                }
                uv = _Layout == 1 ? uv * float2(0.5, 1) : _Layout == 2 ? float2(uv.x, 0.5 + 0.5 * uv.y) : uv;
                uv.y = clamp(uv.y, _MainTex_TexelSize.y / 2, 1 - _MainTex_TexelSize.y / 2);
                return tex2Dlod(_MainTex, float4(uv, 0, 0)).rgb;
            }

            // Kept half a texel inside, so that a repeating texture shows no seam.
            float3 side(sampler2D picture, float2 texel, float2 across) {
                return tex2Dlod(picture, float4(clamp(0.5 + 0.5 * across, texel / 2, 1 - texel / 2), 0, 0)).rgb;
            }
            #define SIDE(picture, u, v) side(picture, picture##_TexelSize.xy, float2(u, v))

            float3 six_sides(float3 direction) {
                float3 extent = abs(direction), d = direction / max(extent.x, max(extent.y, extent.z));
                if (extent.y > max(extent.x, extent.z)) {
                    return d.y > 0 ? SIDE(_UpTex, d.x, -d.z) : SIDE(_DownTex, d.x, d.z);
                }
                if (extent.x > extent.z) {
                    return d.x > 0 ? SIDE(_LeftTex, -d.z, d.y) : SIDE(_RightTex, d.z, d.y);
                }
                return d.z > 0 ? SIDE(_FrontTex, d.x, d.y) : SIDE(_BackTex, -d.x, d.y);
            }

            float3 sky_color(float3 direction) {
                @CUBE@return texCUBE(_Tex, direction).rgb;
                @PANORAMA@return panorama(direction);
                @SIDES@return six_sides(direction);
            }
            ENDCG
        }
    }
}
