// Which lights reach which objects, and the values through which shaders see them.
#pragma once

#include "renderer/pipeline/plan.h"

static inline Vec3 light_position(const Light *light) { return mat4_column(light->start.pose, 3); }

// Fills in the pipeline's lights and each object's list of them.
void lights_plan(Pipeline *pipeline);
bool light_reaches(const Light *light, const ObjectPlan *object);

// Makes this the light of the draws that follow. `shadow_map` may be NULL.
void lights_apply(const Pipeline *pipeline, const LightPlan *light, const Texture *shadow_map, Globals *globals);

// Whether ForwardBase has point or spot lights to work out for each vertex.
bool item_has_vertex_lights(const Item *item);
// Sets the vertex lights for one pass of an item, and adds to the harmonics any lights that nothing else takes.
void lights_apply_lesser(const Pipeline *pipeline, const Item *item, LightMode mode, Globals *globals);
