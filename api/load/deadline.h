// Runs a job on the loader's own thread, where the pool cannot watch over it.
#pragma once

#include "renderer/base/job.h"

// Stops it when `*cancel` is set (the pointer may be NULL), or after load_frame_timeout.
bool run_within_deadline(Job *job, const atomic_int *cancel, Error *error);
