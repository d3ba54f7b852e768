// Writes random HLSL that always compiles and always ends.
#pragma once

#include "renderer/base/buffer.h"

// Appends globals and functions, the last of which is `float4 program(float4 a, float4 b)`. The same seed always gives
// the same text. Its result depends on nothing but its arguments and one uniform, and never on the bits of a NaN.
// The caller defines ECHO, which gives back its float2.
void generate_program(uint32_t seed, Buffer *text);
