// A stage's scenery.
#pragma once

#include "api/staging/stage.h"
#include "renderer/base/maths/bounds.h"

// Moves and scales props that were laid out for a unit subject, to stand behind this object as the camera sees it.
// `framed_yaw` is for a camera that has no place yet.
void props_place(PropList props, const ObjectFields *object, Bounds mesh, const CameraFields *camera, float framed_yaw);
// Removes those that would hide a background.
void props_drop_walls(PropList *props);
// Puts them in the first render queue, unless they have their own.
void props_draw_first(PropList props);
// Gives those that write to the stencil the value to write.
void props_mark(PropList props, int mark, Arena *arena);
// Adds them to the scene's objects. Without `as_props`, they are framed and turned like the subject.
void props_add(RequestFields *scene, PropList props, bool as_props, Arena *arena);
