// Finds an effect's files by its name.
#include "renderer/assets/effects.h"

#include <stdio.h>

enum { PATH_SIZE = 128 };

const char *const EFFECT_NAMES[EFFECT_COUNT] = {"water", "toon-waves", "soft-rim",
                                                "bump",  "glow-pulse", "glow-flicker"};

static const File *effect_file(const char *name, const char *stem, const char *extension) {
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s/%s.%s", name, stem, extension);
    return length < PATH_SIZE ? file_list_find(effect_files, path) : NULL;
}

const File *effect_shader(const char *name) { return effect_file(name, name, "shader"); }

const File *effect_staging(const char *name) { return effect_file(name, "staging", "json"); }
