#include "renderer/import/input.h"

#include "renderer/base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool input_begins_with(const File *file, const char *signature) {
    return !strncmp(file->bytes, signature, strlen(signature));
}

File input_without_mark(const File *file) {
    size_t mark = input_begins_with(file, "\xEF\xBB\xBF") ? 3 : 0;
    return (File){file->name, file->bytes + mark, file->size - mark};
}

bool input_refuse(const File *file, Error *error, const char *format, ...) {
    char reason[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return error_set(error, ERROR_CONTENT, "%s: %s", file->name, reason);
}

static const char *describe(const File *file) {
    static const struct {
        const char *signature, *description;
    } KINDS[] = {
        {"version https://git-lfs", "a Git LFS pointer (run `git lfs pull`)"},
        {"\x89PNG", "a PNG image"},
        {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"8BPS", "a Photoshop document"},
        {"II*", "a TIFF image"},
        {"#?RADIANCE", "a Radiance HDR image"},
        {"v/1\x01", "an OpenEXR image"},
        {"DDS ", "a DDS texture"},
        {"\xABKTX", "a KTX texture"},
        {"glTF", "a GLB model"},
        {"Kaydara FBX", "an FBX model"},
        {"BLENDER", "a Blender file"},
        {"PK\x03\x04", "a zip archive"},
        {"\x1F\x8B", "a gzip archive"},
        {"Rar!", "a RAR archive"},
        {"7z\xBC\xAF", "a 7-Zip archive"},
        {"%YAML", "a Unity asset"},
        {"%PDF", "a PDF document"},
        {"OggS", "an Ogg sound"},
        {"fLaC", "a FLAC sound"},
        {"<", "HTML or XML"},
        {"\xFF\xFE", "UTF-16 text"},
        {"\xFE\xFF", "UTF-16 text"},
    };
    if (!file->size) return "empty";
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (input_begins_with(file, KINDS[i].signature)) return KINDS[i].description;
    if (file->size >= 12 && input_begins_with(file, "RIFF"))
        return memcmp(file->bytes + 8, "WEBP", 4) ? "a WAV sound" : "a WebP image";
    return strlen(file->bytes) == file->size ? "text" : "data of an unknown kind";
}

bool input_refuse_kind(const File *file, const char *expected, Error *error) {
    return input_refuse(file, error, "the file is %s, not %s", describe(file), expected);
}

size_t cursor_read(InputCursor *cursor, void *into, size_t size) {
    size_t left = cursor->file.size - cursor->position, count = size < left ? size : left;
    if (count) memcpy(into, cursor->file.bytes + cursor->position, count);
    cursor->position += count;
    return count;
}

int64_t cursor_seek(InputCursor *cursor, int64_t offset, int whence) {
    size_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? cursor->position : cursor->file.size;
    int64_t target;
    if (__builtin_add_overflow(origin, offset, &target) || target < 0) return -1;
    cursor->position = (size_t)target < cursor->file.size ? (size_t)target : cursor->file.size;
    return (int64_t)cursor->position;
}
