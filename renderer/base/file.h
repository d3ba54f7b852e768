// Named bytes, and the one way in which the renderer reaches a file that another file refers to.
#pragma once

#include "renderer/base/error.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

// Where hash_of_file remembers a file's hash. Start one zeroed.
typedef struct FileDigest {
    _Atomic uint64_t words[4];
    atomic_bool known;
} FileDigest;

// `name` is a relative path with forward slashes. A NUL follows the last byte.
typedef struct File {
    const char *name;
    const char *bytes;
    size_t size;
    FileDigest *digest; // Optional. It belongs to these bytes: clear the pointer in a copy that has others.
} File;

typedef struct FileList {
    const File *items;
    size_t count;
} FileList;

typedef enum FileReference {
    FILE_BY_PATH,        // A path as written in the referring file.
    FILE_BY_SHADER_NAME, // The name after `Shader` in a .shader file.
    FILE_BY_USE,         // "GUID/N": the Nth file, from 0, that may wear the material `from` or use the shader `from`.
    FILE_BY_GUID,        // The asset whose .meta file has this GUID.
} FileReference;

// `find` may be called from several threads at once, and what it returns lives as long as the finder.
// `from` is the referring file's name, or "". It returns NULL with no error set when there is no such file, and
// NULL with an error when the reference is ambiguous or the file cannot be read.
typedef struct FileFinder {
    const File *(*find)(void *context, FileReference kind, const char *reference, const char *from, Error *error);
    void *context;
} FileFinder;

// Whether it holds nothing but white space, after any UTF-8 byte order mark.
bool file_is_blank(const File *file);
// The file of this name in any letter case, or NULL. The list is sorted without regard to case, as embedded ones are.
const File *file_list_find(FileList list, const char *name);
