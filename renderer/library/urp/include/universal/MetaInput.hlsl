// What a Meta pass starts from.
#pragma once

#include "core/MetaPass.hlsl"
#include "universal/Lighting.hlsl"
