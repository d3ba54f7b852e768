#include "renderer/base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, BLOCK_SIZE = 32 << 10 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t size, taken;
    alignas(ALIGNMENT) char bytes[];
} ArenaBlock;

static void *run_out(Arena *arena) {
    if (arena->escape) longjmp(*arena->escape, 1);
    return NULL;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t wanted;
    if (__builtin_mul_overflow(count, size, &wanted) || wanted > arena->limit - arena->used) return run_out(arena);
    size_t padded = (wanted + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    if (padded < wanted || padded > arena->limit - arena->used) return run_out(arena);

    ArenaBlock *block = arena->blocks;
    bool is_zeroed = false;
    if (!block || padded > block->size - block->taken) {
        // A large request gets a block of its own, behind the one still being filled.
        bool large = padded > BLOCK_SIZE / 4;
        ArenaBlock **link = large && block ? &block->next : &arena->blocks;
        size_t block_size = large ? padded : BLOCK_SIZE;
        // Most arenas use little of their one block, so a shared block is zeroed as it is handed out.
        block = large ? calloc(1, sizeof *block + block_size) : malloc(sizeof *block + block_size);
        if (!block) return run_out(arena);
        *block = (ArenaBlock){.next = *link, .size = block_size};
        is_zeroed = large;
        *link = block;
    }
    char *bytes = block->bytes + block->taken;
    block->taken += padded;
    arena->used += padded;
    return is_zeroed ? bytes : memset(bytes, 0, padded);
}

char *arena_copy(Arena *arena, const void *bytes, size_t size) {
    char *copy = arena_allocate(arena, size + 1, 1);
    if (copy && size) memcpy(copy, bytes, size);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_allocate(arena, size, 1);
    if (!text) return NULL;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_push(Arena *arena, void **items, size_t *count, size_t *capacity, size_t size) {
    if (*count >= *capacity) {
        size_t larger = *count ? 2 * *count : 8;
        void *moved = arena_allocate(arena, larger, size);
        if (!moved) return NULL;
        if (*count) memcpy(moved, *items, *count * size);
        *items = moved;
        *capacity = larger;
    }
    return memset((char *)*items + (*count)++ * size, 0, size);
}

void arena_destroy(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    arena->blocks = NULL;
    arena->used = 0;
}
