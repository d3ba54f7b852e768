#include "renderer/compiler/includes.h"

#include "renderer/compiler/fixed_function.h"
#include "renderer/compiler/shaderlab/lexer.h"
#include "renderer/compiler/surface/surface.h"
#include "renderer/formats/built_in.h"
#include "renderer/formats/dialect.h"
#include "renderer/formats/packages.h"

#include <string.h>

typedef struct Inclusion {
    const char *path, *from;
    const File *original, *file;
} Inclusion;

// The end of `token` if it comes next on this line, else NULL.
static const char *after(const char *at, const char *token) {
    if (!at) return NULL;
    at += strspn(at, " \t");
    return strncmp(at, token, strlen(token)) ? NULL : at + strlen(token);
}

const File *upgrade_source(Arena *arena, const File *file) {
    static const char CALL[] = "UnityObjectToClipPos("; // As long as the shortest text that it replaces.
    if (!strstr(file->bytes, "UNITY_MATRIX_MVP") || strstr(file->bytes, "UNITY_SHADER_NO_UPGRADE") ||
        strstr(file->bytes, "float4 UnityObjectToClipPos"))
        return file;
    char *text = arena_copy(arena, file->bytes, file->size);
    for (char *at = text; (at = strstr(at, "mul")); at++) {
        const char *end = after(after(after(at + strlen("mul"), "("), "UNITY_MATRIX_MVP"), ",");
        if (!end || (at > text && is_word_byte(at[-1]))) continue;
        memset(at, ' ', (size_t)(end - at));
        memcpy(at, CALL, sizeof CALL - 1);
    }
    File *upgraded = ARENA_NEW(arena, File, 1);
    *upgraded = (File){file->name, text, file->size};
    return upgraded;
}

bool is_generated_file(const char *name) { return file_list_find(compiler_files, name); }

static bool is_ours(const Includes *includes, const char *name) {
    for (size_t i = 0; i < includes->seen.count; i++) {
        const Inclusion *seen = &includes->seen.items[i];
        if (seen->original && !strcmp(seen->original->name, name)) return false;
    }
    return unity_include(name) || package_include_named(name) || is_generated_file(name);
}

// A file with the name of one of Unity's replaces it only from the same folder, or from the top of an upload.
// Elsewhere in a project it is someone's own Lighting.cginc, which Unity would not look at either.
static bool replaces_built_in(const File *file, const char *from) {
    const char *file_end = strrchr(file->name, '/'), *from_end = strrchr(from, '/');
    if (!file_end) return true;
    size_t size = (size_t)(file_end - file->name);
    return from_end && (size_t)(from_end - from) == size && !strncasecmp(file->name, from, size);
}

static const File *find_user_file(Includes *includes, const char *path, const char *from, Error *error) {
    FileFinder files = includes->user_files;
    if (!files.find) return NULL;
    if (!unity_include(path)) return files.find(files.context, FILE_BY_PATH, path, from, error);
    const File *file = files.find(files.context, FILE_BY_PATH, path, from, &(Error){});
    return file && replaces_built_in(file, from) ? file : NULL;
}

static const Inclusion *look_up(Includes *includes, const char *path, const char *from, Error *error) {
    for (size_t i = 0; i < includes->seen.count; i++) {
        const Inclusion *seen = &includes->seen.items[i];
        if (!strcmp(seen->path, path) && !strcmp(seen->from, from)) return seen;
    }
    Arena *arena = includes->arena;
    const File *file = find_user_file(includes, path, from, error);
    Inclusion *inclusion = LIST_PUSH(arena, includes->seen);
    *inclusion = (Inclusion){arena_copy(arena, path, strlen(path)), arena_copy(arena, from, strlen(from)), file};
    inclusion->file = file && includes->upgrade ? upgrade_source(arena, file) : file;
    return inclusion;
}

static const File *find_for_user(Includes *includes, const char *path, const char *from, Error *error) {
    const File *file = look_up(includes, path, from, error)->file;
    const File *ours = file ? package_include_replacing(file->name) : NULL;
    return ours ? ours : file;
}

static const File *find(void *context, FileReference, const char *path, const char *from, Error *error) {
    Includes *includes = context;
    const File *file = package_include(path);
    if (!file)
        file = is_ours(includes, from) ? package_include_named(path) : find_for_user(includes, path, from, error);
    if (file || error->kind || (file = unity_include(path)) || (file = package_include_standing_in(path))) return file;
    const char *pipeline = strchr(path, '/') ? unity_pipeline_of(path) : NULL;
    if (pipeline && !strcmp(pipeline, "HDRP"))
        error_set(error, ERROR_CONTENT, "HDRP is not supported, and \"%s\" is part of it", path);
    else if (pipeline)
        error_set(error, ERROR_CONTENT, "shadercast's %s library lacks \"%s\"", pipeline, path);
    return NULL;
}

FileFinder includes_finder(Includes *includes) { return (FileFinder){find, includes}; }
