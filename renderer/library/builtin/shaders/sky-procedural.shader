// A sky of scattered sunlight, after Sean O'Neil's "Accurate Atmospheric Scattering". The planet's radius is one.
Shader "@NAME@" {
    Properties {
        [Enum(None, 0, Simple, 1, High Quality, 2)] _SunDisk ("Sun", Float) = 2
        _SunSize ("Sun size", Range(0, 1)) = 0.04
        _SunSizeConvergence ("Sun sharpness", Range(1, 10)) = 5
        _AtmosphereThickness ("Atmosphere", Range(0, 5)) = 1
        _SkyTint ("Sky tint", Color) = (0.5, 0.5, 0.5, 1)
        _GroundColor ("Ground", Color) = (0.369, 0.349, 0.341, 1)
        _Exposure ("Exposure", Range(0, 8)) = 1.3
    }
    CGINCLUDE
    #include "UnityCG.cginc"

    #define AIR_HEIGHT 0.025
    #define EYE_HEIGHT 0.0001
    #define MEAN_DENSITY_HEIGHT 0.25 // as a share of AIR_HEIGHT
    #define MIE 0.001
    #define SUN_BRIGHTNESS 20
    #define NEAR_SUN 0.8 // the cosine within which the vertices are too far apart for its glare

    float4 _LightColor0;
    float3 _SkyTint, _GroundColor;
    float _SunDisk, _SunSize, _SunSizeConvergence, _AtmosphereThickness, _Exposure;

    // How strongly air scatters each channel. The tint shifts the channels' wavelengths, in micrometres.
    float3 rayleigh() {
        float3 tint = IsGammaSpace() ? _SkyTint : pow(_SkyTint, 1 / 2.2);
        float3 wavelength = float3(0.65, 0.57, 0.475) + 0.15 * (1 - 2 * tint);
        return 0.0025 * pow(_AtmosphereThickness, 2.5) / pow(wavelength, 4);
    }

    float3 surviving(float air) { return exp(-clamp(air, 0, 50) * UNITY_FOUR_PI * (rayleigh() + MIE)); }
    float density(float height) { return exp(-height / (AIR_HEIGHT * MEAN_DENSITY_HEIGHT)); }

    // The air between the ground and space, at this cosine from the zenith.
    float air_towards(float cosine) {
        float x = 1 - cosine;
        return MEAN_DENSITY_HEIGHT * exp(-0.00287 + x * (0.459 + x * (3.83 + x * (-6.8 + x * 5.25))));
    }

    // Sunlight that reaches the eye by way of the air along a rising ray, from two samples.
    float3 light_from_above(float3 ray, float3 sun) {
        float stride = (sqrt(AIR_HEIGHT * (2 + AIR_HEIGHT) + ray.y * ray.y) - ray.y) / 2;
        float whole_path = density(EYE_HEIGHT) * air_towards(ray.y);
        float3 total = 0;
        for (int index = 0; index < 2; index++) {
            float3 at = float3(0, 1 + EYE_HEIGHT, 0) + ray * (stride * (index + 0.5));
            float radius = length(at), thickness = density(radius - 1);
            float beyond = air_towards(dot(sun, at) / radius) - air_towards(dot(ray, at) / radius);
            total += thickness * surviving(whole_path + thickness * beyond);
        }
        return total * stride / AIR_HEIGHT;
    }

    // The ground, lit through the air, and the haze before it.
    float3 ground(float3 ray, float3 sun) {
        float stride = EYE_HEIGHT / max(0.001, -ray.y) / 2;
        float thickness = density(length(float3(0, 1 + EYE_HEIGHT, 0) + ray * (2.5 * stride)) - 1);
        float towards_eye = air_towards(-ray.y);
        float3 light =
            surviving(thickness * (air_towards(sun.y) + towards_eye) - exp(-EYE_HEIGHT) * towards_eye);
        float3 albedo = IsGammaSpace() ? _GroundColor * _GroundColor : _GroundColor;
        float3 haze = light * thickness * stride / AIR_HEIGHT * SUN_BRIGHTNESS * (rayleigh() + MIE);
        return haze + albedo * saturate(light);
    }

    // How bright the sun's disc and its glare are, at this cosine from its centre.
    float glare(float cosine) {
        if (_SunDisk == 1) {
            float spot = 1 - smoothstep(0, _SunSize, sqrt(max(2 - 2 * cosine, 0)));
            return 27 * spot * spot;
        }
        // Henyey and Greenstein's phase function, widened by the sun's size.
        const float g = 0.99;
        cosine = pow(saturate(cosine), _SunSizeConvergence);
        float spread = max(pow(1 + g * g - 2 * g * cosine, 10 * pow(_SunSize, 0.65)), 1e-4);
        return 15 * 1.5 * (1 - g * g) / (2 + g * g) * (1 + cosine * cosine) / spread;
    }

    float3 sunlight(float3 scattered) {
        float3 hue = _LightColor0.rgb / clamp(length(_LightColor0.rgb), 0.25, 1);
        return _SunDisk == 0 ? 0 : saturate(scattered * MIE * SUN_BRIGHTNESS * (_SunDisk == 1 ? 8000 : 1)) * hue;
    }

    // As in Unity, the air is worked out at the vertices.
    struct Varyings {
        float4 position : SV_POSITION;
        float3 color : TEXCOORD0; // with the glare, up to what it is at NEAR_SUN
        float3 direction : TEXCOORD1;
        float3 sunlight : TEXCOORD2;
    };

    Varyings vert(float4 vertex : POSITION) {
        float3 ray = normalize(mul((float3x3)unity_ObjectToWorld, vertex.xyz)), sun = _WorldSpaceLightPos0.xyz;
        Varyings output = {UnityObjectToClipPos(vertex), float3(0, 0, 0), ray, float3(0, 0, 0)};
        if (ray.y < -0.01) {
            output.color = _Exposure * ground(ray, sun);
        } else {
            float3 scattered = light_from_above(float3(ray.x, max(ray.y, 0), ray.z), sun);
            float cosine = dot(ray, sun);
            output.sunlight = sunlight(scattered);
            output.color = _Exposure * scattered * rayleigh() * SUN_BRIGHTNESS * 0.75 * (1 + cosine * cosine) +
                           output.sunlight * glare(min(cosine, NEAR_SUN));
        }
        return output;
    }

    float4 frag(Varyings input) : SV_Target { return float4(IsGammaSpace() ? sqrt(input.color) : input.color, 1); }

    Varyings vert_near_sun(float4 vertex : POSITION, out float2 within : SV_ClipDistance) {
        Varyings output = vert(vertex);
        within = float2(dot(output.direction, _WorldSpaceLightPos0.xyz) - 0.95 * NEAR_SUN, output.direction.y);
        return output;
    }

    float4 frag_near_sun(Varyings input) : SV_Target {
        float along = dot(input.direction, _WorldSpaceLightPos0.xyz);
        float cosine = max(along * rsqrt(dot(input.direction, input.direction)), NEAR_SUN);
        input.color += input.sunlight * (glare(cosine) - glare(NEAR_SUN));
        return frag(input);
    }
    ENDCG
    SubShader {
        Tags { "RenderType" = "Background" "Queue" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        // Drawn apart, so that the rest of the sky interpolates a third as many values.
        Pass {
            CGPROGRAM
            #pragma vertex vert_near_sun
            #pragma fragment frag_near_sun
            ENDCG
        }
    }
}
