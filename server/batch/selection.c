// Patterns as in .gitignore, but that * also matches slashes.
#include "server/batch/selection.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "renderer/base/path.h"
#include "server/cli/input.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// "**/" stands for any number of folders, none included.
static bool matches_from(const char *pattern, size_t from, const char *name) {
    if (!fnmatch(pattern, name, FNM_LEADING_DIR | FNM_CASEFOLD)) return true;
    const char *gap = strstr(pattern + from, "/**/");
    if (!gap) return false;
    char shorter[PATH_MAX];
    snprintf(shorter, sizeof shorter, "%.*s%s", (int)(gap - pattern), pattern, gap + 3);
    return matches_from(shorter, (size_t)(gap - pattern), name) ||
           matches_from(pattern, (size_t)(gap - pattern) + 3, name);
}

static bool matches(const char *given, const char *name) {
    Path clean = path_join("", given);
    bool floats = !strncmp(clean.text, "**/", 3);
    const char *pattern = clean.text + (floats ? 3 : *clean.text == '/');
    floats |= !strchr(clean.text, '/') && strncmp(given, "./", 2) != 0;
    while (!matches_from(pattern, 0, name)) {
        if (!floats || !(name = strchr(name, '/'))) return false;
        name++;
    }
    return true;
}

static bool any_matches(OptionTexts patterns, const char *name) {
    for (size_t i = 0; i < patterns.count; i++)
        if (matches(patterns.items[i], name)) return true;
    return false;
}

bool selection_admits(const Selection *selection, const char *name) {
    return (!selection->includes.count || any_matches(selection->includes, name)) &&
           !any_matches(selection->excludes, name);
}

// A folder of that name among a project's assets is the user's own.
static bool is_unitys_library(const char *folder, const char *name, size_t length) {
    Path library, real;
    snprintf(library.text, sizeof library.text, "%s/%.*s.meta", folder, (int)length, name);
    if (disk_is_file(library.text)) return false;
    *strrchr(library.text, '.') = '\0';
    if (disk_is_folder(path_join(library.text, "../Assets").text)) return true;
    return length == strlen("Library") && realpath(library.text, real.text) && !strstr(real.text, "/Assets/") &&
           !strstr(real.text, "/Packages/");
}

bool selection_is_job(const char *folder, const char *name) {
    // Few .asset files are meshes.
    if (!input_field_for(name) || text_has_extension(name, "asset")) return false;
    for (const char *at = name; (at = strstr(at, "Library/")); at++)
        if ((at == name || at[-1] == '/') && is_unitys_library(folder, name, (size_t)(at - name) + strlen("Library")))
            return false;
    return true;
}
