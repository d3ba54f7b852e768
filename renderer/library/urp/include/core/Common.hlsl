// What every file of the scriptable pipelines starts from: the platform, constants and general functions.
#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED

#include "core/Platform.hlsl"
#include "core/Macros.hlsl"
#include "core/Maths.hlsl"
#include "core/Random.hlsl"
#include "core/Screen.hlsl"

#endif
