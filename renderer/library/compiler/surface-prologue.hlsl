// What a surface shader's code can use without asking for it.
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "AutoLight.cginc"

// The rows of the matrix from tangent space to the world. Shaders use these names.
#define INTERNAL_DATA half3 internalSurfaceTtoW0; half3 internalSurfaceTtoW1; half3 internalSurfaceTtoW2;

#ifdef SURFACE_KEEPS_NORMAL
#define WorldNormalVector(input, normal) (normal)
#define WorldReflectionVector(input, normal) ((input).worldRefl)
#else
#define SURFACE_TO_WORLD(input) \
    half3x3((input).internalSurfaceTtoW0, (input).internalSurfaceTtoW1, (input).internalSurfaceTtoW2)
#define WorldNormalVector(input, normal) mul(SURFACE_TO_WORLD(input), (half3)(normal))
#define WorldReflectionVector(input, normal) reflect((input).worldRefl, mul(SURFACE_TO_WORLD(input), (half3)(normal)))
#endif
