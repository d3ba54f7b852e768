// Finds the embedded files by the paths and GUIDs that Unity's packages have. renderer/library/urp has the tables.
#include "renderer/formats/packages.h"

#include "renderer/base/arena.h"
#include "renderer/base/path.h"
#include "renderer/library/library.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 256 };

typedef struct Redirection {
    const char *from, *to;
} Redirection;

static const Redirection FOLDERS[] = {
#include "urp_folder_rows.inc"
};

static const Redirection ALIASES[] = {
#include "urp_alias_rows.inc"
};

static const Redirection ASSETS[] = {
#include "urp_asset_rows.inc"
};

static const char *redirect(const Redirection *table, size_t count, const char *from) {
    for (size_t i = 0; i < count; i++)
        if (!strcasecmp(table[i].from, from)) return table[i].to;
    return NULL;
}

const File *package_include_named(const char *name) {
    const char *alias = redirect(ALIASES, COUNT_OF(ALIASES), name);
    return file_list_find(urp_include_files, alias ? alias : name);
}

const File *package_include(const char *path) {
    path += strspn(path, "./");
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        if (strncasecmp(path, FOLDERS[i].from, strlen(FOLDERS[i].from)) != 0) continue;
        char name[PATH_SIZE];
        int length = snprintf(name, sizeof name, "%s%s", FOLDERS[i].to, path_base_name(path));
        return length < PATH_SIZE ? package_include_named(name) : NULL;
    }
    return NULL;
}

const File *package_include_standing_in(const char *path) {
    if (!strcasestr(path, "PostProcessing/Shaders/")) return NULL;
    char name[PATH_SIZE];
    int length = snprintf(name, sizeof name, "post/%s", path_base_name(path));
    return length < PATH_SIZE ? package_include_named(name) : NULL;
}

// A package's folder has its version after an @ in the cache, and often where it is embedded.
const File *package_include_replacing(const char *file_name) {
    const char *package = strcasestr(file_name, "com.unity.");
    const char *inside = package ? strchr(package, '/') : NULL;
    if (!inside) return NULL;
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "Packages/%.*s%s", (int)strcspn(package, "@/"), package, inside);
    return length < PATH_SIZE ? package_include(path) : NULL;
}

const File *package_asset(const char *guid) {
    const char *name = redirect(ASSETS, COUNT_OF(ASSETS), guid);
    const File *shader = name ? file_list_find(unity_shader_files, name) : NULL;
    return shader || !name ? shader : file_list_find(urp_material_files, name);
}

bool package_has_shader(const File *file) {
    return !strncmp(file->name, URP_SHADER_PREFIX, strlen(URP_SHADER_PREFIX)) &&
           file_list_find(unity_shader_files, file->name) == file;
}

bool is_error_shader_name(const char *name) {
    static const char *const LAST_PARTS[] = {"FallbackError", "InternalErrorShader", "MaterialError"};
    for (size_t i = 0; i < COUNT_OF(LAST_PARTS); i++)
        if (!strncasecmp(name, "Hidden/", strlen("Hidden/")) && !strcasecmp(path_base_name(name), LAST_PARTS[i]))
            return true;
    return false;
}
