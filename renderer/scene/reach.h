// Where clips ever take the parts of a scene, so that the camera and the shadows can cover it.
#pragma once

#include "renderer/scene/scene.h"

// Sets the `outline` of each object and light that a clip moves. The scene's moving nodes must be the animated ones.
void scene_trace_outlines(Scene *scene, Arena *arena);
// With a margin for what lies between its points.
Bounds outline_bounds(Outline outline);
