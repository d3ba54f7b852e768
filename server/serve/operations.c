// /healthz, /readyz and /metrics.
#include "renderer/assets/shader/shader.h"
#include "renderer/base/arena.h"
#include "renderer/base/cache/cache.h"
#include "server/serve/routes.h"

#include <string.h>

void handle_health(Visit *visit) {
    static const char HEALTHY[] = "{\"status\":\"ok\",\"version\":\"" SHADERCAST_VERSION "\"}";
    exchange_add_header(visit->exchange, "Cache-Control", "no-store");
    exchange_reply(visit->exchange, 200, "application/json", (Span){HEALTHY, strlen(HEALTHY)});
}

// A busy server is still ready: taking it out of a balancer would only load its replicas the more.
void handle_readiness(Visit *visit) {
    if (visit->service->draining) {
        exchange_refuse(visit->exchange, 503, "the server is shutting down");
    } else {
        handle_health(visit);
    }
}

void handle_metrics(Visit *visit) {
    const Service *service = visit->service;
    CacheStatistics cache = cache_statistics();
    ShaderStatistics shaders = shader_statistics();
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    const struct {
        const char *name, *help;
        double value;
    } values[] = {
        {"shadercast_queue_depth", "Requests waiting or rendering", service_queue(service)},
        {"shadercast_streams", "Live streams", service->streams},
        {"shadercast_previews", "Previews", service->previews.count},
        {"shadercast_connections", "Open connections", daemon_connections(service->daemon)},
        {"shadercast_workers", "Worker threads", pool_workers(service->pool)},
        {"shadercast_request_memory_bytes", "Memory set aside for requests in progress", service->budget.used},
        {"shadercast_cache_hits_total", "Look-ups that the memory cache answered", cache.hits},
        {"shadercast_cache_misses_total", "Look-ups that the memory cache could not answer", cache.misses},
        {"shadercast_cache_evictions_total", "Entries dropped from the memory cache", cache.evictions},
        {"shadercast_cache_bytes", "Size of the memory cache", cache.bytes},
        {"shadercast_disk_cache_hits_total", "Compiles that the disk cache saved", shaders.disk_hits},
        {"shadercast_compiles_total", "Runs of the shader compiler's stages", shaders.compiles},
        {"process_resident_memory_bytes", "Resident memory", resident},
        {"process_cpu_seconds_total", "User and system CPU time", (double)clock() / CLOCKS_PER_SEC},
    };
    Buffer text = {};
    metrics_print(&service->metrics, &text);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        metrics_print_value(&text, values[i].name, values[i].help, values[i].value);
    if (text.failed) buffer_destroy(&text);
    exchange_reply_text(visit->exchange, 200, "text/plain; version=0.0.4; charset=utf-8", text.bytes);
}
