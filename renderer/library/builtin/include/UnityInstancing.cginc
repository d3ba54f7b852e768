// Instancing and stereo.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

#include "ShadercastInstancing.cginc"
#include "UnityShaderVariables.cginc"

#endif
