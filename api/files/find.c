// Resolves a reference through a set of files and its parents.
#include "api/files/set.h"

#include "api/files/spelling.h"
#include "renderer/formats/built_in.h"
#include "renderer/formats/packages.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_lookups(const void *first, const void *second) {
    const FileLookup *a = first, *b = second;
    if (a->kind != b->kind || !a->from != !b->from)
        return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->from ? 1 : -1;
    int order = strcmp(a->reference, b->reference);
    return order || !a->from ? order : strcmp(a->from, b->from);
}

static bool remember(Files *files, FileLookup lookup) {
    size_t reference_size = strlen(lookup.reference) + 1, from_size = lookup.from ? strlen(lookup.from) + 1 : 0;
    FileLookup *kept = malloc(sizeof *kept + reference_size + from_size);
    if (!kept) return false;
    char *text = (char *)(kept + 1);
    lookup.reference = memcpy(text, lookup.reference, reference_size);
    if (lookup.from) lookup.from = memcpy(text + reference_size, lookup.from, from_size);
    *kept = lookup;
    if (tsearch(kept, &files->lookups, compare_lookups)) return true;
    free(kept);
    return false;
}

static const File *read_once(Files *files, const char *name, Error *error) {
    StoredFile *stored = files_stored(files, name);
    if (stored) return &stored->file;
    stored = recent_read(disk_recent_files(files->view->disk), name, error);
    return stored && files_store(files, stored, error) ? &stored->file : NULL;
}

static const File *find_on_disk(Files *files, FileLookup lookup, Error *error) {
    pthread_mutex_lock(&files->lock);
    FileLookup *const *earlier = tfind(&lookup, &files->lookups, compare_lookups);
    Path name;
    if (earlier)
        lookup.found = (*earlier)->found;
    else if (disk_resolve(files->view, lookup.kind, lookup.reference, lookup.from, &name, error))
        lookup.found = read_once(files, name.text, error);
    if (!earlier && !error->kind && !remember(files, lookup)) error_out_of_memory(error);
    pthread_mutex_unlock(&files->lock);
    return error->kind ? NULL : lookup.found;
}

static const File *file_of(const CatalogueItem *item) { return item ? item->file : NULL; }

static const File *named_in_set(Files *files, const char *name, Error *error) {
    const File *file = file_of(catalogue_at(&files->loose, name, error));
    return file ? file : file_of(catalogue_at(&files->bundled, name, error));
}

static const File *find_named(Files *files, const char *name, Error *error) {
    const File *file = NULL;
    for (; !file && files && files_unpack(files, error); files = files->parent) file = named_in_set(files, name, error);
    return file;
}

FileOrigin files_origin(Files *files, const File *file) {
    if (files->remote.find) return files->remote.origin(files->remote.context, file);
    for (; files; files = files->parent)
        if (named_in_set(files, file->name, &(Error){}) == file)
            return files->is_library ? FILE_FROM_LIBRARY : FILE_FROM_CLIENT;
    return FILE_FROM_ELSEWHERE;
}

// Big collections often hold a Lighting.cginc of their own, which in Unity only its neighbours would get.
static const File *search_set(Files *files, FileLookup lookup, Error *error) {
    bool is_unitys = lookup.kind == FILE_BY_PATH && reference_is_built_in(lookup.kind, lookup.reference);
    const CatalogueItem *item = NULL;
    if (!is_unitys || !(files->is_library || files->is_project))
        item = catalogue_search(&files->loose, lookup.kind, lookup.reference, lookup.from, error);
    if (!item && !error->kind && !is_unitys)
        item = catalogue_search(&files->bundled, lookup.kind, lookup.reference, lookup.from, error);
    return file_of(item);
}

static const File *find(Files *files, FileLookup lookup, Error *error) {
    if (files->remote.find)
        return files->remote.find(files->remote.context, lookup.kind, lookup.reference, lookup.from, error);
    const File *file = NULL;
    Path path;
    if (lookup.kind == FILE_BY_PATH) {
        lookup.reference = (path = path_join("", lookup.reference)).text;
        if (!*path.text) return NULL;
        if (lookup.from) file = find_named(files, path_join(path_folder(lookup.from).text, path.text).text, error);
        if (!file) file = find_named(files, path.text, error);
    }
    if (file) return file;
    for (Files *set = files; !file && set && files_unpack(set, error); set = set->parent)
        file = set->view ? find_on_disk(set, lookup, error) : lookup.from ? search_set(set, lookup, error) : NULL;
    const File *nearer = file ? find_named(files, file->name, error) : NULL;
    return nearer ? nearer : file;
}

