// Decals, which only a renderer feature draws: a surface stays as it is.
#ifndef UNIVERSAL_DBUFFER_INCLUDED
#define UNIVERSAL_DBUFFER_INCLUDED

#include "universal/Core.hlsl"
#include "universal/SurfaceData.hlsl"

#define ApplyDecal(...)
#define ApplyDecalToBaseColor(...)
#define ApplyDecalToBaseColorAndNormal(...)
#define ApplyDecalToSurfaceData(...)

#endif
