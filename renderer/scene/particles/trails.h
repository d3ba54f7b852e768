// The meshes of a system's trails or ribbons, and of Line and Trail Renderers.
#pragma once

#include "renderer/scene/particles/geometry.h"
#include "renderer/scene/particles/playing.h"

const Mesh *trails_mesh(const ParticleSystem *system, Playing *playing, const ParticleViewer *viewer);
const Mesh *line_mesh(const Line *line, Playing *playing, const ParticleViewer *viewer);
// The most that they can be.
MeshSize trails_most(const ParticleSystem *system);
MeshSize line_most(const Line *line);
