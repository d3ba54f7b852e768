// Draws the progress line.
#include "server/cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

enum { BAR_WIDTH = 24, NANOSECONDS_BETWEEN = 100000000 };

Progress progress_start(const char *unit, uint64_t total) {
    uint64_t now = uv_hrtime();
    return (Progress){
        .unit = unit, .total = total, .started = now, .shown_at = now, .enabled = total != 1 && isatty(STDERR_FILENO)};
}

void progress_show(Progress *progress, uint64_t done) {
    uint64_t now = uv_hrtime(), total = progress->total;
    if (!progress->enabled || !done || now - progress->shown_at < NANOSECONDS_BETWEEN) return;
    progress->shown_at = now;
    progress->visible = true;
    double rate = (double)done * 1e9 / (double)(now - progress->started);
    if (done > total) {
        fprintf(stderr, "\r%" PRIu64 " %s, %.1f a second\033[K", done, progress->unit, rate);
        return;
    }
    int filled = (int)(BAR_WIDTH * done / total);
    fprintf(stderr, "\r[%.*s%*s] %" PRIu64 "/%" PRIu64 " %s, %.1f a second, %.0f s left\033[K", filled,
            "########################", BAR_WIDTH - filled, "", done, total, progress->unit, rate,
            (double)(total - done) / rate);
}

void progress_clear(Progress *progress) {
    if (progress->visible) fputs("\r\033[K", stderr);
    progress->visible = false;
}
