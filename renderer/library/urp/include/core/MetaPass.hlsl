// What a Meta pass gives to Unity's light baker. Nothing draws such a pass, but a shader's shared code may mention these.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

#include "core/EntityLighting.hlsl"

struct UnityMetaInput {
    float3 Albedo, Emission, SpecularColor;
};
#define MetaInput UnityMetaInput

#endif
