// A hash table in an arena, from 64-bit keys (ids, addresses or hashes) to pointers. Start one zeroed.
#pragma once

#include "renderer/base/arena.h"

#include <stdint.h>

typedef struct Table {
    struct TableSlot *slots;
    size_t count, capacity;
} Table;

// NULL when the key has no value.
void *table_get(const Table *table, uint64_t key);
// Replaces any earlier value. `value` is not NULL. False when the arena is full.
bool table_set(Table *table, Arena *arena, uint64_t key, const void *value);
// A key for a text. Two texts may share one, so compare them where that matters.
uint64_t table_hash_text(const char *text);
