// Files, parted by form feeds, are expanded as a prefab. A GUID's last digit is its file's number.
// The result is a tree in order, or an error about the content.
#include "api/prefab/prefab.h"
#include "renderer/base/limits.h"
#include "renderer/import/document/read.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 8 };

typedef struct FuzzedProject {
    File files[MOST_FILES];
    Arena arena;
    Error error;
} FuzzedProject;

static const File *find_file(void *context, FileReference, const char *guid, const char *, Error *) {
    const File *file = &((FuzzedProject *)context)->files[(uint8_t)guid[strlen(guid) - 1] % MOST_FILES];
    return file->name ? file : NULL;
}

static const Document *load_document(void *context, const File *file) {
    FuzzedProject *project = context;
    return document_read(file, &project->arena, &project->error);
}

static void ignore_warning(void *, const char *) {}

static void check_tree(const Prefab *prefab) {
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        if (entity->after_all <= entity || entity->after_all > prefab->entities + prefab->count) abort();
        if (entity->parent && (entity->parent >= entity || entity->parent->after_all < entity->after_all)) abort();
        COMPONENT_EACH(component, entity) {
            if (element_entity(component) != entity) abort();
            DATUM_EACH(field, &component->fields) {
                element_entity(element_target(component, field));
                if (!element_link(component, datum_item(field, 0)).from) abort();
            }
        }
    }
}

static bool expand(FuzzedProject *project) {
    PrefabLibrary library = {.files = {.find = find_file, .context = project},
                             .arena = &project->arena,
                             .error = &project->error,
                             .load_document = load_document,
                             .warn = ignore_warning,
                             .context = project};
    if (setjmp(*project->arena.escape)) return false;
    const Prefab *prefab = prefab_expand(&library, project->files);
    if (prefab) check_tree(prefab);
    if (!prefab && project->error.kind != ERROR_CONTENT) abort();
    return prefab;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    jmp_buf escape;
    FuzzedProject project = {.arena = {.limit = 256 * MEBI, .escape = &escape}};
    char *text = calloc(size + 1, 1), *rest = text;
    if (!text) return false;
    memcpy(text, bytes, size);
    for (size_t i = 0; rest && i < MOST_FILES; i++) {
        const char *part = strsep(&rest, "\f");
        project.files[i] = (File){.name = "fuzz.prefab", .bytes = part, .size = strlen(part)};
    }
    limits.objects = 1000;
    bool expanded = expand(&project);
    arena_destroy(&project.arena);
    free(text);
    return expanded;
}
