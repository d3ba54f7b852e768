// A stage's scenery, as a JSON list of objects. Every function takes a NULL list.
#pragma once

#include "renderer/base/maths/bounds.h"

#include <cjson/cJSON.h>

// Moves and scales props that were laid out for a unit subject, to stand behind this object as the camera sees it.
// `mesh` is empty for a built-in mesh of that unit size. `framed_yaw` is for a camera that has no place yet.
void props_place(cJSON *props, const cJSON *object, Bounds mesh, const cJSON *camera, float framed_yaw);
// Removes those that would hide a background.
void props_drop_walls(cJSON *props);
// Puts them in the first render queue.
void props_draw_first(cJSON *props);
// Moves them to the scene's objects. Without `as_props`, they are framed and turned like the subject.
void props_add(cJSON *scene, cJSON *list, bool as_props);
