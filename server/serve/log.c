// The request log. It holds no query and no preview's id, since both can carry secrets.
#include "server/serve/log.h"

#include "api/problem/problem.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

void log_identify(Exchange *exchange) {
    static const char PLAIN[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_.";
    const char *given = exchange_header(exchange, "X-Request-Id");
    if (given && *given && strlen(given) < sizeof exchange->id && !given[strspn(given, PLAIN)]) {
        snprintf(exchange->id, sizeof exchange->id, "%s", given);
    } else {
        uint8_t random[8];
        randombytes_buf(random, sizeof random);
        sodium_bin2hex(exchange->id, sizeof exchange->id, random, sizeof random);
    }
    exchange_add_header(exchange, "X-Request-Id", "%s", exchange->id);
}

static void add_text(cJSON *line, const char *name, const char *text) {
    char start[200]; // A line must fit in PIPE_BUF, which is the room that poll promises.
    snprintf(start, sizeof start, "%s", text);
    cJSON_AddItemToObjectCS(line, name, json_create_text(start));
}

static void add_time(cJSON *line) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char text[40];
    size_t length = strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &(struct tm){}));
    snprintf(text + length, sizeof text - length, ".%03ldZ", now.tv_nsec / 1000000);
    add_text(line, "time", text);
}

// NULL when it could not be written without blocking.
static cJSON *begin_line(void) {
    struct pollfd output = {STDERR_FILENO, POLLOUT};
    cJSON *line = poll(&output, 1, 0) == 1 ? cJSON_CreateObject() : NULL;
    if (line) add_time(line);
    return line;
}

static bool end_line(cJSON *line) {
    char text[PIPE_BUF];
    bool printed = cJSON_PrintPreallocated(line, text, sizeof text - 1, false);
    cJSON_Delete(line);
    if (!printed) return false;
    size_t size = strlen(text);
    text[size++] = '\n';
    return write(STDERR_FILENO, text, size) == (ssize_t)size;
}

void log_remark(const char *format, ...) {
    char text[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cJSON *line = begin_line();
    if (!line) return;
    cJSON_AddItemToObjectCS(line, "error", json_create_text(text));
    end_line(line);
}

bool log_exchange(const Exchange *exchange) {
    cJSON *line = begin_line();
    if (!line) return false;
    add_text(line, "id", exchange->id);
    add_text(line, "client", exchange->peer);
    add_text(line, "method", exchange->method);
    add_text(line, "path", exchange->route && strstr(exchange->route, "{id}") ? exchange->route : exchange->path);
    cJSON_AddNumberToObject(line, "status", exchange_outcome(exchange));
    cJSON_AddNumberToObject(line, "bytes", (double)exchange->sent);
    cJSON_AddNumberToObject(line, "ms", round((double)(uv_hrtime() - exchange->started) * 1e-4) / 100);
    cJSON_AddBoolToObject(line, "complete", exchange->delivered);
    if (exchange->failure[0]) add_text(line, "error", exchange->failure);
    return end_line(line);
}
