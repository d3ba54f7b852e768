// Parallax occlusion mapping. The shader first defines PerPixelHeightDisplacementParam and
// ComputePerPixelHeightDisplacement, and may include this again under another POM_NAME_ID.
#ifndef POM_USER_DATA_PARAMETERS
#define POM_USER_DATA_PARAMETERS
#endif
#ifndef POM_USER_DATA_ARGUMENTS
#define POM_USER_DATA_ARGUMENTS
#endif
#ifdef POM_NAME_ID
#define SHADERCAST_OCCLUSION_MAPPING CALL_MERGE_NAME(ParallaxOcclusionMapping, POM_NAME_ID)
#else
#define SHADERCAST_OCCLUSION_MAPPING ParallaxOcclusionMapping
#endif
#define SHADERCAST_HEIGHT_AT(depth) ComputePerPixelHeightDisplacement(slant * (depth), level, map POM_USER_DATA_ARGUMENTS)

// Steps down the ray until it is under the surface, then closes in by false position. `above` and `below` each hold a
// depth, and how far the ray is over the surface there.
float2 SHADERCAST_OCCLUSION_MAPPING(float level, float fading_level, int steps, float3 to_eye,
                                    PerPixelHeightDisplacementParam map, out float height POM_USER_DATA_PARAMETERS) {
    float2 slant = -to_eye.xy / to_eye.z, below = float2(0, 1 - SHADERCAST_HEIGHT_AT(0)), above = below;
    for (int taken = 1; taken <= steps + 1; taken++) {
        above = below;
        below.x = float(taken) / steps;
        below.y = 1 - below.x - SHADERCAST_HEIGHT_AT(below.x);
        if (below.y < 0) break;
    }
    float depth;
    for (int guess = 0; guess < 3; guess++) {
        depth = lerp(above.x, below.x, above.y / (above.y - below.y));
        height = SHADERCAST_HEIGHT_AT(depth);
        float2 found = float2(depth, 1 - depth - height);
        if (abs(found.y) <= 0.01) break;
        if (found.y < 0) below = found; else above = found;
    }
    return slant * depth * saturate(1 + fading_level - level);
}

#undef SHADERCAST_OCCLUSION_MAPPING
#undef SHADERCAST_HEIGHT_AT
