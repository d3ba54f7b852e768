// --check: compares a task's files with stored pictures of the same names.
#pragma once

#include "server/batch/baseline.h"

#define DIFFERENCE_SUFFIX ".diff.png"

typedef struct CheckOptions {
    Baseline baseline; // Its folder is NULL for no check.
    double tolerance;  // In levels of 255, for any channel of any pixel.
    bool update;       // Replace what differs or is missing.
} CheckOptions;

// The task's files, and the one for its motion where it may have that.
uint32_t check_file_count(const Plan *plan, const Task *task);
// Sets the task's verdict, and for a difference writes an image and a copy of the baseline, and notes `difference`. It
// blocks.
bool check_task(const CheckOptions *options, const Plan *plan, Task *task, Encoding encoding, Error *error);
// Whether checking one of the task's files, or its motion, could replace a file that is there now.
bool check_may_replace(const CheckOptions *options, const Plan *plan, const Task *task, uint32_t index);
// Whether the task's `file` can be written at the path `output` without replacing a stored picture.
bool check_spares_baseline(const CheckOptions *options, const Plan *plan, const char *output, const char *file,
                           Error *error);
