// The published terms of reflectance models: Fresnel (F), distribution (D), masking (G) and visibility (V).
//
// nl, nv, nh and lv are cosines between the normal, light, view and half vectors; t and b are the tangent and bitangent.
#ifndef UNITY_BSDF_INCLUDED
#define UNITY_BSDF_INCLUDED

#include "core/Color.hlsl"

struct CBSDF {
    float3 diffR, specR, diffT, specT;
};

// Fresnel

#define SHADERCAST_SCHLICK(T) \
    T F_Schlick(T head_on, float grazing, float cosine) { return lerp(head_on, grazing, Pow4(1 - cosine) * (1 - cosine)); } \
    T F_Schlick(T head_on, float cosine) { return F_Schlick(head_on, 1, cosine); } \
    T F_Transm_Schlick(T head_on, float grazing, float cosine) { return 1 - F_Schlick(head_on, grazing, cosine); } \
    T F_Transm_Schlick(T head_on, float cosine) { return 1 - F_Schlick(head_on, cosine); }
SHADERCAST_SCHLICK(float)
SHADERCAST_SCHLICK(float3)

// The mean of the two polarisations.
float F_FresnelDielectric(float index, float cosine) {
    float inside = sqrt(Sq(index) + Sq(cosine) - 1), tilted = Sq(index) * cosine;
    float reflected = (Sq((cosine - inside) / (cosine + inside)) + Sq((tilted - inside) / (tilted + inside))) / 2;
    return 1 - saturate(1 - reflected); // Total reflection makes a NaN, which saturates to zero.
}

float3 F_FresnelConductor(float3 index, float3 extinction_squared, float cosine) {
    float sine_squared = 1 - Sq(cosine);
    float3 excess = Sq(index) - extinction_squared - sine_squared;
    float3 size = sqrt(Sq(excess) + 4 * Sq(index) * extinction_squared), mixed = cosine * sqrt(2 * (size + excess));
    float3 across = (size + Sq(cosine) - mixed) / (size + Sq(cosine) + mixed), base = size * Sq(cosine) + Sq(sine_squared);
    return across * base / (base + mixed * sine_squared);
}

float CosCriticalAngle(float ratio) { return SafeSqrt(1 - Sq(ratio)); }
TEMPLATE_2_FLT(IorToFresnel0, inside, outside, return Sq((inside - outside) / (inside + outside)))
float IorToFresnel0(float inside) { return IorToFresnel0(inside, 1.0); }
TEMPLATE_1_FLT(Fresnel0ToIor, head_on, return 2 / (1 - sqrt(head_on)) - 1)

// Fits for the reflectance of a surface under a coat whose index is 1.5.
TEMPLATE_1_FLT(ConvertF0ForAirInterfaceToF0ForClearCoat15, f, return saturate(((0.978946 - 0.283835 * f) * f + 0.326846) * f - 0.0256868))
TEMPLATE_1_FLT(ConvertF0ForAirInterfaceToF0ForClearCoat15Fast, f, return saturate((0.526868 * f + 0.529324) * f - 0.0482256))

float3 CoatRefract(float3 outward, float3 normal, float ratio) {
    float cosine = saturate(dot(outward, normal));
    return (outward - normal * cosine) * ratio + normal * sqrt(1 - Sq(ratio) * (1 - Sq(cosine)));
}

// GGX, with Heitz's height-correlated masking

float D_GGXNoPI(float nh, float roughness) { return SafeDiv(Sq(roughness), Sq(1 + nh * (nh * Sq(roughness) - nh))); }
float D_GGX(float nh, float roughness) { return D_GGXNoPI(nh, roughness) * INV_PI; }
float GetSmithJointGGXPartLambdaV(float nv, float roughness) { return sqrt(lerp(Sq(nv), 1, Sq(roughness))); }
float GetSmithJointGGXPartLambdaVApprox(float nv, float roughness) { return lerp(nv, 1, roughness); }
float G_MaskingSmithGGX(float nv, float roughness) { return 2 * abs(nv) / (abs(nv) + GetSmithJointGGXPartLambdaV(nv, roughness)); }
float Lambda_GGX(float roughness, float3 v) { return (length(float3(roughness * v.xy, v.z)) / abs(v.z) - 1) / 2; }

