// Paths, Unity projects and --root folders.
#include "api/files/disk.h"

#include "api/files/catalogue.h"
#include "api/files/folder.h"
#include "api/files/spelling.h"
#include "renderer/formats/built_in.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A folder that is searched only because the input happens to lie in it may be a whole home folder.
enum { MOST_FILES_NEARBY = 100000 };

static const char DOWNLOADS[] = "Library/PackageCache";

typedef enum ScopeKind { SCOPE_PROJECT, SCOPE_WITH_DOWNLOADS, SCOPE_TREE, SCOPE_NEARBY, SCOPE_TOP_LEVEL } ScopeKind;

typedef struct SearchScope {
    struct SearchScope *next;
    const char *folder;
    ScopeKind kind;
    Catalogue catalogue;
    bool failed;
} SearchScope;

struct Disk {
    _Atomic int references;
    pthread_mutex_t lock;
    Arena arena;
    Path working_folder;
    LIST(const char *) roots;
    SearchScope *scopes;
    RecentFiles recent;
};

Disk *disk_create(const char *const *roots) {
    Disk *disk = calloc(1, sizeof *disk);
    if (!disk) return NULL;
    *disk = (Disk){.references = 1,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .arena = {.limit = SIZE_MAX / 2},
                   .recent = RECENT_FILES_EMPTY};
    if (!getcwd(disk->working_folder.text, sizeof disk->working_folder.text)) strcpy(disk->working_folder.text, "/");
    for (; roots && *roots; roots++) {
        const char **root = LIST_PUSH(&disk->arena, disk->roots);
        if (!root || !(*root = arena_format(&disk->arena, "%s", path_join(disk->working_folder.text, *roots).text))) {
            disk_release(disk);
            return NULL;
        }
    }
    return disk;
}

Disk *disk_retain(Disk *disk) {
    disk->references++;
    return disk;
}

void disk_release(Disk *disk) {
    if (!disk || --disk->references) return;
    for (SearchScope *scope = disk->scopes; scope; scope = scope->next) catalogue_destroy(&scope->catalogue);
    recent_destroy(&disk->recent);
    arena_destroy(&disk->arena);
    free(disk);
}

RecentFiles *disk_recent_files(Disk *disk) { return &disk->recent; }

DiskView disk_view(Disk *disk, const char *base, const char *searched) {
    const char *working = disk->working_folder.text;
    return (DiskView){disk, path_join(working, base), path_join(working, searched), *searched == '/'};
}

bool reference_is_built_in(FileReference kind, const char *reference) {
    if (kind == FILE_BY_SHADER_NAME) return unity_shader_by_name(reference);
    return kind == FILE_BY_PATH && !strchr(reference, '/') && unity_include(reference);
}

static bool add_to_scope(void *context, const char *path) {
    SearchScope *scope = context;
    scope->failed = !catalogue_add(&scope->catalogue, path, NULL);
    return !scope->failed && (scope->kind != SCOPE_NEARBY || scope->catalogue.items.count < MOST_FILES_NEARBY);
}

// The project's manifest may name packages that lie elsewhere on the disk, as "file:PATH" from its own folder.
static void add_local_packages(SearchScope *scope) {
    static const char MARK[] = "\"file:";
    Path packages = path_join(scope->folder, "Packages"), path = path_join(packages.text, "manifest.json");
    Buffer manifest = {};
    bool is_read = disk_is_file(path.text) && disk_read(path.text, &manifest, &(Error){});
    for (char *at = is_read ? manifest.bytes : NULL, *end; at && (at = strstr(at, MARK)) && !scope->failed;
         at = end + 1) {
        if (!(end = strchr(at + 1, '"'))) break;
        *end = '\0';
        Path package = path_join(packages.text, at + strlen(MARK));
        if (!path_within(package.text, packages.text) && disk_is_file(path_join(package.text, "package.json").text))
            disk_walk(package.text, true, add_to_scope, scope);
    }
    buffer_destroy(&manifest);
}

