// A scene's volume: bloom, a vignette, grading and tone mapping.
#pragma once

#include "renderer/pipeline/shared/recorder.h"

// Leaves the pipeline's programs NULL when the volume changes nothing.
bool volume_plan(Pipeline *pipeline, Error *error);
// Records bloom's passes, then adds the draw that finishes the picture. The caller ends that pass.
void volume_blit(Recorder *recorder, Target *image);
