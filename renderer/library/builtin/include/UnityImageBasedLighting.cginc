// Reflections of the surroundings, from a cube whose mip levels are blurred for rougher and rougher surfaces.
#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED

#include "UnityStandardBRDF.cginc"

struct Unity_GlossyEnvironmentData {
    half roughness; // Perceptual.
    half3 reflUVW;
};

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(half smoothness, half3 to_eye, half3 normal, half3 specular) {
    Unity_GlossyEnvironmentData ray;
    ray.reflUVW = reflect(-to_eye, normal);
    ray.roughness = 1 - smoothness;
    return ray;
}

half perceptualRoughnessToMipmapLevel(half perceptual) { return UNITY_SPECCUBE_LOD_STEPS * perceptual; }
half mipmapLevelToPerceptualRoughness(half level) { return level / UNITY_SPECCUBE_LOD_STEPS; }

half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), half4 decoding, Unity_GlossyEnvironmentData ray) {
    half level = perceptualRoughnessToMipmapLevel(ray.roughness * (1.7 - 0.7 * ray.roughness));
    return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(probe, ray.reflUVW, level), decoding);
}

half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), half4 decoding, half3 direction, half perceptual) {
    Unity_GlossyEnvironmentData ray;
    ray.reflUVW = direction;
    ray.roughness = perceptual;
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(probe), decoding, ray);
}

#endif