static void fill_scope(SearchScope *scope) {
    static const char *const PROJECT_FOLDERS[] = {"Assets", "Packages", DOWNLOADS};
    if (scope->kind > SCOPE_WITH_DOWNLOADS) {
        disk_walk(scope->folder, scope->kind != SCOPE_TOP_LEVEL, add_to_scope, scope);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(PROJECT_FOLDERS) - (scope->kind == SCOPE_PROJECT) && !scope->failed; i++)
        disk_walk(path_join(scope->folder, PROJECT_FOLDERS[i]).text, true, add_to_scope, scope);
    add_local_packages(scope);
}

static Catalogue *catalogue_of(Disk *disk, const char *folder, ScopeKind kind) {
    pthread_mutex_lock(&disk->lock);
    SearchScope *scope = disk->scopes;
    while (scope && (scope->kind != kind || strcmp(scope->folder, folder) != 0)) scope = scope->next;
    if (!scope && (folder = arena_format(&disk->arena, "%s", folder)) &&
        (scope = ARENA_NEW(&disk->arena, SearchScope, 1))) {
        *scope = (SearchScope){disk->scopes, folder, kind, CATALOGUE_EMPTY};
        disk->scopes = scope;
        fill_scope(scope);
    }
    pthread_mutex_unlock(&disk->lock);
    return scope && !scope->failed ? &scope->catalogue : NULL;
}

static bool has_folder(const char *folder, const char *name) { return disk_is_folder(path_join(folder, name).text); }

// The Unity project, or else the Unity package, that a folder is in. A project may hold folders named Assets, so
// without ProjectSettings to go by the outermost counts.
static bool find_project(const char *start, Path *root, ScopeKind *kind) {
    bool found = false, unbroken = true;
    const char *child = "Assets";
    Path previous;
    for (Path folder = path_join("", start); *folder.text; previous = folder, folder = path_folder(folder.text)) {
        bool is_start = !strcmp(folder.text, start);
        if (!is_start) child = path_base_name(previous.text);
        bool inside = (!strcmp(child, "Assets") || !strcmp(child, "Packages")) && has_folder(folder.text, child);
        bool certain = has_folder(folder.text, "ProjectSettings") && has_folder(folder.text, "Assets");
        if (inside || certain) {
            *root = folder, *kind = SCOPE_PROJECT, found = true;
            if (certain) break;
        } else if (!found || *kind != SCOPE_PROJECT) {
            // Unity keeps a .meta file beside every folder of its own, so they lead up to the top of a package.
            char meta[NAME_MAX + sizeof ".meta"];
            snprintf(meta, sizeof meta, "%s.meta", child);
            unbroken &= is_start || disk_is_file(path_join(folder.text, meta).text);
            if (unbroken && !is_start) *root = folder, *kind = SCOPE_NEARBY, found = true;
        }
        if (!strcmp(folder.text, "/")) break;
    }
    return found;
}

typedef struct Search {
    const DiskView *view;
    FileReference kind;
    const char *reference, *from; // `from` is absolute, or "".
    Path found;
    Error *error;
} Search;

// Each step gives true when the search is over: something was found, or it failed.

static bool accept_file(void *search, const char *path) {
    bool is_there = disk_is_file(path);
    ((Search *)search)->found = path_join("", is_there ? path : "");
    return is_there;
}

static bool try_path(Search *search, const char *folder, const char *path) {
    Path whole = path_join(folder, path);
    return accept_file(search, whole.text) || spelling_try_forms(whole.text, accept_file, search);
}

static bool try_scope(Search *search, const char *folder, ScopeKind kind) {
    if (kind == SCOPE_NEARBY && reference_is_built_in(search->kind, search->reference)) kind = SCOPE_TOP_LEVEL;
    Catalogue *catalogue = catalogue_of(search->view->disk, folder, kind);
    if (!catalogue) return !error_out_of_memory(search->error);
    // Projects made on Windows get the letter case of paths wrong.
    const CatalogueItem *item =
        search->kind == FILE_BY_PATH
            ? catalogue_at(catalogue, path_join(path_folder(search->from).text, search->reference).text, search->error)
            : NULL;
    if (!item) item = catalogue_search(catalogue, search->kind, search->reference, search->from, search->error);
    if (item) search->found = path_join("", item->name);
    return item || search->error->kind;
}

