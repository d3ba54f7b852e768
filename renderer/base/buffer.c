#include "renderer/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *buffer_extend(Buffer *buffer, size_t size) {
    if (size > SIZE_MAX / 4) buffer->failed = true;
    if (buffer->failed) return NULL;
    if (buffer->size + size >= buffer->capacity) {
        size_t capacity = buffer->size + size + buffer->size / 2 + 64;
        char *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes + buffer->size - size;
}

bool buffer_grow_to(Buffer *buffer, size_t size) {
    if (size <= buffer->size) return true;
    size_t more = size - buffer->size;
    void *added = buffer_extend(buffer, more);
    if (added) memset(added, 0, more);
    return added;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (room && size) memcpy(room, bytes, size);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = buffer_extend(buffer, size);
    if (!room) return;
    va_start(arguments, format);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

void buffer_put_u32(Buffer *buffer, uint32_t value) { buffer_append(buffer, &value, sizeof value); }

void buffer_put_text(Buffer *buffer, const char *text) { buffer_append(buffer, text, strlen(text) + 1); }

void buffer_destroy(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){};
}

const void *reader_take(Reader *reader, size_t count, size_t size) {
    size_t wanted;
    if (__builtin_mul_overflow(count, size, &wanted) || wanted > (size_t)(reader->end - reader->at))
        reader->failed = true;
    if (reader->failed) return NULL;
    const char *taken = reader->at;
    if (wanted) reader->at += wanted;
    return taken;
}

void *reader_array(Reader *reader, Arena *arena, size_t count, size_t size) {
    const void *bytes = reader_take(reader, count, size);
    return bytes ? arena_copy(arena, bytes, count * size) : NULL;
}

void reader_copy(Reader *reader, void *into, size_t size) {
    const void *bytes = reader_take(reader, size, 1);
    if (bytes)
        memcpy(into, bytes, size);
    else if (size)
        memset(into, 0, size);
}

uint32_t reader_u32(Reader *reader) {
    uint32_t value;
    reader_copy(reader, &value, sizeof value);
    return value;
}

const char *reader_text(Reader *reader) {
    size_t left = (size_t)(reader->end - reader->at);
    const char *text = reader_take(reader, left ? strnlen(reader->at, left) + 1 : 1, 1);
    return text ? text : "";
}
