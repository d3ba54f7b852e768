#include "renderer/compiler/preprocess/source_map.h"

#include <string.h>

static bool same_file(const File *a, const File *b) {
    return a == b || (a->size == b->size && !strcmp(a->name, b->name) && !memcmp(a->bytes, b->bytes, a->size));
}

SourceFile *source_map_add(SourceMap *map, const File *file) {
    for (size_t i = 0; i < map->files.count; i++)
        if (same_file(map->files.items[i]->file, file)) return map->files.items[i];
    if (file->size >= UINT32_MAX - map->size) return NULL;
    SourceFile *source = ARENA_NEW(map->arena, SourceFile, 1);
    *source = (SourceFile){.file = file, .base = map->size};
    map->size += file->size + 1;
    return *LIST_PUSH(map->arena, map->files) = source;
}

static int line_of(SourceFile *source, Position offset) {
    if (offset < source->counted) source->counted = source->lines_before = 0;
    for (; source->counted < offset; source->counted++) {
        const char *at = source->file->bytes + source->counted;
        source->lines_before += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return source->lines_before + 1;
}

static SourceFile *source_at(const SourceMap *map, Position position) {
    size_t index = map->files.count - 1;
    while (map->files.items[index]->base > position) index--;
    return map->files.items[index];
}

bool preprocess_lies_in(const Preprocessed *source, Position position, FileList files) {
    return (uintptr_t)source_at(source->map, position)->file - (uintptr_t)files.items < files.count * sizeof(File);
}

Location source_map_locate(SourceMap *map, Position position) {
    SourceFile *source = source_at(map, position);
    const char *bytes = source->file->bytes, *at = bytes + (position - source->base), *start = at;
    while (start > bytes && start[-1] != '\n' && start[-1] != '\r') start--;
    if (at - start >= 3 && !strncmp(start, "\uFEFF", 3)) start += 3;

    Location location = {source->file->name, start, line_of(source, position - source->base), 1};
    for (const char *c = start; c < at; c++) location.column += (*c & 0xC0) != 0x80; // Characters, not UTF-8 bytes.
    for (size_t i = map->marks.count; i--;) {
        LineMark mark = map->marks.items[i];
        if (mark.position < source->base || mark.position > position) continue;
        location.line += mark.line - line_of(source, mark.position - source->base) - 1;
        if (location.line < 1) location.line = 1;
        location.name = mark.name;
        break;
    }
    return location;
}

bool preprocess_locate(const Preprocessed *source, Position position, Error *error) {
    if (position >= source->map->size) return false;
    Location location = source_map_locate(source->map, position);
    return error_locate(error, location.name, location.line, location.column, location.line_text);
}
