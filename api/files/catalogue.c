// Sorted indexes over a list of files.
#include "api/files/catalogue.h"

#include "api/files/folder.h"
#include "api/files/spelling.h"
#include "api/files/uses.h"
#include "api/problem/text.h"
#include "renderer/assets/asset.h"
#include "renderer/assets/shader/names.h"
#include "renderer/base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A GUID or a shader's name comes first in its file. The long head is for those that begin with a licence.
enum { SHORT_HEAD = 512, LONG_HEAD = 64 << 10, MOST_HEAD_BYTES = 8 << 20 };

typedef LIST(CatalogueItem) ItemList;

bool catalogue_add(Catalogue *catalogue, const char *name, const File *file) {
    if (!file) name = arena_copy(&catalogue->arena, name, strlen(name));
    CatalogueItem *item = name ? LIST_PUSH(&catalogue->arena, catalogue->items) : NULL;
    if (item) *item = (CatalogueItem){path_base_name(name), name, file};
    return item;
}

void catalogue_destroy(Catalogue *catalogue) {
    for (size_t i = 0; i < COUNT_OF(catalogue->indexes); i++) arena_destroy(&catalogue->indexes[i].arena);
    arena_destroy(&catalogue->arena);
    *catalogue = CATALOGUE_EMPTY;
}

// Appends the start of the file as a text.
static void put_head(const CatalogueItem *item, size_t most, Buffer *heads) {
    char bytes[LONG_HEAD];
    ssize_t size = item->file ? (ssize_t)(item->file->size < most ? item->file->size : most) : 0;
    int descriptor = item->file ? -1 : open(item->name, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        size = read(descriptor, bytes, most);
        close(descriptor);
    }
    const char *head = item->file ? item->file->bytes : bytes;
    buffer_append(heads, head, size > 0 ? strnlen(head, (size_t)size) : 0);
    buffer_put_text(heads, "");
}

static void put_guids(const Buffer *heads, Buffer *guids) {
    for (const char *head = heads->bytes; head < heads->bytes + heads->size; head += strlen(head) + 1) {
        const char *guid = strstr(head, "guid:");
        guid = guid ? guid + strlen("guid:") : "";
        guid += strspn(guid, " \t");
        if (strspn(guid, "0123456789abcdefABCDEF") == GUID_LENGTH) buffer_append(guids, guid, GUID_LENGTH);
        buffer_put_text(guids, "");
    }
}

// Gives keys to the items from `*next` on that lack one, as far as one batch of heads goes.
static bool read_some_keys(FileReference kind, size_t head_size, ItemList items, size_t *next, Arena *arena,
                           Error *error) {
    Buffer heads = {}, keys = {};
    size_t first = *next;
    for (; *next < items.count && heads.size < MOST_HEAD_BYTES; ++*next)
        if (!items.items[*next].key) put_head(&items.items[*next], head_size, &heads);
    bool read = !heads.failed;
    if (read && heads.size && kind == FILE_BY_GUID) put_guids(&heads, &keys);
    if (read && heads.size && kind == FILE_BY_SHADER_NAME) read = shader_read_names(&heads, &keys, error);
    read &= !keys.failed;
    Reader reader = {.at = keys.bytes, .end = keys.size ? keys.bytes + keys.size : keys.bytes};
    for (CatalogueItem *item = items.items + first; read && item < items.items + *next; item++) {
        const char *key = item->key ? "" : reader_text(&reader);
        if (*key) read = (item->key = arena_copy(arena, key, strlen(key)));
    }
    buffer_destroy(&heads);
    buffer_destroy(&keys);
    return read || error_out_of_memory(error);
}

// The items that an index of this kind is about. Those whose files say no key are left without one.
static bool gather(const Catalogue *catalogue, FileReference kind, Arena *arena, ItemList *items, Error *error) {
    for (size_t i = 0; i < catalogue->items.count; i++) {
        CatalogueItem item = catalogue->items.items[i];
        if (kind != FILE_BY_PATH && !text_has_extension(item.name, kind == FILE_BY_GUID ? "meta" : "shader")) continue;
        if (kind != FILE_BY_PATH) item.key = NULL;
        CatalogueItem *slot = LIST_PUSH(arena, *items);
        if (!slot) return error_out_of_memory(error);
        *slot = item;
    }
    static const size_t HEADS[] = {SHORT_HEAD, LONG_HEAD};
    for (size_t round = 0; round < COUNT_OF(HEADS); round++)
        for (size_t next = 0; next < items->count;)
            if (!read_some_keys(kind, HEADS[round], *items, &next, arena, error)) return false;
    return true;
}

