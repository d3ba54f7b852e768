// Remembers what a task's files were made from, so that a rerun can skip it.
//
// A stamp lists every look-up that loading made, with one hash of the request, the answers and the files written. To
// check it, the look-ups are made again, so a changed include counts, as does a missing texture that has turned up.
// A stamp that was cut short matches nothing, so it needs no atomic write.
#pragma once

#include "server/batch/plan.h"

#define STAMP_FOLDER ".shadercast"

// Whether the task's files are what `request` would give. If so, the task gets its warnings back.
bool stamp_holds(const Plan *plan, Task *task, Request *request);
// Whether one of the task's files is as an earlier run left it, or is that file damaged.
bool stamp_owns(const Plan *plan, const Task *task, uint32_t index);
// Once the task's files are in place, with the last one's checksum. Failing to save one only costs time later.
void stamp_save(const Plan *plan, const Task *task, Request *request, uint64_t last_checksum);
