// Fills, lists and hashes a set of files.
#include "api/files/folder.h"
#include "api/files/library.h"
#include "api/files/set.h"
#include "renderer/base/limits.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

Files *files_create(Files *parent) {
    Files *files = malloc(sizeof *files);
    if (files)
        *files = (Files){.references = 1,
                         .parent = parent ? files_retain(parent) : NULL,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .loose = CATALOGUE_EMPTY,
                         .bundled = CATALOGUE_EMPTY};
    return files;
}

// Takes `disk`.
static Files *create_on(Disk *disk, const char *base, const char *searched, Files *parent) {
    Files *files = disk ? files_create(parent) : NULL;
    if (files && (files->view = malloc(sizeof *files->view))) {
        *files->view = disk_view(disk, base, searched);
        return files;
    }
    files_release(files);
    disk_release(disk);
    return NULL;
}

Files *files_create_on_disk(const char *base, const char *const *roots, Files *parent) {
    return create_on(disk_create(roots), base, base, parent);
}

Files *files_reopen_disk(Files *disk, const char *base, const char *searched) {
    return create_on(disk_retain(disk->view->disk), base, searched, disk->parent);
}

Files *files_retain(Files *files) {
    files->references++;
    return files;
}

bool files_are_shared(const Files *files) { return files->references > 1; }

static void keep_file(void *) {}

void files_release(Files *files) {
    if (!files || --files->references) return;
    tdestroy(files->stored, stored_release);
    tdestroy(files->lookups, free);
    tdestroy(files->noted, keep_file);
    catalogue_destroy(&files->loose);
    catalogue_destroy(&files->bundled);
    if (files->view) disk_release(files->view->disk);
    free(files->view);
    files_release(files->parent);
    free(files);
}

typedef struct TreeVisit {
    void (*visit)(void *context, void *item);
    void *context;
} TreeVisit;

static void visit_node(const void *node, VISIT when, void *context) {
    const TreeVisit *tree = context;
    if (when == postorder || when == leaf) tree->visit(tree->context, *(void *const *)node);
}

void tree_each(const void *tree, void (*visit)(void *context, void *item), void *context) {
    twalk_r(tree, visit_node, &(TreeVisit){visit, context});
}

StoredFile *files_stored(const Files *files, const char *name) {
    StoredFile *const *node = tfind(&(StoredFile){.file.name = name}, &files->stored, stored_compare);
    return node ? *node : NULL;
}

bool files_store(Files *files, StoredFile *stored, Error *error) {
    if (!stored) return error_out_of_memory(error);
    if (limit_check(&limits.files, files->count + 1, ERROR_REQUEST, stored->file.name, error) &&
        (tsearch(stored, &files->stored, stored_compare) || error_out_of_memory(error))) {
        files->count++;
        files->size += stored->file.size;
        return true;
    }
    stored_release(stored);
    return false;
}

// A name is only a label, so an absolute one loses its leading slashes.
static Path clean_name(const char *name) { return path_join("", name + strspn(name, "/\\")); }

bool files_conflict(const Files *files, const char *name, const Buffer *content) {
    const StoredFile *stored = files_stored(files, clean_name(name).text);
    return stored && (stored->file.size != content->size ||
                      (content->size && memcmp(stored->file.bytes, content->bytes, content->size) != 0));
}

static bool add(Files *files, const char *name, Buffer *content, bool is_bundle, Error *error) {
    Path clean = clean_name(name);
    bool added;
    if (!*clean.text || path_escapes(clean.text))
        added = error_set(error, ERROR_REQUEST,
                          "\"%.200s\" is no name for a file: it must be a path within the request", name);
    else if (files_conflict(files, name, content))
        added = error_set(error, ERROR_REQUEST, "two different files are named \"%.200s\"", name);
    else
        added =
            files_stored(files, clean.text) || files_store(files, stored_create(clean.text, content, is_bundle), error);
    buffer_destroy(content);
    return added;
}

bool files_add(Files *files, const char *name, Buffer *content, Error *error) {
    return add(files, name, content, asset_kind(name) == ASSET_BUNDLE, error);
}

bool files_add_bundle(Files *files, const char *name, Buffer *content, Error *error) {
    return add(files, name, content, true, error);
}

void files_remove(Files *files, const char *name) {
    StoredFile *stored = files_stored(files, clean_name(name).text);
    if (!stored) return;
    tdelete(stored, &files->stored, stored_compare);
    files->count--;
    files->size -= stored->file.size;
    stored_release(stored);
}

typedef struct FileFilling {
    Files *files;
    Error *error;
    size_t folder_length;
    const char *real_folder;
    uint64_t count;
} FileFilling;

static void inherit(void *context, void *item) {
    FileFilling *filling = context;
    StoredFile *stored = item;
    if (filling->error->kind || files_stored(filling->files, stored->file.name)) return;
    stored->references++;
    files_store(filling->files, stored, filling->error);
}

static bool has_project(const Files *files) { return files->parent && files->parent->is_project; }

