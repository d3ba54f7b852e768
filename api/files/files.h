// The files that a request may name: uploads, `files` entries and bundles, over those of a library, and on the command
// line what is on disk.
//
// A reference resolves by relative path, then by unique base name in any letter case. Shaders are also found by the
// name they declare, and any asset by the GUID in its .meta file. A set is filled on one thread; from then on any
// number of threads may read it.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/cache/hash.h"
#include "renderer/base/file.h"

typedef struct Files Files;

// A new set, with one reference. Names that it lacks are looked up in `parent`, which may be NULL and is retained.
Files *files_create(Files *parent);
Files *files_retain(Files *files);
void files_release(Files *files);

// Adds a file, taking `content` and leaving it empty, also on failure. A different file of the same name is an error.
// One named *.zip or *.unitypackage is a bundle.
bool files_add(Files *files, const char *name, Buffer *content, Error *error);
// The same for a bundle of any name. Its entries become files when files_unpack runs.
bool files_add_bundle(Files *files, const char *name, Buffer *content, Error *error);
// Whether the set itself has a file of this name with other content.
bool files_conflict(const Files *files, const char *name, const Buffer *content);
void files_remove(Files *files, const char *name);
// Shares each file of `from` whose name `files` lacks, without copying bytes.
bool files_inherit(Files *files, const Files *from, Error *error);
// Reads every file under a folder now, and unpacks the bundles among them: `serve --library`. It blocks.
bool files_add_folder(Files *files, const char *folder, Error *error);
// Unpacks the bundles that are still packed. It blocks, and so may every call below that finds or lists files.
bool files_unpack(Files *files, Error *error);

// For the command line only: a set that reads the disk. A name is a path, relative to `base`. References are also
// searched for in the Unity project that encloses the referring file, else in `base`, and in each of `roots` (which
// ends with NULL, or is NULL). Folders are indexed only when a path does not answer. Files are read once, so make a new
// set to see changes.
Files *files_create_on_disk(const char *base, const char *const *roots, Files *parent);
// Another set over the same disk, which shares its roots, its indexes and the files most lately read. Paths are
// relative to `base`, and `searched` is the folder that stands in for a Unity project.
Files *files_reopen_disk(Files *disk, const char *base, const char *searched);

// As FileFinder.find. With a NULL `from`, `reference` is a file's exact name. A GUID with ".meta" after it finds the
// .meta file itself. The result lives as long as `files`.
const File *files_find(Files *files, FileReference kind, const char *reference, const char *from, Error *error);
FileFinder files_finder(Files *files);

typedef struct FileLookup {
    FileReference kind;
    const char *reference, *from;
    const File *found; // Or NULL.
} FileLookup;

// Of a set on disk: calls `visit` for each look-up that has been made through it or its children, in a fixed order.
void files_each_lookup(Files *files, void (*visit)(void *context, const FileLookup *lookup), void *context);
// Of a set on disk: calls `visit` with the path of each file that has been read.
void files_each_read(Files *files, void (*visit)(void *context, const char *path), void *context);

// Calls `visit` for each file that was added to the set itself, in order of name. Bundles are as they came.
void files_each_added(const Files *files, void (*visit)(void *context, const File *file), void *context);
// The same, but with each bundle's entries in its place.
void files_each(Files *files, void (*visit)(void *context, const File *file), void *context);
// The bytes that were added to the set itself.
size_t files_size(const Files *files);
// Of the names and contents of the set and its parents, the disk aside.
Hash files_hash(Files *files);
