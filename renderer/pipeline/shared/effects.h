// Image effects over the finished frame: the scene's volume, bloom, then its `post` materials.
#pragma once

#include "renderer/pipeline/shared/recorder.h"

bool effects_plan(Pipeline *pipeline, Error *error);
// Once they are compiled: asks for the copy that goes under effects which blend or discard.
bool effects_plan_copy(Pipeline *pipeline, Error *error);
// Asks for that copy in any case.
bool effects_need_copy(Pipeline *pipeline, Error *error);

bool effects_exist(const Pipeline *pipeline);
// From the frame in `image`, the last scratch target given, to the picture.
void effects_record(Recorder *recorder, Target *image, uint8_t *pixels);
