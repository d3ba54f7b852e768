// What a material is like at one point.
#ifndef UNIVERSAL_SURFACE_DATA_INCLUDED
#define UNIVERSAL_SURFACE_DATA_INCLUDED

struct SurfaceData {
    float3 albedo, specular;
    float metallic, smoothness;
    float3 normalTS, emission;
    float occlusion, alpha, clearCoatMask, clearCoatSmoothness;
};

#endif
