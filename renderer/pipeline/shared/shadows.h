// Fits each light's shadow map to the scene, and draws it. The fit covers all motion, so shadows' edges do not crawl.
#pragma once

#include "renderer/pipeline/shared/shot.h"

// Needs the items, with their `caster_pass`. Leaves `side` 0 where no shadow can fall.
void shadows_plan(Pipeline *pipeline);

// A light's map at one time.
typedef struct ShadowMap {
    Lens lens;
    View views[CUBE_FACES];
    Mat4 from_world;   // To u, v and depth, with a small bias. A cube has none.
    float normal_bias; // How far casters are to shrink, in the world.
} ShadowMap;

// As a share of the distance from a spot or point light.
#define SHADOW_PERSPECTIVE_BIAS 0.004f

ShadowMap shadow_map_of(const PlacedLight *placed);
// Adds the draws of one face, with the pipeline's own globals as they are.
void shadow_draw_casters(Shot *shot, const PlacedLight *light, const ShadowMap *map, uint32_t face);