float V_SmithJointGGX(float nl, float nv, float roughness, float view_part) {
    return 0.5 / max(FLT_MIN, nl * view_part + nv * GetSmithJointGGXPartLambdaV(nl, roughness));
}

float V_SmithJointGGXApprox(float nl, float nv, float roughness, float view_part) {
    return 0.5 / (nl * view_part + nv * lerp(nl, 1, roughness));
}

float V_SmithJointGGX(float nl, float nv, float roughness) { return V_SmithJointGGX(nl, nv, roughness, GetSmithJointGGXPartLambdaV(nv, roughness)); }
float V_SmithJointGGXApprox(float nl, float nv, float roughness) { return V_SmithJointGGXApprox(nl, nv, roughness, lerp(nv, 1, roughness)); }

float DV_SmithJointGGX(float nh, float nl, float nv, float roughness, float view_part) {
    float masking = nl * view_part + nv * GetSmithJointGGXPartLambdaV(nl, roughness);
    return INV_TWO_PI * Sq(roughness) / max(FLT_MIN, masking * Sq(1 + nh * (nh * Sq(roughness) - nh)));
}

float DV_SmithJointGGX(float nh, float nl, float nv, float roughness) {
    return DV_SmithJointGGX(nh, nl, nv, roughness, GetSmithJointGGXPartLambdaV(nv, roughness));
}

// The same with one roughness along the tangent and another across it

float D_GGXAnisoNoPI(float th, float bh, float nh, float along, float across) {
    float area = along * across;
    return SafeDiv(area * Sq(area), Sq(Length2(float3(th * across, bh * along, nh * area))));
}

float D_GGXAniso(float th, float bh, float nh, float along, float across) { return D_GGXAnisoNoPI(th, bh, nh, along, across) * INV_PI; }

float GetSmithJointGGXAnisoPartLambdaV(float tv, float bv, float nv, float along, float across) {
    return length(float3(tv * along, bv * across, nv));
}

float V_SmithJointGGXAniso(float tv, float bv, float nv, float tl, float bl, float nl, float along, float across, float view_part) {
    return 0.5 / (nl * view_part + nv * GetSmithJointGGXAnisoPartLambdaV(tl, bl, nl, along, across));
}

float V_SmithJointGGXAniso(float tv, float bv, float nv, float tl, float bl, float nl, float along, float across) {
    return V_SmithJointGGXAniso(tv, bv, nv, tl, bl, nl, along, across, GetSmithJointGGXAnisoPartLambdaV(tv, bv, nv, along, across));
}

float DV_SmithJointGGXAniso(float th, float bh, float nh, float nv, float tl, float bl, float nl, float along, float across,
                            float view_part) {
    float masking = nl * view_part + nv * GetSmithJointGGXAnisoPartLambdaV(tl, bl, nl, along, across);
    return D_GGXAniso(th, bh, nh, along, across) / max(FLT_MIN, 2 * masking);
}

float DV_SmithJointGGXAniso(float th, float bh, float nh, float tv, float bv, float nv, float tl, float bl, float nl,
                            float along, float across) {
    return DV_SmithJointGGXAniso(th, bh, nh, nv, tl, bl, nl, along, across, GetSmithJointGGXAnisoPartLambdaV(tv, bv, nv, along, across));
}

float GetProjectedRoughness(float tv, float bv, float nv, float along, float across) {
    return length(float2(tv * along, bv * across)) * rsqrt(max(FLT_MIN, 1 - Sq(nv)));
}

float G_CookTorrance(float nh, float nv, float nl, float hv) { return min(2 * min(nv, nl) * nh / hv, 1); }

// Diffuse

float LambertNoPI() { return 1; }
float Lambert() { return INV_PI; }

// Burley's, scaled so that it adds no energy.
float DisneyDiffuseNoPI(float nv, float nl, float lv, float perceptual) {
    float grazing = 0.5 + perceptual * (1 + lv);
    return F_Schlick(1.0, grazing, nv) * F_Schlick(1.0, grazing, nl) / 1.03571;
}

float DisneyDiffuse(float nv, float nl, float lv, float perceptual) { return DisneyDiffuseNoPI(nv, nl, lv, perceptual) * INV_PI; }

