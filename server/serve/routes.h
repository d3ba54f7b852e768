// The table of routes, and the handlers that it names.
#pragma once

#include "server/serve/service.h"

typedef struct RouteMatch {
    const char *pattern; // NULL when no route has this path.
    const Route *route;  // NULL when none of those takes this method.
    Span parameter;
    char allow[64]; // The methods that the path takes.
    bool probe;     // A health check, which is answered whoever asks and whenever.
} RouteMatch;

RouteMatch route_match(const char *method, const char *path);
// Gives the visit's request the fields that a route's path implies, given the visit's `parameter`.
bool route_add_fields(const Route *route, Visit *visit, Error *error);

// render.c
void handle_render(Visit *visit);
// Replies with a variation on a request's output.
void render_reply(Visit *visit, Request *request, const Output *output);

// catalogue.c
void handle_effects(Visit *visit);
void handle_effect(Visit *visit);
void handle_inspect(Visit *visit);

// previews.c
void handle_preview_create(Visit *visit);
void handle_preview_read(Visit *visit);
void handle_preview_patch(Visit *visit);
void handle_preview_delete(Visit *visit);
void handle_preview_stream(Visit *visit);
void handle_preview_frame(Visit *visit);

// projects.c
void handle_project_create(Visit *visit);
void handle_project_read(Visit *visit);
void handle_project_delete(Visit *visit);
void handle_project_file(Visit *visit);
// A project's files. It replies with the refusal when it returns NULL.
Files *projects_find(Visit *visit, const char *id);

// watching.c
void handle_watch(Visit *visit);
// Answers those who wait for the watched files to change. The context is the service.
void watching_notify(void *context);

// library.c
void handle_library(Visit *visit);

// signing.c
void handle_sign(Visit *visit);

// operations.c
void handle_health(Visit *visit);
// Finds out whether anything can be rendered, and logs why not.
void readiness_try(Service *service);
void handle_readiness(Visit *visit);
void handle_metrics(Visit *visit);

// page.c
void handle_page(Visit *visit);
void handle_specification(Visit *visit);
// The page's file at this path, or NULL.
const File *page_file(const char *path);
