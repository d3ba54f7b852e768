// The files that a request may name: uploads, `files` entries and bundles, over those of a library, and on the command
// line what is on disk.
//
// A reference resolves by relative path, then by unique base name in any letter case. Shaders are also found by the
// name they declare, and any asset by the GUID in its .meta file. A set is filled on one thread; from then on any
// number of threads may read it.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

#include <stdint.h>

enum { FILES_HASH_SIZE = 32 };

typedef struct Files Files;

// A new set, with one reference. Names that it lacks are looked up in `parent`, which may be NULL and is retained.
Files *files_create(Files *parent);
Files *files_retain(Files *files);
void files_release(Files *files);

// Adds a file in place of any of the same name, taking `content` and leaving it empty, also on failure.
bool files_add(Files *files, const char *name, Buffer *content, Error *error);
// The same for a zip or unitypackage, whose entries become files when files_unpack runs.
bool files_add_bundle(Files *files, const char *name, Buffer *content, Error *error);
// Shares each file of `from` whose name `files` lacks, without copying bytes.
bool files_inherit(Files *files, const Files *from, Error *error);
// Reads every file under a folder now, and unpacks the bundles among them: `serve --library`. It blocks.
bool files_add_folder(Files *files, const char *folder, Error *error);
// Unpacks the bundles that are still packed. It blocks.
bool files_unpack(Files *files, Error *error);

// For the command line only: a set that reads the disk. A name is a path, relative to `base`. References are also
// searched for in the Unity project that encloses the referring file, else in `base`, and in each of `roots` (which
// ends with NULL, or is NULL). Folders are indexed only when a path does not answer. Files are read once, so make a new
// set to see changes.
Files *files_create_on_disk(const char *base, const char *const *roots, Files *parent);
// Calls `visit` with the path of each file that has been read from disk through `files`.
void files_each_read(Files *files, void (*visit)(void *context, const char *path), void *context);

// As FileFinder.find. What it returns lives as long as `files`.
const File *files_find(Files *files, FileReference kind, const char *reference, const char *from, Error *error);
FileFinder files_finder(Files *files);

// Calls `visit` for each file in the set itself, unpacked ones included, in order of name.
void files_each(Files *files, void (*visit)(void *context, const File *file), void *context);
// The bytes that the set itself holds in memory.
size_t files_size(const Files *files);
// A hash of the names and contents of the set and its parents, the disk aside.
void files_hash(const Files *files, uint8_t hash[static FILES_HASH_SIZE]);
