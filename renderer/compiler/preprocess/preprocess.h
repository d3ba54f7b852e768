// The C preprocessor as Unity's shader compiler runs it: source text in, tokens and pragmas out.
//
// Results live in the caller's arena, and point into the files, which must outlive them. The arena need not have an
// `escape`: running out of it is an error like any other.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/file.h"

#include <stdint.h>

// A stretch of a file, such as one CGPROGRAM block. Errors count lines from the start of the file. Generated text is a
// File of its own, and may use `#line`.
typedef struct SourceText {
    const File *file;
    size_t start, size;
} SourceText;

typedef struct PreprocessInput {
    const SourceText *texts; // Read one after another.
    size_t text_count;
    const char *const *defines; // "NAME", which is 1, or "NAME=tokens".
    size_t define_count;
    FileFinder finder; // Asked for every #include by FILE_BY_PATH, so it also supplies the built-in ones.
} PreprocessInput;

// A byte of one of the files that were read, for preprocess_locate.
typedef uint32_t Position;

typedef struct Pragma {
    const char *text; // What follows `#pragma`, without comments, words one space apart: "surface surf alpha:fade".
    Position position;
    bool included; // It came through a plain #include, where Unity ignores its own pragmas.
} Pragma;

typedef struct Preprocessed {
    LIST(Pragma) pragmas; // Those outside inactive regions, in order.
    LIST(struct Token) tokens;
    struct NameTable *names;
    struct SourceMap *map;
} Preprocessed;

Preprocessed *preprocess(Arena *arena, const PreprocessInput *input, Error *error);

// Gives the error a file, line, column and source line, unless it has them. Returns false.
bool preprocess_locate(const Preprocessed *source, Position position, Error *error);
// Whether the text that was read spells this name outside inactive regions and unused macros. If not, defining it or
// not makes no difference: stages can share one parse unless SHADER_STAGE_VERTEX or the like is mentioned.
bool preprocess_mentions(const Preprocessed *source, const char *name);
// Whether the position is in one of these files.
bool preprocess_lies_in(const Preprocessed *source, Position position, FileList files);
// Whether this is a macro at the end of the text.
bool preprocess_defines(const Preprocessed *source, const char *name);