typedef struct Respelling {
    Files *files;
    FileLookup lookup;
    Error *error;
} Respelling;

static bool find_respelled(void *context, const char *spelling) {
    Respelling *trial = context;
    trial->lookup.reference = spelling;
    return (trial->lookup.found = find(trial->files, trial->lookup, trial->error)) || trial->error->kind;
}

static const File *find_in_any_code_page(Files *files, FileLookup lookup, Error *error) {
    Respelling trial = {.files = files, .lookup = lookup, .error = error};
    if (!find_respelled(&trial, lookup.reference) && lookup.kind == FILE_BY_PATH && lookup.from)
        spelling_try_code_pages(lookup.reference, find_respelled, &trial);
    return trial.lookup.found;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const File *)a)->name, ((const File *)b)->name);
}

void files_start_noting(Files *files) { files->is_noting = true; }

static void note(Files *files, FileReference kind, const File *file, Error *error) {
    pthread_mutex_lock(&files->lock);
    if (!tsearch(file, &files->noted, compare_names)) error_out_of_memory(error);
    pthread_mutex_unlock(&files->lock);
    if (kind != FILE_BY_GUID) return;
    char meta[sizeof(Path) + sizeof ".meta"];
    snprintf(meta, sizeof meta, "%s.meta", file->name);
    if ((file = find(files, (FileLookup){.kind = FILE_BY_PATH, .reference = meta}, error)))
        note(files, FILE_BY_PATH, file, error);
}

// A project may hold Unity's own packages, but ours stand for those, and the magenta shaders in them for a failure.
static bool is_from_unity_package(const char *shader_name) {
    const File *ours = unity_shader_by_name(shader_name);
    return is_error_shader_name(shader_name) || (ours && package_has_shader(ours));
}

const File *files_find(Files *files, FileReference kind, const char *reference, const char *from, Error *error) {
    const File *ours = kind == FILE_BY_GUID ? package_asset(reference) : NULL;
    if (ours || (kind == FILE_BY_SHADER_NAME && is_from_unity_package(reference))) return ours;
    // An Error of its own, since the steps tell failure by it and the caller's may hold one already.
    Error failure = {};
    const File *file = (unsigned)kind <= FILE_BY_GUID
                           ? find_in_any_code_page(files, (FileLookup){kind, reference, from}, &failure)
                           : NULL;
    if (file && files->is_noting) note(files, kind, file, &failure);
    if (failure.kind) error_set(error, failure.kind, "%s", failure.message);
    return failure.kind ? NULL : file;
}

static const File *find_for(void *files, FileReference kind, const char *reference, const char *from, Error *error) {
    return files_find(files, kind, reference, from, error);
}

FileFinder files_finder(Files *files) { return (FileFinder){find_for, files}; }

typedef struct DiskVisit {
    void (*lookup)(void *context, const FileLookup *lookup);
    void (*path)(void *context, const char *path);
    void *context;
} DiskVisit;

static void visit_item(void *context, void *item) {
    const DiskVisit *visit = context;
    if (visit->lookup)
        visit->lookup(visit->context, item);
    else
        visit->path(visit->context, ((StoredFile *)item)->file.name);
}

static void visit_disk(Files *files, DiskVisit visit) {
    while (files && !files->view) files = files->parent;
    if (!files) return;
    pthread_mutex_lock(&files->lock);
    tree_each(visit.lookup ? files->lookups : files->stored, visit_item, &visit);
    pthread_mutex_unlock(&files->lock);
}

void files_each_lookup(Files *files, void (*visit)(void *context, const FileLookup *lookup), void *context) {
    visit_disk(files, (DiskVisit){.lookup = visit, .context = context});
}

void files_each_read(Files *files, void (*visit)(void *context, const char *path), void *context) {
    visit_disk(files, (DiskVisit){.path = visit, .context = context});
}
