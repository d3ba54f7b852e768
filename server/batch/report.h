// What a batch writes about itself: a JSON Lines report, an HTML contact sheet, and after a check JUnit XML.
#pragma once

#include "server/batch/plan.h"

typedef struct Tally {
    size_t rendered, skipped, failed, different, updated;
} Tally;

Tally report_tally(const Plan *plan);
// The tally in words.
void report_summarise(const Plan *plan, Buffer *text);
// How a task is named to people: its file, or its line in the jobs.
void report_name_task(const Plan *plan, const Task *task, Buffer *text);
bool report_write(const Plan *plan, bool checked, Error *error);
// Whether a path under the output folder is, or could be, one that the batch writes for itself.
bool report_owns(const char *path);
