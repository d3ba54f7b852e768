// What nearly every URP shader includes.
#ifndef UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_PIPELINE_CORE_INCLUDED

#include "core/Packing.hlsl"
#include "universal/Input.hlsl"
#include "universal/View.hlsl"
#include "universal/Alpha.hlsl"
#include "universal/Mist.hlsl"
#include "universal/Debugging.hlsl"

#endif
