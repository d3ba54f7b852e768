// A set of files that stands for one in another process, and what that process needs to know of its own.
#pragma once

#include "api/files/files.h"

typedef struct RemoteFiles {
    const File *(*find)(void *context, FileReference kind, const char *reference, const char *from, Error *error);
    FileOrigin (*origin)(void *context, const File *file);
    // Adds the names that files_each would give, as texts.
    void (*list_names)(void *context, Buffer *names);
    // One of the files that have been found, or NULL past the last.
    const File *(*found)(void *context, size_t index);
    void *context;
} RemoteFiles;

// From now on an empty set answers as the remote one, which has been unpacked and whose files_size is `size`.
void files_make_remote(Files *files, RemoteFiles remote, size_t size);

// Whether no look-up could find anything.
bool files_are_empty(const Files *files);
// Whether files_hash settles every look-up, as it does unless they may go to the disk.
bool files_are_fixed(const Files *files);
