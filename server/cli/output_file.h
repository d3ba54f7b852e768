// Files that appear whole or not at all: written under a hidden name beside their place, then renamed.
// Whether a name may be written at all is for guard.h to say.
#pragma once

#include "renderer/base/error.h"
#include "renderer/base/path.h"

#include <stdint.h>

// Start one zeroed.
typedef struct OutputFile {
    const char *path;
    int descriptor;
    bool is_open;
    bool in_place; // Standard output, a device or a pipe.
    bool reader_left;
    uint64_t checksum; // Of what has been written.
} OutputFile;

// Sets the word in hidden names that keeps this process apart from others. It is the process id unless this is called.
// A word that is the same on every run lets a later run replace whatever a killed one left.
void output_files_tag(const char *tag);

// "-" is standard output. `path` must outlast the file.
bool output_file_open(OutputFile *file, const char *path, Error *error);
bool output_file_write(OutputFile *file, const void *bytes, size_t size, Error *error);
// Closes it, and leaves it under its hidden name for output_commit or output_discard.
bool output_file_close(OutputFile *file, Error *error);
// Closes it and commits it when `error` holds no failure; otherwise discards it. It need not be open.
bool output_file_finish(OutputFile *file, Error *error);
bool output_commit(const char *path, Error *error);
void output_discard(const char *path);
// Removes the hidden files that killed runs with this process's kind of tag have left: those of the output `name` in a
// folder, or with NULL all that are under it. Call it before opening any.
void output_clear_leftovers(const char *folder, const char *name);
// Open, write and finish.
bool output_save(const char *path, const void *bytes, size_t size, Error *error);
// Makes the folders above a path.
bool output_make_folders(const char *path, Error *error);

// Whether a path holds %d or %0Nd, for a frame's number.
bool output_is_numbered(const char *path);
// The path with that number in place; any other path as it is.
Path output_frame_path(const char *pattern, uint64_t frame);
