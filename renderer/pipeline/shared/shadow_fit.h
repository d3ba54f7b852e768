// Where a still sun's shadows can fall and be seen, for scenes that have no quality settings to say so.
#pragma once

#include "renderer/pipeline/shared/plan.h"

// In the light's frame: across, wherever one thing can ever lie behind another; in depth, the whole scene.
Bounds shadow_fit_region(Pipeline *pipeline, Mat4 frame);
// The width in the world of a pixel, at the middle of the caster that is nearest to the camera.
float shadow_finest_pixel(const Pipeline *pipeline);
