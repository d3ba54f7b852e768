// Lays the files that were read end to end, so that one number says where a token came from.
#pragma once

#include "renderer/compiler/preprocess/token.h"

typedef struct SourceFile {
    const File *file;
    Position base;
    bool once;         // It has `#pragma once`.
    const Name *guard; // While this is a macro, including the file again would add nothing.
    Position counted;  // Lines are counted on demand, carrying on from the last time.
    int lines_before;
} SourceFile;

// After `#line`, the next line is number `line` of `name`.
typedef struct LineMark {
    Position position;
    int line;
    const char *name;
} LineMark;

typedef struct SourceMap {
    Arena *arena;
    LIST(SourceFile *) files;
    LIST(LineMark) marks;
    Position size;
} SourceMap;

typedef struct Location {
    const char *name, *line_text;
    int line, column;
} Location;

// Adds the file unless it is there already. NULL when positions have run out.
SourceFile *source_map_add(SourceMap *map, const File *file);
Location source_map_locate(SourceMap *map, Position position);
