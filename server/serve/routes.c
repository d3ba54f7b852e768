// Which handler answers which method and path. api/openapi/routes.json describes the same routes.
#include "server/serve/routes.h"

#include "renderer/base/arena.h"

#include <string.h>

static const char RENDER_AS[] = "/v1/render.{format}", PAGE[] = "/";

static const Route ROUTES[] = {
    {"GET", "/v1/render", handle_render, BODY_REQUEST},
    {"POST", "/v1/render", handle_render, BODY_REQUEST},
    {"GET", RENDER_AS, handle_render, BODY_REQUEST},
    {"POST", RENDER_AS, handle_render, BODY_REQUEST},
    {"GET", "/v1/effects", handle_effects},
    {"GET", "/v1/effects/{name}", handle_effect},
    {"GET", "/v1/library", handle_library},
    {"POST", "/v1/inspect", handle_inspect, BODY_REQUEST},
    {"POST", "/v1/previews", handle_preview_create, BODY_REQUEST},
    {"GET", "/v1/previews/{id}", handle_preview_read},
    {"PATCH", "/v1/previews/{id}", handle_preview_patch, BODY_PATCH},
    {"DELETE", "/v1/previews/{id}", handle_preview_delete},
    {"GET", "/v1/previews/{id}/stream", handle_preview_stream},
    {"GET", "/v1/previews/{id}/frame", handle_preview_frame},
    {"POST", "/v1/projects", handle_project_create, BODY_REQUEST},
    {"GET", "/v1/projects/{id}", handle_project_read},
    {"DELETE", "/v1/projects/{id}", handle_project_delete},
    {"GET", "/v1/projects/{id}/file", handle_project_file},
    {"GET", "/v1/watch", handle_watch},
    {"POST", "/v1/sign", handle_sign, BODY_JSON},
    {"GET", "/healthz", handle_health, BODY_IGNORED, true},
    {"GET", "/readyz", handle_readiness, BODY_IGNORED, true},
    {"GET", "/metrics", handle_metrics},
    {"GET", "/openapi.json", handle_specification, BODY_IGNORED, true},
    {"GET", PAGE, handle_page, BODY_IGNORED, true},
};

static bool path_matches(const char *pattern, const char *path, Span *parameter) {
    *parameter = (Span){""};
    if (pattern == PAGE) return page_file(path);
    size_t before = strcspn(pattern, "{");
    if (!pattern[before]) return !strcmp(pattern, path);
    if (strncmp(pattern, path, before) != 0) return false;
    *parameter = (Span){path + before, strcspn(path + before, "/")};
    return parameter->size && !strcmp(strchr(pattern, '}') + 1, parameter->bytes + parameter->size);
}

RouteMatch route_match(const char *method, const char *path) {
    RouteMatch match = {};
    if (!strcmp(method, "HEAD")) method = "GET";
    size_t length = 0;
    for (const Route *route = ROUTES; route < ROUTES + COUNT_OF(ROUTES); route++) {
        Span parameter;
        if (!path_matches(route->pattern, path, &parameter)) continue;
        match.pattern = route->pattern;
        match.parameter = parameter;
        match.probe = route->handle == handle_health || route->handle == handle_readiness;
        if (!strcmp(route->method, method)) match.route = route;
        length += snprintf(match.allow + length, sizeof match.allow - length, "%s, ",
                           strcmp(route->method, "GET") != 0 ? route->method : "GET, HEAD");
    }
    snprintf(match.allow + length, sizeof match.allow - length, "OPTIONS");
    return match;
}

bool route_add_fields(const Route *route, Visit *visit, Error *error) {
    return route->pattern != RENDER_AS || request_add_field(visit->request, "format", visit->parameter, error);
}
