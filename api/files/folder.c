// Reads files, and walks folders.
#include "api/files/folder.h"

#include "renderer/base/limits.h"
#include "renderer/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_PIECE = 64 << 10 };

// One call costs about half as much as a fault on each page.
static void map_pages_ahead(char *bytes, size_t size) {
    char *first = __builtin_align_up(bytes, (size_t)getpagesize());
    madvise(first, size - (size_t)(first - bytes), MADV_POPULATE_WRITE);
}

static bool read_all(int descriptor, const char *path, Buffer *content, Error *error) {
    struct stat status;
    size_t piece = !fstat(descriptor, &status) && S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : PIPE_PIECE;
    if (S_ISREG(status.st_mode) && !limit_check(&limits.body, piece - 1, ERROR_TOO_LARGE, path, error)) return false;
    for (ssize_t got = 1; got;) {
        char *room = buffer_extend(content, piece);
        if (!room) return error_out_of_memory(error);
        if (piece > PIPE_PIECE) map_pages_ahead(room, piece);
        got = read(descriptor, room, piece);
        if (got < 0 && errno != EINTR) return error_set(error, ERROR_REQUEST, "cannot read %s: %m", path);
        content->size -= piece - (size_t)(got < 0 ? 0 : got);
        content->bytes[content->size] = '\0';
        if (!limit_check(&limits.body, content->size, ERROR_TOO_LARGE, path, error)) return false;
        // A regular file's second read only confirms its end.
        piece = S_ISREG(status.st_mode) && content->size == (size_t)status.st_size ? 1 : PIPE_PIECE;
    }
    return true;
}

bool disk_read(const char *path, Buffer *content, Error *error) {
    if (!strcmp(path, "-")) return read_all(STDIN_FILENO, "standard input", content, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return error_set(error, ERROR_REQUEST, "cannot read %s: %m", path);
    bool done = read_all(descriptor, path, content, error);
    close(descriptor);
    return done;
}

static mode_t mode_of(const char *path) {
    struct stat status;
    return stat(path, &status) ? 0 : status.st_mode;
}

bool disk_is_file(const char *path) { return S_ISREG(mode_of(path)); }

bool disk_is_folder(const char *path) { return S_ISDIR(mode_of(path)); }

typedef struct FolderWalk {
    bool deep;
    bool (*visit)(void *context, const char *path);
    void *context;
    Path path;
} FolderWalk;

// A folder that is being walked, and those above it, to which a link may lead back.
typedef struct Ancestry {
    struct stat status;
    const struct Ancestry *parent;
} Ancestry;

static int is_shown(const struct dirent *entry) {
    return *entry->d_name != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}
static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk_folder(FolderWalk *walk, const Ancestry *parent);

// Most entries say what they are, which saves asking about each of a project's thousands of files.
static bool walk_entry(FolderWalk *walk, const struct dirent *entry, const Ancestry *folder) {
    char *end = strchr(walk->path.text, '\0');
    size_t room = sizeof walk->path.text - (size_t)(end - walk->path.text);
    bool going = true;
    if ((size_t)snprintf(end, room, "%s%s", end[-1] == '/' ? "" : "/", entry->d_name) < room) {
        mode_t mode =
            entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN ? mode_of(walk->path.text) : DTTOIF(entry->d_type);
        if (S_ISREG(mode)) going = walk->visit(walk->context, walk->path.text);
        if (S_ISDIR(mode) && walk->deep) going = walk_folder(walk, folder);
    }
    *end = '\0';
    return going;
}

static bool walk_folder(FolderWalk *walk, const Ancestry *parent) {
    Ancestry folder = {.parent = parent};
    if (stat(walk->path.text, &folder.status)) return true;
    for (; parent; parent = parent->parent)
        if (parent->status.st_ino == folder.status.st_ino && parent->status.st_dev == folder.status.st_dev) return true;
    struct dirent **entries;
    int count = scandir(walk->path.text, &entries, is_shown, compare_entries);
    bool going = true;
    for (int i = 0; i < count; i++) {
        going = going && walk_entry(walk, entries[i], &folder);
        free(entries[i]);
    }
    if (count >= 0) free(entries);
    return going;
}

bool disk_walk(const char *folder, bool deep, bool (*visit)(void *context, const char *path), void *context) {
    FolderWalk walk = {.deep = deep, .visit = visit, .context = context};
    snprintf(walk.path.text, sizeof walk.path.text, "%s", folder);
    return walk_folder(&walk, NULL);
}
