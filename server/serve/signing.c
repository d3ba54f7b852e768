// POST /v1/sign: makes a URL that needs no token, from a path and query or from a JSON request.
#include "server/serve/routes.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 3600, MOST_SECONDS = 366 * 86400, LONGEST_URL = 30000 };

// What browsers and HTTP libraries would escape must be escaped before signing.
static void append_escaped(Buffer *url, const char *text, const char *kept) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        buffer_format(url, isalnum(*at) || strchr(kept, *at) ? "%c" : "%%%02X", *at);
}

static bool url_from_text(const cJSON *item, Buffer *url, Error *error) {
    const char *text = cJSON_GetStringValue(item);
    const char *slashes = text && *text != '/' ? strstr(text, "://") : NULL;
    if (slashes) text = strchr(slashes + 3, '/');
    if (!text || strncmp(text, "/v1/", 4) != 0) {
        error_set(error, ERROR_REQUEST, "`url` must be a path under /v1/, such as /v1/render?effect=water");
        return error_point_to(error, "/url");
    }
    append_escaped(url, text, "-._~!$&()*+,;=:@/?%");
    return true;
}

static bool url_from_request(const cJSON *json, Files *library, Buffer *url, Error *error) {
    char *text = cJSON_PrintUnformatted(json);
    Request *request = request_create(library);
    bool valid = text && request
                     ? request_add_json(request, text, strlen(text), error) && request_finish(request, error)
                     : error_out_of_memory(error);
    if (valid) {
        buffer_format(url, "/v1/render?request=");
        append_escaped(url, text, "-._~,:");
    }
    if (request) request_release(request);
    free(text);
    return valid;
}

static bool take_lifetime(cJSON *body, double *seconds, Error *error) {
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(body, "expires_in");
    *seconds = given ? cJSON_GetNumberValue(given) : DEFAULT_SECONDS;
    cJSON_DeleteItemFromObjectCaseSensitive(body, "expires_in");
    if (*seconds > 0 && *seconds <= MOST_SECONDS) return true;
    error_set(error, ERROR_REQUEST, "`expires_in` must be a number of seconds, above 0 and at most %d", MOST_SECONDS);
    return error_point_to(error, "/expires_in");
}

static bool choose_url(const cJSON *body, Files *library, Buffer *url, Error *error) {
    const cJSON *text = cJSON_GetObjectItemCaseSensitive(body, "url");
    if (!text) return url_from_request(body, library, url, error);
    const cJSON *other = body->child == text ? text->next : body->child;
    if (other) return error_set(error, ERROR_REQUEST, "`%s` cannot be given beside `url`", other->string);
    return url_from_text(text, url, error);
}

static cJSON *sign_body(Service *service, cJSON *body, Error *error) {
    double seconds;
    Buffer url = {};
    cJSON *reply = NULL;
    if (take_lifetime(body, &seconds, error) && choose_url(body, service_files(service), &url, error)) {
        int64_t expires = time(NULL) + (int64_t)ceil(seconds);
        access_sign(&service->access, &url, expires);
        if (url.size > LONGEST_URL) error_set(error, ERROR_REQUEST, "the URL would be over %d bytes long", LONGEST_URL);
        if (!url.failed && !error->kind && (reply = cJSON_CreateObject())) {
            cJSON_AddStringToObject(reply, "url", url.bytes);
            cJSON_AddNumberToObject(reply, "expires", (double)expires);
        }
    }
    buffer_destroy(&url);
    return reply;
}

void handle_sign(Visit *visit) {
    const Buffer *text = &visit->intake.body;
    const char *end;
    bool fits = text->size && text->size <= LONGEST_URL;
    cJSON *body = fits ? cJSON_ParseWithLengthOpts(text->bytes, text->size + 1, &end, true) : NULL;
    Error error = {};
    if (!cJSON_IsObject(body))
        error_set(&error, ERROR_REQUEST, "the body must be a JSON object of at most %d bytes, such as %s", LONGEST_URL,
                  "{\"url\": \"/v1/render?effect=water\", \"expires_in\": 3600}");
    cJSON *reply = error.kind ? NULL : sign_body(visit->service, body, &error);
    cJSON_Delete(body);
    if (error.kind) {
        exchange_fail(visit->exchange, 0, &error);
    } else {
        exchange_reply_json(visit->exchange, 200, reply);
    }
}
