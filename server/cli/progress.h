// A line on standard error that counts finished work. It appears only on a terminal, and only once work has taken a
// while.
#pragma once

#include <stdint.h>

typedef struct Progress {
    const char *unit; // "frames"
    uint64_t total;   // 0 when there is no end.
    uint64_t started, shown_at;
    bool enabled, visible;
} Progress;

Progress progress_start(const char *unit, uint64_t total);
void progress_show(Progress *progress, uint64_t done);
// Erases the line: before printing anything else, and at the end.
void progress_clear(Progress *progress);
