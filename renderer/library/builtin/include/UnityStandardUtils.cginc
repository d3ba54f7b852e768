// Pieces of a physically based material: sharing light between diffuse and specular, normals, ambient light.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
// Already here, unless a project has put its own copy in place of UnityCG.cginc.
#include "ShadercastPacking.cginc"
#include "ShadercastVertexLight.cginc"

// What is reflected at the surface cannot also be scattered beneath it.

half SpecularStrength(half3 specular) { return max(specular.r, max(specular.g, specular.b)); }

half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specular, out half unreflected) {
    unreflected = 1 - SpecularStrength(specular);
#if !UNITY_CONSERVE_ENERGY
    return albedo;
#elif UNITY_CONSERVE_ENERGY_MONOCHROME
    return albedo * unreflected;
#else
    return albedo * (1 - specular);
#endif
}

half OneMinusReflectivityFromMetallic(half metallic) { return (1 - metallic) * unity_ColorSpaceDielectricSpec.a; }

half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specular, out half unreflected) {
    unreflected = OneMinusReflectivityFromMetallic(metallic);
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    return albedo * unreflected;
}

// Glass lets through only what it does not reflect.
half3 PreMultiplyAlpha(half3 diffuse, half alpha, half unreflected, out half blend_alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
    blend_alpha = 1 - unreflected * (1 - alpha);
    return diffuse * alpha;
#else
    blend_alpha = alpha;
    return diffuse;
#endif
}

half LerpOneTo(half value, half amount) { return lerp(1, value, amount); }
half3 LerpWhiteTo(half3 color, half amount) { return lerp(1, color, amount); }

// Normals

half2 ParallaxOffset1Step(half height, half amount, half3 to_eye) { return ParallaxOffset(height, amount, to_eye); }
half3 UnpackScaleNormal(half4 texel, half scale) { return UnpackNormalWithScale(texel, scale); }
half3 UnpackScaleNormalRGorAG(half4 texel, half scale) { return UnpackNormalWithScale(texel, scale); }
half3 UnpackScaleNormalDXT5nm(half4 texel, half scale) { return ShadercastNormalFromXY(texel.ag, scale); }
half3 BlendNormals(half3 base, half3 detail) { return normalize(half3(base.xy + detail.xy, base.z * detail.z)); }

half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half handedness) {
    return half3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// Ambient light in two steps. `ambient` is first the vertex lights, and then what the first step gave.

#if UNITY_SAMPLE_FULL_SH_PER_PIXEL
half3 ShadeSHPerVertex(half3 normal, half3 ambient) { return ambient; }

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 position) {
    half3 harmonics = SHEvalLinearL0L1(half4(normal, 1)) + SHEvalLinearL2(half4(normal, 1));
    return ShadercastToProjectSpace(ambient + max(0, harmonics));
}

#elif SHADER_TARGET < 30
half3 ShadeSHPerVertex(half3 normal, half3 ambient) { return ambient + max(0, ShadeSH9(half4(normal, 1))); }
half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 position) { return ambient; }

#else
half3 ShadeSHPerVertex(half3 normal, half3 ambient) {
    return (IsGammaSpace() ? GammaToLinearSpace(ambient) : ambient) + SHEvalLinearL2(half4(normal, 1));
}

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 position) {
    return ShadercastToProjectSpace(max(0, ambient + SHEvalLinearL0L1(half4(normal, 1))));
}
#endif

// Where a reflected ray leaves a probe's box, as seen from the probe. A centre with w = 0 has no box.
float3 BoxProjectedCubemapDirection(float3 ray, float3 position, float4 centre, float4 box_min, float4 box_max) {
    if (centre.w <= 0) {
        return ray;
    }
    float3 unit = normalize(ray);
    float3 to_walls = ((unit > 0 ? box_max.xyz : box_min.xyz) - position) / unit;
    return position - centre.xyz + unit * min(to_walls.x, min(to_walls.y, to_walls.z));
}

#endif
