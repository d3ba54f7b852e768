// The files that a request may name: uploads, `files` entries and bundles, over those of a library, and on the command
// line what is on disk.
//
// A reference resolves by relative path, then by unique base name in any letter case. Shaders are also found by the
// name they declare, and any asset by the GUID in its .meta file. However it is found, a file yields to one of the
// same path in a nearer set. A set is filled on one thread; from then on any number of threads may read it.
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
// Shares each file of `from` whose name `files` lacks, without copying bytes, and its project if `files` has none.
bool files_inherit(Files *files, const Files *from, Error *error);
// Reads the asset files that lie inside a folder now, and unpacks the bundles among them: see library.h. It blocks.
bool files_add_folder(Files *files, const char *folder, Error *error);
// Unpacks the bundles that are still packed. It blocks, and so may every call below that finds or lists files.
bool files_unpack(Files *files, Error *error);
// Makes a set fit to be the parent of many requests. Nothing may be added afterwards. It blocks.
bool files_make_project(Files *files, Error *error);
// Whether anything but the caller holds a reference.
bool files_are_shared(const Files *files);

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

typedef enum FileOrigin { FILE_FROM_CLIENT, FILE_FROM_LIBRARY, FILE_FROM_ELSEWHERE } FileOrigin;

// A client's files are those of its request and its project. The disk's and the built-in ones are from elsewhere.
FileOrigin files_origin(Files *files, const File *file);

// From now on the set notes each file that files_find gives through it, and the .meta file that led to it by a GUID.
void files_start_noting(Files *files);
// Calls `visit` for each of those, in order of name, once nothing is finding any more.
void files_each_noted(const Files *files, void (*visit)(void *context, const File *file), void *context);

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
// The same, but with each bundle's entries in its place. While loading, the files have only their names: see remote.h.
void files_each(Files *files, void (*visit)(void *context, const File *file), void *context);
// The bytes that were added to the set itself.
size_t files_size(const Files *files);
// Of the names and contents of the set and its parents, the disk aside.
Hash files_hash(Files *files);
