#include "renderer/compiler/preprocess/token.h"

#include <string.h>

static uint32_t hash_text(const char *text, size_t length) {
    uint32_t hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    return hash;
}

static Name *look_up(const NameTable *table, const char *text, size_t length, uint32_t hash) {
    Name *name = table->buckets[hash & (table->bucket_count - 1)];
    while (name && (name->hash != hash || name->length != length || memcmp(name->text, text, length) != 0))
        name = name->next;
    return name;
}

static void link_name(NameTable *table, Name *name) {
    Name **bucket = &table->buckets[name->hash & (table->bucket_count - 1)];
    name->next = *bucket;
    *bucket = name;
}

static void grow(NameTable *table) {
    Name **old = table->buckets;
    size_t old_count = table->bucket_count;
    table->buckets = ARENA_NEW(table->arena, Name *, 4 * old_count);
    table->bucket_count = 4 * old_count;
    for (size_t i = 0; i < old_count; i++)
        for (Name *name = old[i], *next; name; name = next) {
            next = name->next;
            link_name(table, name);
        }
}

NameTable *names_create(Arena *arena) {
    NameTable *table = ARENA_NEW(arena, NameTable, 1);
    table->arena = arena;
    table->bucket_count = 4096;
    table->buckets = ARENA_NEW(arena, Name *, table->bucket_count);
    table->punctuators[TOKEN_END] = names_intern(table, "", 0);
#define X(name, spelling) table->punctuators[TOKEN_##name] = names_intern(table, spelling, sizeof(spelling) - 1);
    PUNCTUATORS(X)
#undef X
    return table;
}

Name *names_intern(NameTable *table, const char *text, size_t length) {
    uint32_t hash = hash_text(text, length);
    Name *name = look_up(table, text, length, hash);
    if (name) return name;
    if (++table->count > table->bucket_count) grow(table);
    name = arena_allocate(table->arena, 1, sizeof *name + length + 1);
    name->hash = hash;
    name->length = length;
    memcpy(name->text, text, length);
    link_name(table, name);
    return name;
}

Name *names_find(const NameTable *table, const char *text) {
    size_t length = strlen(text);
    return look_up(table, text, length, hash_text(text, length));
}

int token_precedence(TokenKind kind) {
    static const uint8_t LEVELS[TOKEN_KIND_COUNT] = {
        [TOKEN_OR] = 1,          [TOKEN_AND] = 2,           [TOKEN_BAR] = 3,        [TOKEN_CARET] = 4,
        [TOKEN_AMPERSAND] = 5,   [TOKEN_EQUAL] = 6,         [TOKEN_NOT_EQUAL] = 6,  [TOKEN_LESS] = 7,
        [TOKEN_GREATER] = 7,     [TOKEN_GREATER_EQUAL] = 7, [TOKEN_LESS_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
        [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,      [TOKEN_STAR] = 10,
        [TOKEN_SLASH] = 10,      [TOKEN_PERCENT] = 10,
    };
    return LEVELS[kind];
}
