// The turbulence that the Noise module stirs particles with.
#pragma once

#include "renderer/scene/particles/system.h"

// A smooth flow that neither gathers nor spreads, with each part mostly within 1 of zero. `drift` moves it on in time.
Vec3 noise_flow(const NoiseModule *noise, Vec3 position, float drift);
