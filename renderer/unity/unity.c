// Finds the embedded includes and shaders by the names and numbers that Unity gives them.
#include "renderer/unity/unity.h"

#include <string.h>
#include <strings.h>

#define LEGACY "Legacy Shaders/"

typedef struct BuiltInShader {
    int64_t file_id;
    const char *name;
    const char *file;
} BuiltInShader;

static const BuiltInShader SHADERS[] = {
    {10755, "Unlit/Color", "unlit/color.shader"},
};

enum { SHADER_COUNT = sizeof SHADERS / sizeof *SHADERS };

const File *unity_include(const char *path) { return file_list_find(unity_include_files, path); }

static const char *without_legacy_folder(const char *name) {
    return strncasecmp(name, LEGACY, strlen(LEGACY)) == 0 ? name + strlen(LEGACY) : name;
}

const File *unity_shader_by_name(const char *name) {
    for (size_t i = 0; i < SHADER_COUNT; i++) {
        if (strcasecmp(name, SHADERS[i].name) == 0 || strcasecmp(name, without_legacy_folder(SHADERS[i].name)) == 0) {
            return file_list_find(unity_shader_files, SHADERS[i].file);
        }
    }
    return NULL;
}

const File *unity_shader_by_id(int64_t file_id) {
    for (size_t i = 0; i < SHADER_COUNT; i++) {
        if (SHADERS[i].file_id == file_id) {
            return file_list_find(unity_shader_files, SHADERS[i].file);
        }
    }
    return NULL;
}
