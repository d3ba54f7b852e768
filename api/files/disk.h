// Finds the file on disk that a reference means. Only the command line has a Disk.
#pragma once

#include "api/files/recent.h"
#include "renderer/base/path.h"

// The roots, the indexes of the folders that have been searched, and recent files. It is thread-safe.
typedef struct Disk Disk;

// `roots` ends with NULL, or is NULL. NULL when memory runs out.
Disk *disk_create(const char *const *roots);
Disk *disk_retain(Disk *disk);
void disk_release(Disk *disk);
RecentFiles *disk_recent_files(Disk *disk);

typedef struct DiskView {
    Disk *disk;
    Path base, searched; // Absolute.
    bool shows_absolute; // The user typed absolute paths, so messages should have them too.
} DiskView;

DiskView disk_view(Disk *disk, const char *base, const char *searched);
// Gives the file's one name, which is also a path to it, as files_find would choose it. False when there is none.
bool disk_resolve(const DiskView *view, FileReference kind, const char *reference, const char *from, Path *name,
                  Error *error);

// Whether Unity itself has a file for this reference, which a search by base name through a project must not hide.
bool reference_is_built_in(FileReference kind, const char *reference);
