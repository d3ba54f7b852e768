// Joins and splits paths.
#include "renderer/base/path.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c) { return c == '/' || c == '\\'; }

static bool append_steps(Path *path, size_t *length, const char *steps) {
    char *text = path->text;
    for (size_t size; *steps; steps += size + (steps[size] != 0)) {
        size = strcspn(steps, "/\\");
        if (!size || (size == 1 && *steps == '.')) continue;
        const char *last = path_base_name(text);
        if (size == 2 && !strncmp(steps, "..", 2) && (*last ? strcmp(last, "..") != 0 : *length > 0)) {
            *length = (size_t)(last - text) - (last - text > 1);
        } else if (*length + size + 2 > sizeof path->text) {
            return false;
        } else {
            if (*last) text[(*length)++] = '/';
            memcpy(text + *length, steps, size);
            *length += size;
        }
        text[*length] = '\0';
    }
    return true;
}

Path path_join(const char *folder, const char *path) {
    if (is_slash(*path)) folder = "/";
    Path joined;
    size_t length = *folder == '/';
    joined.text[0] = '/';
    joined.text[length] = '\0';
    if (!append_steps(&joined, &length, folder) || !append_steps(&joined, &length, path)) joined.text[0] = '\0';
    return joined;
}

char *path_forward_slashes(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    return path;
}

Path path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", !slash ? 0 : slash == path ? 1 : (int)(slash - path), path);
    return folder;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") ? strlen(folder) : 0;
    return !strncmp(path, folder, length) && path[length] == '/' ? path + length + 1 : NULL;
}

bool path_escapes(const char *path) { return *path == '/' || !strcmp(path, "..") || !strncmp(path, "../", 3); }

size_t path_shared_folders(const char *a, const char *b) {
    size_t folders = 0;
    for (; *a && *a == *b; a++, b++) folders += *a == '/';
    return folders;
}
