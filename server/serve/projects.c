// /v1/projects: the HTTP face of server/preview/project.h. The files of --watch are a project too.
#include "api/problem/text.h"
#include "renderer/base/memory.h"
#include "server/serve/routes.h"

#include <string.h>

Files *projects_find(Visit *visit, const char *id) {
    Service *service = visit->service;
    Files *files = service->watch && !strcmp(id, "watch") ? watch_snapshot(service->watch)->project
                                                          : project_find(&service->projects, id);
    if (files) return files;
    error_set(&visit->error, ERROR_REQUEST, "there is no such project; it may have expired");
    error_point_to(&visit->error, "/project");
    exchange_fail(visit->exchange, 404, &visit->error);
    return NULL;
}

static void add_name(void *names, const File *file) { json_add_text(names, NULL, file->name); }

static cJSON *list_files(Files *files) {
    cJSON *listing = cJSON_CreateObject(), *names = cJSON_AddArrayToObject(listing, "files");
    if (names) files_each(files, add_name, names);
    return listing;
}

static void reply_with_listing(Visit *visit, int status, const char *id, cJSON *listing) {
    cJSON_AddStringToObject(listing, "id", id);
    exchange_add_header(visit->exchange, "Cache-Control", "no-store");
    exchange_reply_json(visit->exchange, status, listing);
}

static void unpack(Visit *visit) {
    MemoryAccount account = {};
    Error failure = {};
    memory_enter(&account);
    if (files_make_project(visit->request->files, &failure)) visit->result = list_files(visit->request->files);
    memory_enter(NULL);
    if (account.wanted) budget_refuse(account.wanted, &visit->error);
    if (!visit->error.kind) visit->error = failure;
    memory_close(&account);
}

static void keep(Visit *visit) {
    const char *id = project_create(&visit->service->projects, visit->request->files, &visit->error);
    if (!id) {
        exchange_fail(visit->exchange, 0, &visit->error);
        return;
    }
    exchange_add_header(visit->exchange, "Location", "/v1/projects/%s", id);
    reply_with_listing(visit, 201, id, visit->result);
    visit->result = NULL;
}

void handle_project_create(Visit *visit) { visit_block(visit, unpack, keep); }

void handle_project_read(Visit *visit) {
    Files *files = projects_find(visit, visit->parameter);
    if (files) reply_with_listing(visit, 200, visit->parameter, list_files(files));
}

void handle_project_delete(Visit *visit) {
    if (!projects_find(visit, visit->parameter)) return;
    project_delete(&visit->service->projects, visit->parameter);
    exchange_reply(visit->exchange, 204, NULL, (Span){""});
}

// The request is there to keep the bytes until they have been sent.
void handle_project_file(Visit *visit) {
    const char *name = exchange_query(visit->exchange, "name");
    Files *files = projects_find(visit, visit->parameter);
    if (!files) return;
    const File *file = name ? files_find(files, FILE_BY_PATH, name, NULL, &(Error){}) : NULL;
    if (!file || files_origin(files, file) != FILE_FROM_CLIENT) {
        exchange_refuse(visit->exchange, 404, "the project has no file of that `name`");
    } else if ((visit->request = request_create(files))) {
        exchange_add_header(visit->exchange, "Cache-Control", "no-store");
        exchange_reply(visit->exchange, 200, "application/octet-stream", (Span){file->bytes, file->size});
    } else {
        exchange_reply_json(visit->exchange, 503, NULL);
    }
}
