// Fits each light's shadow map to the scene. The fit covers all motion, so shadows' edges do not crawl.
#pragma once

#include "renderer/pipeline/plan.h"

// Needs the items, with their `caster_pass`. Leaves `side` 0 where no shadow can fall.
void shadows_plan(Pipeline *pipeline);

// Adapts a ShadowCaster pass's state to drawing this light's map.
void shadow_caster_state(const LightPlan *light, const Program *caster, RenderState *state);
