// /healthz, /readyz and /metrics.
#include "renderer/base/arena.h"
#include "renderer/base/limits.h"
#include "renderer/base/memory.h"
#include "server/serve/log.h"
#include "server/serve/routes.h"

#include <string.h>

void handle_health(Visit *visit) {
    static const char HEALTHY[] = "{\"status\":\"ok\",\"version\":\"" SHADERCAST_VERSION "\"}";
    exchange_add_header(visit->exchange, "Cache-Control", "no-store");
    exchange_reply(visit->exchange, 200, "application/json", (Span){HEALTHY, strlen(HEALTHY)});
}

static void note_trial(void *context, Stream *, const Error *error) {
    Service *service = context;
    service->trial = NULL;
    service->is_ready = !error;
    if (error && error->kind != ERROR_CANCELLED)
        log_remark("nothing can be rendered, and /readyz is 503: %s", error->message);
}

void readiness_try(Service *service) {
    StreamSink sink = {.ended = note_trial, .context = service};
    service->trial = stream_start(service->drawer, &(StreamSettings){.task = TASK_CHECK}, sink, &(Error){});
}

static void reply_after_trial(Visit *visit) {
    visit->service->is_ready |= !visit->error.kind;
    if (!visit->error.kind) return handle_health(visit);
    exchange_refuse(visit->exchange, 503, "nothing can be rendered: %s", visit->error.message);
}

// A busy server is still ready: taking it out of a balancer would only load its replicas the more.
void handle_readiness(Visit *visit) {
    const Service *service = visit->service;
    if (service->draining) {
        exchange_refuse(visit->exchange, 503, "the server is shutting down");
    } else if (service->is_ready && drawer_is_alive(service->drawer)) {
        handle_health(visit);
    } else if (service_queue(service) < limits.queue) {
        visit_ask(visit, &(StreamSettings){.task = TASK_CHECK}, reply_after_trial);
    } else {
        exchange_refuse(visit->exchange, 503, "the server has not yet shown that it can render");
    }
}

void handle_metrics(Visit *visit) {
    const Service *service = visit->service;
    DrawerStatistics drawer = drawer_statistics(service->drawer);
    CacheStatistics cache = drawer.cache;
    ShaderStatistics shaders = drawer.shaders;
    const struct {
        const char *name, *help;
        double value;
    } values[] = {
        {"shadercast_queue_depth", "Requests waiting or rendering", service_queue(service)},
        {"shadercast_streams", "Live streams", service->streams},
        {"shadercast_previews", "Previews", service->previews.count},
        {"shadercast_connections", "Open connections", daemon_connections(service->daemon)},
        {"shadercast_workers", "Worker threads", drawer.workers},
        {"shadercast_request_memory_bytes", "Memory set aside for requests in progress", memory_used()},
        {"shadercast_cache_hits_total", "Look-ups that the memory cache answered", cache.hits},
        {"shadercast_cache_misses_total", "Look-ups that the memory cache could not answer", cache.misses},
        {"shadercast_cache_evictions_total", "Entries dropped from the memory cache", cache.evictions},
        {"shadercast_cache_bytes", "Size of the memory cache", cache.bytes},
        {"shadercast_disk_cache_hits_total", "Compiles that the disk cache saved", shaders.disk_hits},
        {"shadercast_compiles_total", "Runs of the shader compiler's stages", shaders.compiles},
        {"shadercast_drawing_restarts_total", "Times that the drawing process has died", drawer.restarts},
        {"process_resident_memory_bytes", "Resident memory, with the drawing process's", drawer.resident_bytes},
        {"process_cpu_seconds_total", "User and system CPU time, with the drawing process's", drawer.cpu_seconds},
    };
    Buffer text = {};
    metrics_print(&service->metrics, &text);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        metrics_print_value(&text, values[i].name, values[i].help, values[i].value);
    if (text.failed) buffer_destroy(&text);
    exchange_reply_text(visit->exchange, 200, "text/plain; version=0.0.4; charset=utf-8", text.bytes);
}