// A file has an item for each material or shader that it may use.
static bool gather_uses(const Catalogue *catalogue, Arena *arena, ItemList *items, Error *error) {
    bool gathered = true;
    for (size_t i = 0; gathered && i < catalogue->items.count; i++) {
        Buffer guids = {};
        uses_list(&catalogue->items.items[i], &guids);
        gathered = !guids.failed;
        for (size_t at = 0; gathered && at < guids.size; at += GUID_LENGTH + 1) {
            CatalogueItem item = catalogue->items.items[i], *slot = LIST_PUSH(arena, *items);
            gathered = slot && (item.key = arena_copy(arena, guids.bytes + at, GUID_LENGTH));
            if (gathered) *slot = item;
        }
        buffer_destroy(&guids);
    }
    return gathered || error_out_of_memory(error);
}

static int compare_items(const void *first, const void *second) {
    const CatalogueItem *a = first, *b = second;
    int order = strcmp(a->key, b->key);
    return order ? order : strcmp(a->name, b->name);
}

static bool make_index(const Catalogue *catalogue, FileReference kind, CatalogueIndex *index, Error *error) {
    ItemList items = {};
    if (!(kind == FILE_BY_USE ? gather_uses(catalogue, &index->arena, &items, error)
                              : gather(catalogue, kind, &index->arena, &items, error)))
        return false;
    index->items = items.items;
    for (size_t i = 0; i < items.count; i++) {
        CatalogueItem item = items.items[i];
        if (!item.key) continue;
        Path key = spelling_key(item.key);
        if (!(item.key = arena_copy(&index->arena, key.text, strlen(key.text)))) return error_out_of_memory(error);
        index->items[index->count++] = item;
    }
    if (index->count) qsort(index->items, index->count, sizeof *index->items, compare_items);
    return true;
}

// Shaders' names are read with no lock held: they need a helper, and the threads that have helpers may be waiting here.
static bool build_index(Catalogue *catalogue, FileReference kind, Error *error) {
    CatalogueIndex *index = &catalogue->indexes[kind], made = {.arena.limit = SIZE_MAX / 2};
    pthread_mutex_lock(&catalogue->lock);
    if (!index->built) {
        if (kind == FILE_BY_SHADER_NAME) pthread_mutex_unlock(&catalogue->lock);
        made.built = make_index(catalogue, kind, &made, error);
        if (kind == FILE_BY_SHADER_NAME) pthread_mutex_lock(&catalogue->lock);
    }
    if (made.built && !index->built)
        *index = made;
    else
        arena_destroy(&made.arena);
    bool built = index->built;
    pthread_mutex_unlock(&catalogue->lock);
    return built;
}

typedef struct Matches {
    const CatalogueItem *items;
    size_t count;
} Matches;

