// Files that are built into the program: the web page and the OpenAPI document.
#include "api/openapi/openapi.h"
#include "renderer/base/arena.h"
#include "renderer/base/cache/hash.h"
#include "server/serve/routes.h"
#include "server/web/web.h"

#include <string.h>

static const char *media_type(const char *name) {
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(TYPES); i++)
        if (!strcmp(extension, TYPES[i][0])) return TYPES[i][1];
    return "text/plain; charset=utf-8";
}

static void reply_with_file(Exchange *exchange, const File *file) {
    Hash build = hash_of_build();
    HashText tag = hash_text(&build);
    exchange_add_header(exchange, "ETag", "\"%s\"", tag.text);
    exchange_add_header(exchange, "Cache-Control", "no-cache");
    if (exchange_any_header(exchange, "If-None-Match", header_lists_tag, tag.text)) {
        exchange_reply_unchanged(exchange, file->size);
    } else {
        exchange_reply(exchange, 200, media_type(file->name), (Span){file->bytes, file->size});
    }
}

const File *page_file(const char *path) {
    return *path == '/' ? file_list_find(web_files, path[1] ? path + 1 : "index.html") : NULL;
}

void handle_page(Visit *visit) {
    exchange_add_header(visit->exchange, "Content-Security-Policy",
                        "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob: data:; "
                        "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'self'");
    exchange_add_header(visit->exchange, "Referrer-Policy", "same-origin"); // The page's address may hold the token.
    reply_with_file(visit->exchange, page_file(visit->exchange->path));
}

void handle_specification(Visit *visit) {
    static char *text;
    Error error = {};
    if (text || (text = openapi_text())) {
        reply_with_file(visit->exchange, &(File){.name = "openapi.json", .bytes = text, .size = strlen(text)});
    } else {
        error_out_of_memory(&error);
        exchange_fail(visit->exchange, 0, &error);
    }
}
