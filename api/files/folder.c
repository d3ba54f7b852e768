// Reads files, and walks folders with fts.
#include "api/files/folder.h"

#include "renderer/base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_PIECE = 64 << 10 };

static bool read_all(int descriptor, const char *path, Buffer *content, Error *error) {
    struct stat status;
    size_t piece = !fstat(descriptor, &status) && S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : PIPE_PIECE;
    if (S_ISREG(status.st_mode) && !limit_check(&limits.body, piece - 1, ERROR_TOO_LARGE, path, error)) return false;
    for (ssize_t got = 1; got;) {
        char *room = buffer_extend(content, piece);
        if (!room) return error_out_of_memory(error);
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

static int compare_entries(const FTSENT **a, const FTSENT **b) { return strcmp((*a)->fts_name, (*b)->fts_name); }

bool disk_walk(const char *folder, bool deep, bool (*visit)(void *context, const char *path), void *context) {
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, compare_entries);
    bool going = true;
    for (FTSENT *entry; walk && going && (entry = fts_read(walk));) {
        if (!entry->fts_level) continue;
        bool hidden = *entry->fts_name == '.' || entry->fts_name[entry->fts_namelen - 1] == '~';
        if (entry->fts_info == FTS_D && (hidden || !deep)) fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info == FTS_F && !hidden) going = visit(context, entry->fts_path);
    }
    if (walk) fts_close(walk);
    return going;
}
