// Places the camera so that a scene's subject, its objects but for props and screens, stays in view at every time.
// Fill in the size, the objects, `turntable` and whatever the user gave of the camera first, and call scene_pose.
#pragma once

#include "renderer/scene/scene.h"

// Of the subject over all its spins. It visits every vertex. Their centre is the usual value for `camera.pivot`.
Bounds framing_bounds(const Scene *scene);

// Sets `camera.position`: looking along `camera.rotation` at `camera.pivot`, as near as shows the whole subject with a
// margin, through any spin, orbit and turntable.
void framing_place_camera(Scene *scene, Bounds bounds);

// Sets `camera.near` and `camera.far` to Unity's defaults, unless the subject is too small or too large for them.
void framing_fit_clip_planes(Scene *scene, Bounds bounds);