// Earl Hammon's.
float3 DiffuseGGXNoPI(float3 albedo, float nv, float nl, float nh, float lv, float roughness) {
    float aligned = (1 + lv) / 2, if_rough = aligned * (0.9 - 0.4 * aligned) * (0.5 + nh) / nh;
    float if_smooth = 1.05 * F_Transm_Schlick(0.0, nv) * F_Transm_Schlick(0.0, nl);
    return lerp(if_smooth, if_rough, roughness) + 0.1159 * PI * roughness * albedo;
}

float3 DiffuseGGX(float3 albedo, float nv, float nl, float nh, float lv, float roughness) {
    return DiffuseGGXNoPI(albedo, nv, nl, nh, lv, roughness) * INV_PI;
}

// Cloth: Estevez and Kulla's sheen, and Ashikhmin's visibility

float FabricLambertNoPI(float roughness) { return 1 - roughness / 2; }
float FabricLambert(float roughness) { return FabricLambertNoPI(roughness) * INV_PI; }
float D_CharlieNoPI(float nh, float roughness) { return (1 + 0.5 / roughness) * PositivePow(1 - Sq(nh), 0.5 / roughness); }
float D_Charlie(float nh, float roughness) { return D_CharlieNoPI(nh, roughness) * INV_PI; }
float V_Ashikhmin(float nl, float nv) { return 0.25 / lerp(nl, 1, nv); }

float CharlieL(float x, float roughness) {
    float gloss = Sq(1 - saturate(roughness));
    float4 fit = lerp(float4(21.5473, 3.82987, 0.19823, -1.9776), float4(25.3245, 3.32435, 0.16801, -1.27393), gloss);
    return fit.x / (1 + fit.y * PositivePow(x, fit.z)) + fit.w * x + lerp(-4.32054, -4.85967, gloss);
}

float ShadercastSheenMasking(float cosine, float roughness) {
    float near_edge = CharlieL(min(cosine, 1 - cosine), roughness);
    return exp(cosine < 0.5 ? near_edge : 2 * CharlieL(0.5, roughness) - near_edge);
}

float V_Charlie(float nl, float nv, float roughness) {
    return 0.25 / (nl * nv * (1 + ShadercastSheenMasking(nl, roughness) + ShadercastSheenMasking(nv, roughness)));
}

// Hair: Kajiya and Kay's highlight

float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + shift * normal); }

float3 D_KajiyaKay(float3 tangent, float3 halfway, float power) {
    float cosine = dot(tangent, halfway);
    return pow(saturate(1 - Sq(cosine)), power / 2) * saturate(1 + cosine) * (power + 2) * INV_TWO_PI;
}

// Thin films, after Belcour and Barla

// The eye's response to one order of interference: a Gaussian for each of X, Y and Z, and a second for X.
float3 EvalSensitivity(float path_difference, float shift) {
    float phase = TWO_PI * path_difference;
    float4 centre = float4(1.681, 1.7953, 2.2084, 2.2399), spread = float4(4.3278, 9.3046, 6.6121, 4.5282) / 1000;
    float4 lobes = float4(5.4856, 4.4201, 5.2481, 0.9747) / 1.0685 * sqrt(TWO_PI * spread);
    lobes *= cos(centre * phase + shift) * exp(-spread * Sq(phase));
    return mul(XYZ_2_REC709_MAT, lobes.xyz + float3(lobes.w, 0, 0));
}

float3 EvalIridescence(float outer_index, float cosine, float thickness, float3 base, float index_over_base = 0) {
    float film_index = 2 - thickness, inner_squared = 1 - Sq(outer_index / film_index) * (1 - Sq(cosine));
    if (inner_squared < 0) return 1;
    if (index_over_base > 0) base = IorToFresnel0(index_over_base * Fresnel0ToIor(base + 1e-4), film_index.xxx);
    float inner = sqrt(inner_squared), top = F_Schlick(IorToFresnel0(film_index, outer_index), cosine);
    float3 bottom = F_Schlick(base, inner), round_trip = clamp(top * bottom, 1e-5, 0.9999);
    float3 from_below = Sq(1 - top) * bottom / (1 - round_trip);
    float path = 3 * thickness * inner;
    float3 fringes = sqrt(round_trip) * EvalSensitivity(path, PI) + round_trip * EvalSensitivity(2 * path, TWO_PI);
    return max(0, top + from_below + 2 * (from_below + top - 1) * fringes);
}

#endif
