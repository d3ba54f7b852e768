// Works out, once, when a system's particles are born.
#pragma once

#include "renderer/scene/particles/playing.h"

// Prepares the systems that trigger it too. `playing` serves only to follow the emitter, and to allocate.
// Past `most` particles alive it gives up, with a larger `most_alive`.
void system_prepare(ParticleSystem *system, Playing *playing, uint64_t most);
// What multiplies a lifetime when the emitter has this speed. A sub-emitter's schedule leaves it out.
float system_life_factor(const ParticleSystem *system, float speed, uint32_t seed);
// How long after its birth a particle, or its trail, may still be seen.
float system_linger(const ParticleSystem *system);
// The one whose clock it keeps: itself, unless it is a sub-emitter.
const ParticleSystem *system_root(const ParticleSystem *system);