static Matches matches_of(Catalogue *catalogue, FileReference kind, const char *spelled, Error *error) {
    if (!build_index(catalogue, kind, error)) return (Matches){};
    Path folded = spelling_key(spelled);
    const char *key = folded.text;
    const CatalogueItem *items = catalogue->indexes[kind].items;
    size_t count = catalogue->indexes[kind].count, first = 0;
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (strcmp(items[middle].key, key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t end = first;
    while (end < count && !strcmp(items[end].key, key)) end++;
    return (Matches){end > first ? items + first : NULL, end - first};
}

const CatalogueItem *catalogue_at(Catalogue *catalogue, const char *name, Error *error) {
    Matches matches = matches_of(catalogue, FILE_BY_PATH, path_base_name(name), error);
    const CatalogueItem *in_other_case = NULL;
    size_t others = 0;
    for (size_t i = 0; i < matches.count; i++) {
        if (!strcmp(matches.items[i].name, name)) return &matches.items[i];
        if (!strcmp(spelling_key(matches.items[i].name).text, spelling_key(name).text))
            in_other_case = &matches.items[i], others++;
    }
    return others == 1 ? in_other_case : NULL;
}

// The folders that two paths share, counted from their ends.
static size_t shared_end(const char *a, const char *b) {
    size_t folders = 0;
    for (size_t i = strlen(a), j = strlen(b);; i--, j--) {
        bool a_ends = !i || a[i - 1] == '/', b_ends = !j || b[j - 1] == '/';
        folders += a_ends && b_ends;
        if (!i || !j || a[i - 1] != b[j - 1]) return folders;
    }
}

// Between paths that end alike, the base name's very spelling decides.
static size_t path_score(const char *name, const char *reference) {
    return 2 * shared_end(spelling_key(name).text, spelling_key(reference).text) +
           !strcmp(path_base_name(name), path_base_name(reference));
}

static const CatalogueItem *asset_of(Catalogue *catalogue, const CatalogueItem *meta, Error *error) {
    Path asset = path_join("", meta->name);
    char *dot = strrchr(asset.text, '.');
    if (dot) *dot = '\0';
    return catalogue_at(catalogue, asset.text, error);
}

// Unity looks for a model's materials by name, in a Materials folder beside it.
static bool is_model_beside(const CatalogueItem *item, const char *folder) {
    const char *name = *folder ? path_within(item->name, folder) : item->name;
    return name && !strchr(name, '/') && asset_kind(name) == ASSET_MODEL;
}

// The first in order of those that come after `last`, which may be NULL.
static const CatalogueItem *next_user(Catalogue *catalogue, Matches matches, const CatalogueItem *last,
                                      const char *from, Error *error) {
    Path materials = path_folder(from), above = path_folder(materials.text);
    size_t others = strcmp(path_base_name(materials.text), "Materials") ? 0 : catalogue->items.count;
    bool is_shader = text_has_extension(from, "shader") || text_has_extension(from, "shadergraph");
    const CatalogueItem *best = NULL;
    for (size_t i = 0; i < matches.count + others; i++) {
        const CatalogueItem *item = i < matches.count ? &matches.items[i] : &catalogue->items.items[i - matches.count];
        if (i >= matches.count && !is_model_beside(item, above.text)) continue;
        if (text_has_extension(item->name, "meta") && !(item = asset_of(catalogue, item, error))) continue;
        if ((asset_kind(item->name) == ASSET_MATERIAL) != is_shader) continue;
        if ((!last || uses_compare(last, item, from) < 0) && (!best || uses_compare(item, best, from) < 0)) best = item;
    }
    return best;
}

static const CatalogueItem *search_users(Catalogue *catalogue, const char *guid, const char *reference,
                                         const char *from, Error *error) {
    Matches matches = matches_of(catalogue, FILE_BY_USE, guid, error);
    const CatalogueItem *user = next_user(catalogue, matches, NULL, from, error);
    for (long skipped = strtol(path_base_name(reference), NULL, 10); user && skipped > 0; skipped--)
        user = next_user(catalogue, matches, user, from, error);
    return user;
}

const CatalogueItem *catalogue_search(Catalogue *catalogue, FileReference kind, const char *reference, const char *from,
                                      Error *error) {
    char guid[GUID_LENGTH + 1];
    snprintf(guid, sizeof guid, "%s", reference);
    if (kind == FILE_BY_USE) return search_users(catalogue, guid, reference, from, error);
    const char *key = kind == FILE_BY_PATH ? path_base_name(reference) : kind == FILE_BY_GUID ? guid : reference;
    bool wants_asset = kind == FILE_BY_GUID && !text_has_extension(reference, "meta");
    Matches matches = matches_of(catalogue, kind, key, error);
    const CatalogueItem *best = NULL, *tied = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < matches.count; i++) {
        const CatalogueItem *item = wants_asset ? asset_of(catalogue, &matches.items[i], error) : &matches.items[i];
        if (!item) continue;
        size_t score = kind == FILE_BY_PATH ? path_score(item->name, reference) : path_shared_folders(item->name, from);
        if (!best || score > best_score)
            best = item, best_score = score, tied = NULL;
        else if (score == best_score && strcmp(item->name, best->name) != 0)
            tied = item;
    }
    // An asset that was copied with its .meta file is the same asset.
    if (!tied || (kind == FILE_BY_GUID && !strcmp(path_base_name(best->name), path_base_name(tied->name)))) return best;
    error_set(error, ERROR_REQUEST, "\"%s\" is ambiguous: it could be %s or %s", reference, best->name, tied->name);
    return NULL;
}
