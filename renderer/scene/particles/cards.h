// The mesh of a system's particles: a card for each, or a copy of a mesh.
#pragma once

#include "renderer/scene/particles/geometry.h"
#include "renderer/scene/particles/particle.h"

const Mesh *cards_mesh(const ParticleSystem *system, Playing *playing, const ParticleViewer *viewer);
// The most that it can be.
MeshSize cards_most(const ParticleSystem *system);
// The box that a particle takes up in the world, from wherever it is seen.
Bounds card_bounds(const ParticleSystem *system, const Particle *particle);
