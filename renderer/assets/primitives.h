// The meshes that need no file.
#pragma once

#include "renderer/formats/mesh.h"

// "sphere", "cube", "quad", "plane", "cylinder", "capsule", "torus", "screen" and "ball".
enum { MESH_BUILT_IN_COUNT = 9 };
extern const char *const MESH_BUILT_IN_NAMES[MESH_BUILT_IN_COUNT];
// The mesh of one of those names in any letter case, else NULL. It lives for ever. Thread-safe.
const Mesh *mesh_built_in(const char *name);
// A sphere of radius 1 whose rings crowd at the horizon, for skyboxes that work out their colours at each vertex.
const Mesh *mesh_sky_dome(void);