bool files_inherit(Files *files, const Files *from, Error *error) {
    if (has_project(from) && !has_project(files)) {
        files_release(files->parent);
        files->parent = files_retain(from->parent);
    }
    tree_each(from->stored, inherit, &(FileFilling){files, error});
    return !error->kind;
}

static bool add_from_disk(void *context, const char *path) {
    FileFilling *filling = context;
    Path real;
    if (!library_offers(path) || !realpath(path, real.text) || !path_within(real.text, filling->real_folder) ||
        !library_offers(real.text))
        return true;
    Buffer content = {};
    bool added = disk_read(real.text, &content, filling->error) &&
                 files_add(filling->files, path + filling->folder_length, &content, filling->error);
    buffer_destroy(&content);
    return added;
}

bool files_add_folder(Files *files, const char *folder, Error *error) {
    Path real;
    if (!disk_is_folder(folder) || !realpath(folder, real.text))
        return error_set(error, ERROR_REQUEST, "%s is not a folder", folder);
    files->is_library = true;
    files->catalogued = false;
    if (!disk_walk(
            folder, true, add_from_disk,
            &(FileFilling){.files = files, .error = error, .folder_length = strlen(folder), .real_folder = real.text}))
        return false;
    files->kept_hash = files_hash(files);
    return files_unpack(files, error);
}

static void catalogue(void *context, void *item) {
    FileFilling *filling = context;
    StoredFile *stored = item;
    Error *error = filling->error;
    if (error->kind) return;
    if (!stored->is_bundle && !catalogue_add(&filling->files->loose, stored->file.name, &stored->file))
        error_out_of_memory(error);
    const FileList *entries = stored->is_bundle ? stored_unpack(stored, error) : NULL;
    if (!entries) return;
    for (size_t i = 0; i < entries->count; i++) {
        const File *entry = &entries->items[i];
        filling->files->bundled_size += entry->size;
        if (filling->files->is_library && !library_offers(entry->name)) continue;
        if (!catalogue_add(&filling->files->bundled, entry->name, entry)) error_out_of_memory(error);
    }
    filling->count += entries->count - 1;
    if (limit_check(&limits.bundle, filling->files->bundled_size, ERROR_REQUEST, stored->file.name, error))
        limit_check(&limits.files, filling->count, ERROR_REQUEST, stored->file.name, error);
}

bool files_unpack(Files *files, Error *error) {
    pthread_mutex_lock(&files->lock);
    if (!files->catalogued && !files->view) {
        catalogue_destroy(&files->loose);
        catalogue_destroy(&files->bundled);
        files->bundled_size = 0;
        tree_each(files->stored, catalogue, &(FileFilling){.files = files, .error = error, .count = files->count});
        files->catalogued = !error->kind;
    }
    pthread_mutex_unlock(&files->lock);
    return !error->kind;
}

bool files_make_project(Files *files, Error *error) {
    files->kept_hash = files_hash(files);
    files->is_project = true;
    return files_unpack(files, error);
}

typedef struct FileVisit {
    void (*visit)(void *context, const File *file);
    void *context;
} FileVisit;

static void visit_file(void *context, void *stored) {
    const FileVisit *file = context;
    file->visit(file->context, &((StoredFile *)stored)->file);
}

void files_each_added(const Files *files, void (*visit)(void *context, const File *file), void *context) {
    tree_each(files->stored, visit_file, &(FileVisit){visit, context});
}

static void visit_noted(void *context, void *noted) {
    const FileVisit *file = context;
    file->visit(file->context, noted);
}

void files_each_noted(const Files *files, void (*visit)(void *context, const File *file), void *context) {
    tree_each(files->noted, visit_noted, &(FileVisit){visit, context});
}

void files_each(Files *files, void (*visit)(void *context, const File *file), void *context) {
    if (files->remote.find) return files_each_remote(files, visit, context);
    if (!files_unpack(files, &(Error){})) return;
    for (size_t i = 0; i < files->loose.items.count; i++) visit(context, files->loose.items.items[i].file);
    for (size_t i = 0; i < files->bundled.items.count; i++) visit(context, files->bundled.items.items[i].file);
}

size_t files_size(const Files *files) { return files->size; }

static void hash_file(void *hasher, void *item) {
    StoredFile *stored = item;
    Hash content = hash_of_file(&stored->file);
    hash_add_text(hasher, stored->file.name);
    hash_add(hasher, &stored->is_bundle, sizeof stored->is_bundle);
    hash_add(hasher, &content, sizeof content);
}

Hash files_hash(Files *files) {
    if (files->is_project || (files->is_library && files->catalogued)) return files->kept_hash;
    Hasher hasher;
    hash_begin(&hasher, "files");
    Hash parent = files->parent ? files_hash(files->parent) : (Hash){};
    hash_add(&hasher, &parent, sizeof parent);
    if (!files->view) tree_each(files->stored, hash_file, &hasher);
    return hash_end(&hasher);
}
