// A particle as it looks at an age.
#pragma once

#include "renderer/scene/particles/flight.h"

typedef struct Particle {
    Vec3 position, velocity; // In the world.
    Vec3 size, scale;        // Its own, and its system's.
    Vec3 rotation, spin;
    Vec3 heading; // The way that it started, in its frame.
    Vec4 frame;   // That frame's rotation.
    Vec4 colour;
    Vec3 noise, noise_sum;
    float age, progress, lifetime, speed;
    uint32_t seed, parent_seed;
} Particle;

typedef LIST(Particle) ParticleList;

Particle particle_at(Flight *flight, float age);
// All that are alive at `playing->now`, the latest first.
ParticleList particles_alive(const ParticleSystem *system, Playing *playing);
// Which of the look's meshes it is.
uint32_t particle_mesh(const ParticleLook *look, uint32_t seed);

// Where a particle is in its texture sheet.
typedef struct SheetFrame {
    SheetSprite now, next;
    float number; // Its fraction is how far it is towards the next.
} SheetFrame;

SheetFrame particle_frame(const ParticleSystem *system, const Particle *particle);
