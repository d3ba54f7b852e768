// What an output must not replace: any file that the run reads, and, under a name that the user did not give, any file
// that we did not write. It is thread-safe.
#pragma once

#include "api/files/files.h"
#include "renderer/base/path.h"

typedef enum Naming { NAMED_BY_USER, NAMED_BY_US } Naming;

// Files are known by device and inode, so links and other spellings make no difference. "-" is standard input.
void guard_note_read(const char *path);
// Every file that a set has read from disk so far.
void guard_note_reads(Files *files);

// Whether writing to a path would replace something.
bool guard_is_taken(const char *path);
// Whether an output may go to a path. The reads that count are those noted so far.
bool guard_allows(const char *path, Naming naming, Error *error);
// A name of our choosing that is allowed: `wanted`, or else the first such of NAME-2.EXT, NAME-3.EXT and so on, with a
// warning that says why.
Path guard_free_name(const char *wanted);
