// What a batch says about itself: lines on the terminal, a JSON Lines report, a contact sheet, and after a check JUnit
// XML.
#pragma once

#include "server/batch/plan.h"

typedef struct Tally {
    size_t rendered, skipped, failed, warned;
    size_t faults; // The failures that were the machine's.
    size_t same, different, updated, removed;
} Tally;

Tally report_tally(const Plan *plan);
// The tally in words.
void report_summarise(const Plan *plan, Buffer *text);
// Prints a finished task's warnings, failure and difference on standard error.
void report_print(const Plan *plan, const Task *task);
bool report_write(const Plan *plan, Error *error);
// Whether a path under the output folder is, or could be, one that the batch writes for itself.
bool report_owns(const char *path);

// Its first file, or else its line in the jobs.
Path report_title(const Task *task);
// Why it failed or differs, or NULL.
const char *report_problem(const Task *task);
// A message to show under the task's name: its paths are relative to the input, and it does not repeat that name.
Path report_remark(const Plan *plan, const Task *task, const char *message);
