// Terms of reflectance models that the Standard shader once used, and that other shaders still call.
#ifndef UNITY_DEPRECATED_INCLUDED
#define UNITY_DEPRECATED_INCLUDED

#include "UnityStandardBRDF.cginc"

half LambertTerm(half3 normal, half3 to_light) { return DotClamped(normal, to_light); }
half BlinnTerm(half3 normal, half3 halfway) { return DotClamped(normal, halfway); }
half RoughnessToSpecPower(half perceptual) { return PerceptualRoughnessToSpecPower(perceptual); }
half RDFBlinnPhongNormalizedTerm(half nh, half power) { return NDFBlinnPhongNormalizedTerm(nh, power) / 4; }
half3 DecodeHDR_NoLinearSupportInSM2(half4 texel, half4 how) { return DecodeHDR(texel, how); }

half3 LazarovFresnelTerm(half3 head_on, half roughness, half cosine) {
    return lerp(head_on, 1, Pow5(1 - cosine) / (4 - 3 * roughness));
}

half3 SebLagardeFresnelTerm(half3 head_on, half roughness, half cosine) {
    return FresnelLerp(head_on, max(head_on, roughness), cosine);
}

half ImplicitVisibilityTerm() { return 1; }
half KelemenVisibilityTerm(half lh) { return 1 / (lh * lh); }

half ModifiedKelemenVisibilityTerm(half lh, half perceptual) {
    return KelemenVisibilityTerm(lerp(lh, 1, perceptual * perceptual * sqrt(2 / UNITY_PI)));
}

half SmithGGXVisibilityTerm(half nl, half nv, half perceptual) {
    return SmithVisibilityTerm(nl, nv, perceptual * perceptual / 2);
}

half CookTorranceVisibilityTerm(half nl, half nv, half nh, half vh) {
    return min(1, 2 * nh * min(nv, nl) / (vh + 1e-5)) / (nl * nv + 1e-4);
}

#endif
