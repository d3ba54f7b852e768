// What lies behind the objects: a colour, a picture or a sky.
#pragma once

#include "renderer/pipeline/shared/recorder.h"

// Asks for the programs of the background that is seen.
bool background_plan(Pipeline *pipeline, Error *error);
// Asks for the sky's, if compiled programs read its light.
bool background_plan_lighting(Pipeline *pipeline, Error *error);

// What the picture is cleared to, premultiplied by its alpha.
Vec4 background_colour(const Scene *scene);
// Each draws its kind of background, if that was planned, and leaves the globals' view and object changed. A picture
// comes before all objects. The sky fills what the opaque ones have left.
void background_record_picture(Recorder *recorder);
void background_record_sky(Recorder *recorder, Mat4 pose, Lens lens);
// Draws the sky as it is at time 0, for an Environment.
Target *background_record_capture(Recorder *recorder);
