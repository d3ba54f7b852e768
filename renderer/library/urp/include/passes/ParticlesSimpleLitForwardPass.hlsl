// The particle passes, with Blinn and Phong's highlight.
#pragma once

#define SHADERCAST_SIMPLE_PARTICLES
#include "passes/ParticlesUnlitForwardPass.hlsl"
