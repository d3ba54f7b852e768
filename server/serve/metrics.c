// Counts requests and times, and prints them.
#include "server/serve/metrics.h"

#include "renderer/base/arena.h"

#include <inttypes.h>
#include <string.h>

static const double BOUNDS[METRICS_BUCKETS] = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                               0.25,  0.5,    1,     2.5,  5,     10,   30};

static const struct {
    const char *name, *help;
} TIMINGS[TIMING_COUNT] = {
    [TIMING_REQUEST] = {"shadercast_request_seconds",
                        "From a request's headers to its reply's end, live streams aside"},
    [TIMING_QUEUE] = {"shadercast_queue_seconds", "How long a render's first frame waited for workers"},
    [TIMING_LOAD] = {"shadercast_load_seconds", "Staging a render, with decoding and compiling"},
    [TIMING_DECODE] = {"shadercast_decode_seconds", "Decoding a render's files"},
    [TIMING_COMPILE] = {"shadercast_compile_seconds", "Compiling a render's shaders"},
    [TIMING_SHADE] = {"shadercast_shade_seconds", "Workers' time drawing a render's average frame"},
    [TIMING_ENCODE] = {"shadercast_encode_seconds", "Workers' time encoding a render's average frame"},
};

static const struct {
    int status;
    const char *reason;
} REFUSALS[] = {
    {400, "bad_request"}, {401, "no_token"},      {403, "origin"}, {408, "slow_client"},
    {413, "too_large"},   {422, "unprocessable"}, {429, "busy"},   {503, "unavailable"},
};

static void observe(Metrics *metrics, Timing timing, double seconds) {
    Histogram *histogram = &metrics->timings[timing];
    histogram->count++;
    histogram->sum += seconds;
    for (int i = 0; i < METRICS_BUCKETS; i++) histogram->buckets[i] += seconds <= BOUNDS[i];
}

void metrics_count_exchange(Metrics *metrics, const Exchange *exchange) {
    metrics->statuses[exchange_outcome(exchange)]++;
    metrics->cut_short += !exchange->delivered;
    metrics->bytes_sent += exchange->sent;
    if (!exchange->endless) observe(metrics, TIMING_REQUEST, (double)(uv_hrtime() - exchange->started) * 1e-9);
}

void metrics_count_stream(Metrics *metrics, const StreamTimes *times) {
    observe(metrics, TIMING_LOAD, times->load);
    if (!times->frames) return;
    metrics->frames += times->frames;
    observe(metrics, TIMING_QUEUE, times->queue);
    observe(metrics, TIMING_DECODE, times->decode);
    observe(metrics, TIMING_COMPILE, times->compile);
    observe(metrics, TIMING_SHADE, times->shade / (double)times->frames);
    observe(metrics, TIMING_ENCODE, times->encode / (double)times->frames);
}

static void print_heading(Buffer *text, const char *name, const char *type, const char *help) {
    buffer_format(text, "# HELP %s %s.\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_print_value(Buffer *text, const char *name, const char *help, double value) {
    print_heading(text, name, strcmp(strrchr(name, '_'), "_total") != 0 ? "gauge" : "counter", help);
    buffer_format(text, "%s %.15g\n", name, value);
}

static void print_histogram(Buffer *text, Timing timing, const Histogram *histogram) {
    const char *name = TIMINGS[timing].name;
    print_heading(text, name, "histogram", TIMINGS[timing].help);
    for (int i = 0; i < METRICS_BUCKETS; i++)
        buffer_format(text, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, BOUNDS[i], histogram->buckets[i]);
    buffer_format(text, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    buffer_format(text, "%s_sum %.6f\n%s_count %" PRIu64 "\n", name, histogram->sum, name, histogram->count);
}

void metrics_print(const Metrics *metrics, Buffer *text) {
    print_heading(text, "shadercast_requests_total", "counter",
                  "Requests by status; 499 means that the client left first");
    for (int status = 0; status < METRICS_STATUSES; status++)
        if (metrics->statuses[status] || status == 200)
            buffer_format(text, "shadercast_requests_total{status=\"%d\"} %" PRIu64 "\n", status,
                          metrics->statuses[status]);
    print_heading(text, "shadercast_refusals_total", "counter", "Requests refused, by reason");
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++)
        buffer_format(text, "shadercast_refusals_total{reason=\"%s\"} %" PRIu64 "\n", REFUSALS[i].reason,
                      metrics->statuses[REFUSALS[i].status]);
    metrics_print_value(text, "shadercast_replies_cut_short_total", "Replies that did not go out whole",
                        metrics->cut_short);
    metrics_print_value(text, "shadercast_sent_bytes_total", "Bytes in the bodies of replies", metrics->bytes_sent);
    metrics_print_value(text, "shadercast_frames_total", "Frames made by renders that have ended", metrics->frames);
    metrics_print_value(text, "shadercast_dropped_log_lines_total", "Log lines that standard error had no room for",
                        metrics->dropped_log_lines);
    for (Timing timing = 0; timing < TIMING_COUNT; timing++) print_histogram(text, timing, &metrics->timings[timing]);
}
