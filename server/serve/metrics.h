// What the service has done so far, and its text in Prometheus's format.
#pragma once

#include "server/http/exchange.h"
#include "server/stream/stream.h"

enum { METRICS_BUCKETS = 14, METRICS_STATUSES = 600 };

typedef enum Timing {
    TIMING_REQUEST,
    TIMING_QUEUE,
    TIMING_LOAD,
    TIMING_DECODE,
    TIMING_COMPILE,
    TIMING_SHADE,
    TIMING_ENCODE,
    TIMING_COUNT,
} Timing;

typedef struct Histogram {
    uint64_t buckets[METRICS_BUCKETS], count;
    double sum;
} Histogram;

// Start one zeroed.
typedef struct Metrics {
    uint64_t statuses[METRICS_STATUSES];
    uint64_t cut_short, bytes_sent, frames, dropped_log_lines;
    Histogram timings[TIMING_COUNT];
} Metrics;

void metrics_count_exchange(Metrics *metrics, const Exchange *exchange);
void metrics_count_stream(Metrics *metrics, const StreamTimes *times);
void metrics_print(const Metrics *metrics, Buffer *text);
// One more metric. It is a counter if its name ends in _total, and otherwise a gauge.
void metrics_print_value(Buffer *text, const char *name, const char *help, double value);
