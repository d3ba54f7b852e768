// Writes an instance's overrides into its elements. Their fields start out shared with the source file, so each list
// or map on the way to a change is copied, once.
#include "api/prefab/source.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_ARRAY = 1 << 16 };

static const char SIZE_STEP[] = "Array.size", ITEM_STEP[] = "Array.data[";
static const Datum NOTHING = {.key = "", .text = "", .kind = DATUM_TEXT};

// As in Unity, a list grows by repeating its last item.
static Datum *resize(Arena *arena, Datum *datum, DatumKind kind, size_t count) {
    size_t had = datum->kind == kind ? datum->count : 0;
    if (datum->copied && datum->kind == kind && count == had) return (Datum *)datum->items;
    Datum *items = ARENA_NEW(arena, Datum, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = i < had ? datum->items[i] : had && kind == DATUM_LIST ? datum->items[had - 1] : NOTHING;
        items[i].copied = false;
    }
    *datum = (Datum){.key = datum->key, .items = items, .count = (uint32_t)count, .kind = kind, .copied = true};
    return items;
}

// A file saved by an older Unity than the override's may lack the key.
static Datum *own_member(Arena *arena, Datum *map, const char *key, size_t length) {
    size_t count = map->kind == DATUM_MAP ? map->count : 0;
    for (size_t i = 0; i < count; i++)
        if (!strncmp(map->items[i].key, key, length) && !map->items[i].key[length])
            return &resize(arena, map, DATUM_MAP, count)[i];
    Datum *added = &resize(arena, map, DATUM_MAP, count + 1)[count];
    added->key = arena_copy(arena, key, length);
    return added;
}

// Unity keeps overrides of items that a list no longer has.
static Datum *own_item(Arena *arena, Datum *list, size_t index) {
    return list->kind == DATUM_LIST && index < list->count ? &resize(arena, list, DATUM_LIST, list->count)[index]
                                                           : NULL;
}

static void apply(Arena *arena, Datum *place, const char *path, Datum value) {
    while (place && *path && strcmp(path, SIZE_STEP) != 0) {
        bool is_item = !strncmp(path, ITEM_STEP, strlen(ITEM_STEP));
        if (is_item) path += strlen(ITEM_STEP);
        size_t length = strcspn(path, ".");
        place = is_item ? own_item(arena, place, strtoul(path, NULL, 10)) : own_member(arena, place, path, length);
        path += length + (path[length] == '.');
    }
    if (!place) return;
    value.key = place->key;
    uint64_t count = *path ? (uint64_t)datum_integer(&value, -1) : 0;
    if (!*path)
        *place = value;
    else if (count <= LONGEST_ARRAY)
        resize(arena, place, DATUM_LIST, count);
}

static bool sets_size(const char *path) {
    size_t length = strlen(path);
    return length > strlen(SIZE_STEP) && !strcmp(path + length - strlen(SIZE_STEP), SIZE_STEP);
}

static void apply_override(Arena *arena, const PrefabScope *instance, const Datum *change, const char *path) {
    Element *element = table_get(&instance->elements, (uint64_t)datum_integer_at(change, "target.fileID", 0));
    const Datum *value = datum_find(change, "objectReference");
    if (!datum_integer_at(value, "fileID", 0)) value = datum_find(change, "value");
    if (!element || !value || !*path) return;
    Datum written = *value;
    written.level = element->scope->depth - instance->depth + 1;
    apply(arena, &element->fields, path, written);
}

void apply_overrides(Arena *arena, const PrefabScope *instance, const Datum *modifications) {
    for (int sizes = 1; sizes >= 0; sizes--) {
        DATUM_EACH(change, modifications) {
            const char *path = datum_text(datum_find(change, "propertyPath"));
            if (sets_size(path) == sizes) apply_override(arena, instance, change, path);
        }
    }
}