// Unity downloads tens of thousands of files into a project that it opens. Its own are nearer to one another, so those
// are indexed only for what it lacks, and none of them can use one of its own. A path may match better there, though.
static bool try_project(Search *search, const char *root) {
    Path downloads = path_join(root, DOWNLOADS);
    if (!disk_is_folder(downloads.text)) return try_scope(search, root, SCOPE_PROJECT);
    if (search->kind == FILE_BY_PATH || path_within(search->from, downloads.text))
        return try_scope(search, root, SCOPE_WITH_DOWNLOADS);
    return try_scope(search, root, SCOPE_PROJECT) ||
           (search->kind != FILE_BY_USE && try_scope(search, downloads.text, SCOPE_TREE));
}

// A project path, where the files have been taken out of their project: any end of it, from any folder above.
static bool try_ancestors(Search *search) {
    if (!path_within(search->reference, "Assets") && !path_within(search->reference, "Packages")) return false;
    for (const char *end = strchr(search->reference, '/'); end; end = strchr(end + 1, '/'))
        for (Path folder = path_folder(search->from); folder.text[0] && folder.text[1];
             folder = path_folder(folder.text))
            if (try_path(search, folder.text, end + 1)) return true;
    return false;
}

static bool search_everywhere(Search *search) {
    const DiskView *view = search->view;
    const Disk *disk = view->disk;
    const char *reference = search->reference, *searched = view->searched.text;
    Path near = *search->from ? path_folder(search->from) : view->searched, project;
    bool by_path = search->kind == FILE_BY_PATH;
    if (by_path) {
        if (*search->from ? try_path(search, near.text, reference)
                          : try_path(search, view->base.text, reference) ||
                                try_path(search, disk->working_folder.text, reference))
            return true;
        if (try_path(search, searched, reference)) return true;
        for (size_t i = 0; i < disk->roots.count; i++)
            if (try_path(search, disk->roots.items[i], reference)) return true;
        // Such a name is Unity's own, or a word such as "sphere".
        if (reference_is_built_in(FILE_BY_PATH, reference) || !strchr(path_base_name(reference), '.')) return false;
    }
    ScopeKind kind = SCOPE_NEARBY;
    bool in_project = find_project(near.text, &project, &kind) || find_project(searched, &project, &kind);
    if (in_project && by_path && try_path(search, project.text, reference)) return true;
    if (in_project &&
        (kind == SCOPE_PROJECT ? try_project(search, project.text) : try_scope(search, project.text, kind)))
        return true;
    // A path that the user mistyped should be an error, not some other file that lies nearby.
    if (!in_project && !(by_path && !*search->from)) {
        if (try_scope(search, searched, SCOPE_NEARBY)) return true;
        if (!path_within(search->from, searched) && try_scope(search, near.text, SCOPE_NEARBY)) return true;
    }
    for (size_t i = 0; i < disk->roots.count; i++)
        if (try_scope(search, disk->roots.items[i], SCOPE_TREE)) return true;
    return by_path && try_ancestors(search);
}

bool disk_resolve(const DiskView *view, FileReference kind, const char *reference, const char *from, Path *name,
                  Error *error) {
    const char *working = view->disk->working_folder.text;
    Path absolute_from = path_join(working, from ? from : "");
    // A file that is not on disk has no folder to start from.
    Search search = {.view = view,
                     .kind = kind,
                     .reference = reference,
                     .from = from && disk_is_file(absolute_from.text) ? absolute_from.text : "",
                     .error = error};
    if (from)
        search_everywhere(&search);
    else
        try_path(&search, working, reference);
    const char *relative = view->shows_absolute ? NULL : path_within(search.found.text, working);
    *name = relative ? path_join("", relative) : search.found;
    return *name->text && !error->kind;
}
