// Growing bytes on the heap, and a bounds-checked reader: the two ends of all flat data.
// Failure is sticky in both, so a run of calls is checked once, at its end.
#pragma once

#include "renderer/base/arena.h"

#include <stddef.h>
#include <stdint.h>

// Start one zeroed. `bytes` is NUL-terminated once anything has been added.
typedef struct Buffer {
    char *bytes;
    size_t size, capacity;
    bool failed;
} Buffer;

// Adds `size` bytes for the caller to fill; NULL when memory runs out.
void *buffer_extend(Buffer *buffer, size_t size);
// Adds zeroes until it has this size. False when memory runs out.
bool buffer_grow_to(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
[[gnu::format(printf, 2, 3)]] void buffer_format(Buffer *buffer, const char *format, ...);
void buffer_put_u32(Buffer *buffer, uint32_t value);
// The text and its NUL, for reader_text.
void buffer_put_text(Buffer *buffer, const char *text);
void buffer_destroy(Buffer *buffer);

typedef struct Reader {
    const char *at, *end;
    bool failed;
} Reader;

// Points into the input, unaligned; NULL when fewer than count * size bytes are left.
const void *reader_take(Reader *reader, size_t count, size_t size);
// The same, as an aligned copy in the arena; NULL also when that is full.
void *reader_array(Reader *reader, Arena *arena, size_t count, size_t size);
// Zeroes `into` on failure.
void reader_copy(Reader *reader, void *into, size_t size);
uint32_t reader_u32(Reader *reader);
// Points into the input; "" on failure.
const char *reader_text(Reader *reader);
