// A capped pool of zeroed memory that is freed all at once. Not thread-safe.
#pragma once

#include <setjmp.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Start one as `Arena arena = {.limit = bytes}`.
typedef struct Arena {
    size_t limit;
    jmp_buf *escape; // When set, running out jumps here instead of returning NULL.
    size_t used;
    struct ArenaBlock *blocks;
} Arena;

// Returns count * size zeroed bytes aligned to 16, or NULL past the limit.
void *arena_allocate(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

// Copies `size` bytes and adds a NUL.
char *arena_copy(Arena *arena, const void *bytes, size_t size);
[[gnu::format(printf, 2, 3)]] char *arena_format(Arena *arena, const char *format, ...);
void arena_destroy(Arena *arena);

// A growing array in an arena. LIST_PUSH gives a pointer to a new last item, or NULL past the limit.
#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define LIST_PUSH(arena, list)                                                                                         \
    ((typeof((list).items))arena_push(arena, (void **)&(list).items, &(list).count, &(list).capacity,                  \
                                      sizeof *(list).items))
void *arena_push(Arena *arena, void **items, size_t *count, size_t *capacity, size_t size);

#define EACH_ITEM(item, list)                                                                                          \
    for (typeof(*(list).items) *(item) = (list).items; (item) && (item) < (list).items + (list).count; (item)++)
