#include "api/files/library.h"

#include "api/files/set.h"
#include "api/problem/text.h"

#include <stdio.h>
#include <string.h>

bool library_offers(const char *name) {
    static const char *const OTHER_EXTENSIONS[] = {
        "shader",         "cginc",    "hlsl",          "hlslinc",      "cg",   "glslinc",    "shadergraph",
        "shadersubgraph", "meta",     "mtl",           "bin",          "anim", "controller", "overrideController",
        "cubemap",        "lighting", "renderTexture", "terrainlayer",
    };
    for (size_t i = 0; i < COUNT_OF(OTHER_EXTENSIONS); i++)
        if (text_has_extension(name, OTHER_EXTENSIONS[i])) return true;
    return asset_kind(name) != ASSET_UNKNOWN;
}

// Words are the library's when only its files hold them. The name of a file is no secret.
static bool is_secret(Files *files, const char *words, size_t size) {
    bool secret = false;
    const File *file;
    for (size_t i = 0; (file = files->remote.found(files->remote.context, i)); i++) {
        if (memmem(file->name, strlen(file->name), words, size)) return false;
        if (!memmem(file->bytes, file->size, words, size)) continue;
        if (files_origin(files, file) != FILE_FROM_LIBRARY) return false;
        secret = true;
    }
    return secret;
}

// A macro or a declaration of the library's can show in a fault that lies in the client's own file.
static void mask_quotations(Files *files, char *message) {
    for (char *open = message; (open = strpbrk(open, "'\"`")); open++) {
        bool is_apostrophe = open > message && *open == '\'' && open[-1] != ' ' && open[-1] != '(';
        char *close = is_apostrophe ? NULL : strchr(open + 1, *open);
        if (!close) continue;
        size_t size = (size_t)(close - open - 1);
        if (size > 1 && is_secret(files, open + 1, size)) memset(open + 1, '*', size);
        open = close;
    }
}

static bool lies_in_library(Files *files, const SourcePlace *place) {
    const File *file;
    for (size_t i = 0; place->line && (file = files->remote.found(files->remote.context, i)); i++)
        if (!strncmp(file->name, place->file, sizeof place->file - 1) && files_origin(files, file) == FILE_FROM_LIBRARY)
            return true;
    return false;
}

void library_conceal(Files *files, Error *error) {
    if (!files->remote.find || error->kind != ERROR_CONTENT) return;
    if (!lies_in_library(files, &error->place)) return mask_quotations(files, error->message);
    memset(error->place.text, 0, sizeof error->place.text);
    snprintf(error->message, sizeof error->message,
             "this file of the library cannot be used here; the library's owner can see why with `shadercast inspect`");
}
