// What lies behind the objects: a colour, a picture or a sky.
#pragma once

#include "renderer/pipeline/recorder.h"

// Asks for the programs of the background that is seen.
bool background_plan(Pipeline *pipeline, Error *error);
// Asks for the sky's, if compiled programs read its light.
bool background_plan_lighting(Pipeline *pipeline, Error *error);

// What the picture is cleared to, premultiplied by its alpha.
Vec4 background_colour(const Scene *scene);
// Draws the sky around an eye, wherever the depth is still clear. It leaves the globals' view and object changed.
void background_record_sky(Recorder *recorder, Mat4 pose, Lens lens);
// Draws the sky into TARGET_SKY as it is at time 0, for an Environment.
void background_record_capture(Recorder *recorder);
