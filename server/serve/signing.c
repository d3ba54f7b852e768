// POST /v1/sign: makes a URL that needs no token, from a path and query or from a JSON request. What it would render is
// loaded first, so that a mistake shows now, and not as a broken picture on a page.
#include "api/problem/text.h"
#include "renderer/assets/effects.h"
#include "server/serve/routes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 3600, MOST_SECONDS = 366 * 86400, LONGEST_URL = 30000 };

typedef struct Signing {
    double seconds;
    char url[LONGEST_URL + 1];
} Signing;

// What browsers and HTTP libraries would escape must be escaped before signing.
static bool url_from_text(const cJSON *item, Buffer *url, Error *error) {
    const char *text = cJSON_GetStringValue(item);
    const char *slashes = text && *text != '/' ? strstr(text, "://") : NULL;
    if (slashes) text = strchr(slashes + 3, '/');
    if (!text || strncmp(text, "/v1/", 4) != 0) {
        error_set(error, ERROR_REQUEST, "`url` must be a path under /v1/, such as /v1/render?effect=water");
        return error_point_to(error, "/url");
    }
    text_append_url(url, text, "-._~!$&()*+,;=:@/?%");
    return true;
}

static bool url_from_request(const cJSON *json, Buffer *url, Error *error) {
    char *text = cJSON_PrintUnformatted(json);
    if (!text) return error_out_of_memory(error);
    buffer_format(url, "/v1/render?request=");
    text_append_url(url, text, "-._~,:");
    free(text);
    return true;
}

static bool take_lifetime(cJSON *body, double *seconds, Error *error) {
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(body, "expires_in");
    *seconds = given ? cJSON_GetNumberValue(given) : DEFAULT_SECONDS;
    cJSON_DeleteItemFromObjectCaseSensitive(body, "expires_in");
    if (*seconds > 0 && *seconds <= MOST_SECONDS) return true;
    error_set(error, ERROR_REQUEST, "`expires_in` must be a number of seconds, above 0 and at most %d", MOST_SECONDS);
    return error_point_to(error, "/expires_in");
}

static bool choose_url(const cJSON *body, Buffer *url, Error *error) {
    const cJSON *text = cJSON_GetObjectItemCaseSensitive(body, "url");
    if (!text) return url_from_request(body, url, error);
    const cJSON *other = body->child == text ? text->next : body->child;
    if (other) return error_set(error, ERROR_REQUEST, "`%s` cannot be given beside `url`", other->string);
    return url_from_text(text, url, error);
}

static bool read_body(const Buffer *text, Signing *signing, Error *error) {
    const char *end;
    bool fits = text->size && text->size <= LONGEST_URL;
    cJSON *body = fits ? cJSON_ParseWithLengthOpts(text->bytes, text->size + 1, &end, true) : NULL;
    Buffer url = {};
    if (!cJSON_IsObject(body)) {
        error_set(error, ERROR_REQUEST, "the body must be a JSON object of at most %d bytes, such as %s", LONGEST_URL,
                  "{\"url\": \"/v1/render?effect=water\", \"expires_in\": 3600}");
    } else if (take_lifetime(body, &signing->seconds, error) && choose_url(body, &url, error)) {
        if (url.failed) error_out_of_memory(error);
        if (url.size > LONGEST_URL) error_set(error, ERROR_REQUEST, "the URL would be over %d bytes long", LONGEST_URL);
        if (!error->kind) memcpy(signing->url, url.bytes, url.size + 1);
    }
    buffer_destroy(&url);
    cJSON_Delete(body);
    return !error->kind;
}

static void sign(Visit *visit) {
    if (visit->error.kind) return exchange_fail(visit->exchange, 0, &visit->error);
    const Signing *signing = visit->state;
    int64_t expires = time(NULL) + (int64_t)ceil(signing->seconds);
    Buffer url = {};
    buffer_format(&url, "%s", signing->url);
    access_sign(&visit->service->access, &url, expires);
    cJSON *reply = url.failed ? NULL : cJSON_CreateObject();
    cJSON_AddStringToObject(reply, "url", url.bytes);
    cJSON_AddNumberToObject(reply, "expires", (double)expires);
    buffer_destroy(&url);
    exchange_reply_json(visit->exchange, 200, reply);
}

// A project's id is plain, so it needs no decoding. NULL for none.
static const char *project_in(const char *query, char id[static 256]) {
    for (const char *field = query; field && *field; field += strcspn(field, "&")) {
        field += *field == '&';
        if (sscanf(field, "project=%255[^&]", id) == 1) return id;
    }
    return NULL;
}

static void try_render(Visit *visit, const RouteMatch *match, char *query) {
    const char *project = project_in(query, (char[256]){});
    Files *files = project ? projects_find(visit, project) : service_files(visit->service);
    if ((project && !files) || !visit_fits_queue(visit)) return;
    Error *error = &visit->error;
    Request *request = visit->request = request_create(files);
    snprintf(visit->parameter, sizeof visit->parameter, "%.*s", (int)match->parameter.size, match->parameter.bytes);
    if (!request) error_out_of_memory(error);
    if (request && intake_add_query_text(query, request, error) && route_add_fields(match->route, visit, error) &&
        request_finish(request, error))
        visit_ask(visit, &(StreamSettings){.task = TASK_LOAD, .request = request, .output = request->output}, sign);
    else
        sign(visit);
}

void handle_sign(Visit *visit) {
    Signing *signing = visit_make_state(visit, sizeof *signing);
    if (!signing) return;
    if (!read_body(&visit->intake.body, signing, &visit->error)) return sign(visit);
    char text[sizeof signing->url], *query = memcpy(text, signing->url, sizeof text), *path = strsep(&query, "?");
    MHD_http_unescape(path);
    RouteMatch match = route_match("GET", path);
    if (match.route && match.route->handle == handle_render) return try_render(visit, &match, query);
    if (!match.route || (match.route->handle == handle_effect && !effect_shader(match.parameter.bytes))) {
        error_set(&visit->error, ERROR_REQUEST, "there is nothing to GET at %s", path);
        error_point_to(&visit->error, "/url");
    }
    sign(visit);
}
