// Instancing and stereo, as in the built-in pipeline, and the instancing of entities, which is as plain.
#pragma once

#include "ShadercastInstancing.cginc"

#define UNITY_ANY_INSTANCING_ENABLED 0
#define UNITY_DOTS_INSTANCING_START(buffer)
#define UNITY_DOTS_INSTANCING_END(buffer)
#define UNITY_DOTS_INSTANCED_PROP(type, name)
#define UNITY_ACCESS_DOTS_INSTANCED_PROP(type, name) name
#define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(type, name) name
#define UNITY_ACCESS_HYBRID_INSTANCED_PROP(name, type) name
