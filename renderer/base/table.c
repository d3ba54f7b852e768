#include "renderer/base/table.h"

typedef struct TableSlot {
    uint64_t key;
    const void *value;
} TableSlot;

// Files choose their own ids, so the table's address goes into the hash: no file can then make them all collide.
static TableSlot *slot_of(const Table *table, uint64_t key) {
    uint64_t hash = (key ^ (uintptr_t)table->slots) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    for (size_t i = hash >> 32;; i++) {
        TableSlot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->value || slot->key == key) return slot;
    }
}

void *table_get(const Table *table, uint64_t key) { return table->count ? (void *)slot_of(table, key)->value : NULL; }

static bool grow(Table *table, Arena *arena) {
    Table larger = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 8};
    if (!(larger.slots = ARENA_NEW(arena, TableSlot, larger.capacity))) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value) *slot_of(&larger, table->slots[i].key) = table->slots[i];
    *table = larger;
    return true;
}

bool table_set(Table *table, Arena *arena, uint64_t key, const void *value) {
    if (4 * table->count >= 3 * table->capacity && !grow(table, arena)) return false;
    TableSlot *slot = slot_of(table, key);
    table->count += !slot->value;
    *slot = (TableSlot){.key = key, .value = value};
    return true;
}

// FNV-1a.
uint64_t table_hash_text(const char *text) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *text; text++) hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001B3);
    return hash;
}
