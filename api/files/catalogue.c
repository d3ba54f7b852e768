// Sorted indexes over a list of files.
#include "api/files/catalogue.h"

#include "api/files/folder.h"
#include "api/files/path.h"
#include "api/problem/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// A shader's name and a GUID come first in their files, after any licence.
enum { HEAD_SIZE = 16 << 10, GUID_LENGTH = 32 };

bool catalogue_add(Catalogue *catalogue, const char *name, const File *file) {
    if (!file) name = arena_copy(&catalogue->arena, name, strlen(name));
    CatalogueItem *item = name ? LIST_PUSH(&catalogue->arena, catalogue->items) : NULL;
    if (item) *item = (CatalogueItem){path_base_name(name), name, file};
    return item;
}

void catalogue_destroy(Catalogue *catalogue) {
    arena_destroy(&catalogue->arena);
    *catalogue = CATALOGUE_EMPTY;
}

static const char *head_of(const CatalogueItem *item, char head[static HEAD_SIZE]) {
    if (item->file) return item->file->bytes;
    int descriptor = open(item->name, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? 0 : read(descriptor, head, HEAD_SIZE - 1);
    if (descriptor >= 0) close(descriptor);
    head[size < 0 ? 0 : size] = '\0';
    return head;
}

// The first quoted text outside comments.
static const char *shader_name_in(const char *text, size_t *length) {
    while (text && (text = strpbrk(text, "/\"")) && *text == '/')
        text = text[1] == '/' ? strpbrk(text, "\r\n") : text[1] == '*' ? strstr(text + 2, "*/") : text + 1;
    if (!text) return NULL;
    *length = strcspn(text + 1, "\"\n");
    return text + 1;
}

static const char *guid_in(const char *text, size_t *length) {
    if (!(text = strstr(text, "guid:"))) return NULL;
    text += strlen("guid:");
    text += strspn(text, " \t");
    *length = strspn(text, "0123456789abcdefABCDEF");
    return *length == GUID_LENGTH ? text : NULL;
}

static bool index_item(Catalogue *catalogue, FileReference kind, CatalogueItem item) {
    if (kind != FILE_BY_PATH) {
        if (!text_has_extension(item.name, kind == FILE_BY_GUID ? "meta" : "shader")) return true;
        char head[HEAD_SIZE];
        size_t length;
        const char *key = (kind == FILE_BY_GUID ? guid_in : shader_name_in)(head_of(&item, head), &length);
        if (!key) return true;
        if (!(item.key = arena_copy(&catalogue->arena, key, length))) return false;
    }
    CatalogueItem *slot = LIST_PUSH(&catalogue->arena, catalogue->indexes[kind].items);
    if (slot) *slot = item;
    return slot;
}

static int compare_items(const void *first, const void *second) {
    const CatalogueItem *a = first, *b = second;
    int order = strcasecmp(a->key, b->key);
    return order ? order : strcmp(a->name, b->name);
}

static bool build_index(Catalogue *catalogue, FileReference kind) {
    auto index = &catalogue->indexes[kind];
    pthread_mutex_lock(&catalogue->lock);
    if (!index->built) {
        index->items.count = 0;
        index->built = true;
        for (size_t i = 0; i < catalogue->items.count && index->built; i++)
            index->built = index_item(catalogue, kind, catalogue->items.items[i]);
        if (index->items.count) qsort(index->items.items, index->items.count, sizeof(CatalogueItem), compare_items);
    }
    bool built = index->built;
    pthread_mutex_unlock(&catalogue->lock);
    return built;
}

typedef struct Matches {
    const CatalogueItem *items;
    size_t count;
} Matches;

static Matches matches_of(Catalogue *catalogue, FileReference kind, const char *key, Error *error) {
    if (!build_index(catalogue, kind)) {
        error_out_of_memory(error);
        return (Matches){};
    }
    const CatalogueItem *items = catalogue->indexes[kind].items.items;
    size_t count = catalogue->indexes[kind].items.count, first = 0;
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (strcasecmp(items[middle].key, key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t end = first;
    while (end < count && !strcasecmp(items[end].key, key)) end++;
    return (Matches){end > first ? items + first : NULL, end - first};
}

const CatalogueItem *catalogue_at(Catalogue *catalogue, const char *name, Error *error) {
    Matches matches = matches_of(catalogue, FILE_BY_PATH, path_base_name(name), error);
    const CatalogueItem *in_other_case = NULL;
    size_t others = 0;
    for (size_t i = 0; i < matches.count; i++) {
        if (!strcmp(matches.items[i].name, name)) return &matches.items[i];
        if (!strcasecmp(matches.items[i].name, name)) in_other_case = &matches.items[i], others++;
    }
    return others == 1 ? in_other_case : NULL;
}

// The folders that two paths share, counted from their ends.
static size_t shared_end(const char *a, const char *b) {
    size_t folders = 0;
    for (size_t i = strlen(a), j = strlen(b);; i--, j--) {
        bool a_ends = !i || a[i - 1] == '/', b_ends = !j || b[j - 1] == '/';
        folders += a_ends && b_ends;
        if (!i || !j || strncasecmp(a + i - 1, b + j - 1, 1) != 0) return folders;
    }
}

// The folders that two paths share, counted from their starts.
static size_t shared_start(const char *a, const char *b) {
    size_t folders = 0;
    for (; *a && *a == *b; a++, b++) folders += *a == '/';
    return folders;
}

static const CatalogueItem *asset_of(Catalogue *catalogue, const CatalogueItem *meta, Error *error) {
    Path asset = path_join("", meta->name);
    char *dot = strrchr(asset.text, '.');
    if (dot) *dot = '\0';
    return catalogue_at(catalogue, asset.text, error);
}

const CatalogueItem *catalogue_search(Catalogue *catalogue, FileReference kind, const char *reference, const char *from,
                                      Error *error) {
    char guid[GUID_LENGTH + 1];
    snprintf(guid, sizeof guid, "%s", reference);
    const char *key = kind == FILE_BY_PATH ? path_base_name(reference) : kind == FILE_BY_GUID ? guid : reference;
    bool wants_asset = kind == FILE_BY_GUID && !text_has_extension(reference, "meta");
    Matches matches = matches_of(catalogue, kind, key, error);
    const CatalogueItem *best = NULL, *tied = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < matches.count; i++) {
        const CatalogueItem *item = wants_asset ? asset_of(catalogue, &matches.items[i], error) : &matches.items[i];
        if (!item) continue;
        size_t score = kind == FILE_BY_PATH ? shared_end(item->name, reference) : shared_start(item->name, from);
        if (!best || score > best_score)
            best = item, best_score = score, tied = NULL;
        else if (score == best_score && strcmp(item->name, best->name) != 0)
            tied = item;
    }
    if (!tied) return best;
    error_set(error, ERROR_REQUEST, "\"%s\" is ambiguous: it could be %s or %s", reference, best->name, tied->name);
    return NULL;
}
