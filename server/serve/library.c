// GET /v1/library: the library's materials, shaders, graphs, models, prefabs and scenes, a page at a time.
#include "api/problem/text.h"
#include "renderer/assets/asset.h"
#include "server/serve/routes.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PAGE = 200, LARGEST_PAGE = 1000 };

static const struct {
    const char *name, *extension;
    AssetKind asset;
} KINDS[] = {
    {"material", NULL, ASSET_MATERIAL}, {"shader", "shader"},           {"graph", "shadergraph"},
    {"model", NULL, ASSET_MODEL},       {"prefab", NULL, ASSET_PREFAB}, {"scene", NULL, ASSET_SCENE},
};

// COUNT_OF(KINDS) for a file that is not listed.
static size_t kind_of(const File *file) {
    size_t kind = 0;
    for (AssetKind asset = asset_kind(file->name); kind < COUNT_OF(KINDS); kind++)
        if (KINDS[kind].extension ? text_has_extension(file->name, KINDS[kind].extension) : KINDS[kind].asset == asset)
            break;
    return kind;
}

typedef struct Indexing {
    LibraryIndex *index;
    Error *error;
} Indexing;

static void index_file(void *context, const File *file) {
    const Indexing *indexing = context;
    if (kind_of(file) == COUNT_OF(KINDS)) return;
    const File **place = LIST_PUSH(&indexing->index->arena, indexing->index->files);
    if (place)
        *place = file;
    else
        error_out_of_memory(indexing->error);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(const File *const *)a)->name, (*(const File *const *)b)->name);
}

bool library_index_build(LibraryIndex *index, Files *library, Error *error) {
    index->arena.limit = SIZE_MAX / 2;
    files_each(library, index_file, &(Indexing){.index = index, .error = error});
    const File **files = index->files.items;
    if (files) qsort(files, index->files.count, sizeof *files, compare_paths);
    // Two bundles may have a path in common.
    size_t kept = 0;
    for (size_t i = 0; files && i < index->files.count; i++)
        if (!kept || compare_paths(&files[kept - 1], &files[i])) files[kept++] = files[i];
    index->files.count = kept;
    return !error->kind;
}

void library_index_destroy(LibraryIndex *index) { arena_destroy(&index->arena); }

typedef struct LibraryListing {
    const char *kinds, *words, *after;
    unsigned kind_mask;
    size_t limit;
    Error error;
} LibraryListing;

static bool read_kinds(LibraryListing *listing) {
    const char *rest = listing->kinds;
    for (Span name; header_next_member(&rest, &name);) {
        size_t kind = 0;
        while (kind < COUNT_OF(KINDS) && !span_is(name, KINDS[kind].name)) kind++;
        if (kind == COUNT_OF(KINDS))
            return error_set(&listing->error, ERROR_REQUEST,
                             "`kind` takes material, shader, graph, model, prefab and scene, not \"%.*s\"",
                             (int)name.size, name.bytes);
        listing->kind_mask |= 1U << kind;
    }
    return true;
}

static bool read_field(void *context, Span name, Span value) {
    LibraryListing *listing = context;
    char *end;
    if (!strcmp(name.bytes, "kind")) {
        listing->kinds = value.bytes;
        return read_kinds(listing);
    }
    if (!strcmp(name.bytes, "q")) return (listing->words = value.bytes);
    if (!strcmp(name.bytes, "after")) return (listing->after = value.bytes);
    if (strcmp(name.bytes, "limit") != 0)
        return access_owns_field(name.bytes) ||
               error_set(&listing->error, ERROR_REQUEST, "the library takes kind, q, limit and after, not `%s`",
                         name.bytes);
    listing->limit = strtoul(value.bytes, &end, 10);
    return (!*end && listing->limit - 1 < LARGEST_PAGE) ||
           error_set(&listing->error, ERROR_REQUEST, "`limit` must be from 1 to %d", LARGEST_PAGE);
}

static void add_item(cJSON *items, const File *file) {
    cJSON *item = cJSON_CreateObject();
    json_add_text(item, "path", file->name);
    cJSON_AddStringToObject(item, "kind", KINDS[kind_of(file)].name);
    cJSON_AddNumberToObject(item, "size", (double)file->size);
    if (!cJSON_AddItemToArray(items, item)) cJSON_Delete(item);
}

static cJSON *link_after(const LibraryListing *listing, const File *last) {
    Buffer url = {};
    buffer_format(&url, "/v1/library?limit=%zu", listing->limit);
    for (size_t kind = 0, listed = 0; kind < COUNT_OF(KINDS); kind++)
        if (listing->kind_mask >> kind & 1) buffer_format(&url, "%s%s", listed++ ? "," : "&kind=", KINDS[kind].name);
    if (*listing->words) buffer_format(&url, "&q=");
    text_append_url(&url, listing->words, "-._~/");
    buffer_format(&url, "&after=");
    text_append_url(&url, last->name, "-._~/");
    cJSON *link = url.failed ? NULL : cJSON_CreateString(url.bytes);
    buffer_destroy(&url);
    return link;
}

void handle_library(Visit *visit) {
    LibraryListing listing = {.words = "", .after = "", .limit = DEFAULT_PAGE};
    exchange_each_query(visit->exchange, read_field, &listing);
    if (listing.error.kind) return exchange_fail(visit->exchange, 0, &listing.error);
    const LibraryIndex *index = &visit->service->library_index;
    cJSON *page = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(page, "items");
    const File *last = NULL;
    size_t total = 0, later = 0;
    for (size_t i = 0; i < index->files.count; i++) {
        const File *file = index->files.items[i];
        if (!strcasestr(file->name, listing.words) || (listing.kind_mask && !(listing.kind_mask >> kind_of(file) & 1)))
            continue;
        total++;
        if (strcmp(file->name, listing.after) > 0 && later++ < listing.limit) add_item(items, last = file);
    }
    cJSON_AddNumberToObject(page, "total", (double)total);
    cJSON_AddItemToObjectCS(page, "next",
                            last && later > listing.limit ? link_after(&listing, last) : cJSON_CreateNull());
    exchange_add_header(visit->exchange, "Cache-Control", "no-cache");
    exchange_reply_json(visit->exchange, 200, page);
}
