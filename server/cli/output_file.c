// Atomic writes, and the names of numbered frames.
#include "server/cli/output_file.h"

#include "api/files/folder.h"
#include "server/cli/provenance.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *process_tag;

void output_files_tag(const char *tag) { process_tag = tag; }

// A symbolic link stays, and the file that it points to is replaced.
static Path final_path(const char *path) {
    Path target;
    struct stat status;
    if (lstat(path, &status) || !S_ISLNK(status.st_mode) || !realpath(path, target.text))
        snprintf(target.text, sizeof target.text, "%s", path);
    return target;
}

static Path hidden_path(const char *path) {
    Path target = final_path(path), hidden;
    const char *name = path_base_name(target.text);
    char id[16];
    snprintf(id, sizeof id, "%d", getpid());
    snprintf(hidden.text, sizeof hidden.text, "%.*s.%s.%s.part", (int)(name - target.text), target.text, name,
             process_tag ? process_tag : id);
    return hidden;
}

// Only a path that can never be written is the user's fault.
static ErrorKind kind_of_errno(void) {
    bool is_the_paths = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG ||
                        errno == ELOOP || errno == EEXIST;
    return is_the_paths ? ERROR_REQUEST : ERROR_INTERNAL;
}

static bool refuse_write(const char *path, Error *error) {
    return error_set(error, kind_of_errno(), "cannot write %s: %m", strcmp(path, "-") ? path : "to standard output");
}

static bool has_name(int descriptor, const char *path) {
    struct stat opened, named;
    return !fstat(descriptor, &opened) && !lstat(path, &named) && opened.st_ino == named.st_ino;
}

// Two processes with one tag, such as a batch and its retry, take turns. The lock lasts until the file is renamed.
static int open_hidden(const char *path, mode_t mode) {
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, mode);
        if (descriptor < 0) return descriptor;
        flock(descriptor, LOCK_EX);
        bool is_ours = has_name(descriptor, path);
        if (is_ours &&
            (!lseek(descriptor, 0, SEEK_END) || (!ftruncate(descriptor, 0) && !lseek(descriptor, 0, SEEK_SET))))
            return descriptor;
        int reason = errno;
        close(descriptor);
        errno = reason;
        if (is_ours) return -1;
    }
}

bool output_file_open(OutputFile *file, const char *path, Error *error) {
    struct stat status;
    bool is_standard = !strcmp(path, "-") || !strcmp(path, "/dev/stdout"),
         exists = !is_standard && !stat(path, &status);
    *file = (OutputFile){.path = path, .in_place = is_standard || (exists && !S_ISREG(status.st_mode))};
    file->descriptor = is_standard      ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                       : file->in_place ? open(path, O_WRONLY | O_CLOEXEC)
                                        : open_hidden(hidden_path(path).text, exists ? status.st_mode & 0777 : 0666);
    file->is_open = file->descriptor >= 0;
    return file->is_open || refuse_write(path, error);
}

bool output_file_write(OutputFile *file, const void *bytes, size_t size, Error *error) {
    if (!file->in_place) file->checksum = provenance_checksum(file->checksum, bytes, size);
    while (size) {
        ssize_t written = write(file->descriptor, bytes, size);
        if (written >= 0) {
            bytes = (const char *)bytes + written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){file->descriptor, POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            file->reader_left = errno == EPIPE;
            return refuse_write(file->path, error);
        }
    }
    return true;
}

bool output_file_close(OutputFile *file, Error *error) {
    file->is_open = false;
    if (!file->in_place && !error->kind) provenance_mark(file->descriptor, file->path, file->checksum);
    return !close(file->descriptor) || refuse_write(file->path, error);
}

bool output_file_finish(OutputFile *file, Error *error) {
    if (!file->is_open) return !error->kind;
    int lock = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    output_file_close(file, error);
    if (!file->in_place && (error->kind || !output_commit(file->path, error))) output_discard(file->path);
    if (lock >= 0) close(lock);
    return !error->kind;
}

bool output_commit(const char *path, Error *error) {
    return !rename(hidden_path(path).text, final_path(path).text) || refuse_write(path, error);
}

void output_discard(const char *path) { unlink(hidden_path(path).text); }

// Numbered frames wait for their commit without a lock, so a process id must have gone too.
static bool is_left_behind(const char *name) {
    size_t length = strlen(name), suffix = strlen(".part");
    if (*name != '.' || length <= suffix + 1 || strcmp(name + length - suffix, ".part") != 0) return false;
    const char *end = name + length - suffix, *dot = memrchr(name + 1, '.', length - suffix - 1);
    if (!dot) return false;
    size_t tag = (size_t)(end - dot - 1);
    if (process_tag) return tag == strlen(process_tag) && !strncmp(dot + 1, process_tag, tag);
    pid_t id = tag && tag < 10 && strspn(dot + 1, "0123456789") == tag ? (pid_t)strtol(dot + 1, NULL, 10) : 0;
    return id && (id == getpid() || (kill(id, 0) && errno == ESRCH));
}

static void remove_unless_locked(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0) return;
    if (!flock(descriptor, LOCK_EX | LOCK_NB) && has_name(descriptor, path)) unlink(path);
    close(descriptor);
}

// What is known of the names that an output gives: all, or what comes before a frame's number.
static size_t fixed_length(const char *name) { return output_is_numbered(name) ? strcspn(name, "%") : strlen(name); }

void output_clear_leftovers(const char *folder, const char *name) {
    FTS *walk = fts_open((char *[]){*folder ? (char *)folder : ".", NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D && entry->fts_level && name) fts_set(walk, entry, FTS_SKIP);
        if (is_left_behind(entry->fts_name) && (!name || !strncmp(entry->fts_name + 1, name, fixed_length(name))))
            remove_unless_locked(entry->fts_path);
    }
    if (walk) fts_close(walk);
}

bool output_save(const char *path, const void *bytes, size_t size, Error *error) {
    OutputFile file;
    if (output_file_open(&file, path, error)) output_file_write(&file, bytes, size, error);
    return output_file_finish(&file, error);
}

bool output_make_folders(const char *path, Error *error) {
    Path folder = path_folder(path);
    if (!*folder.text || disk_is_folder(folder.text)) return true;
    return output_make_folders(folder.text, error) &&
           (!mkdir(folder.text, 0777) || (errno == EEXIST && disk_is_folder(folder.text)) ||
            error_set(error, kind_of_errno(), "cannot make the folder %s: %m", folder.text));
}

// Where the number goes, and the length of what stands for it.
static const char *find_number(const char *path, size_t *length) {
    for (const char *at = path_base_name(path); (at = strchr(at, '%')); at++) {
        size_t digits = strspn(at + 1, "0123456789");
        *length = digits + 2;
        // "my%20dog.png" is an escaped space.
        if (at[digits + 1] == 'd' && (!digits || (digits == 2 && at[1] == '0'))) return at;
    }
    return NULL;
}

bool output_is_numbered(const char *path) { return find_number(path, &(size_t){}); }

Path output_frame_path(const char *pattern, uint64_t frame) {
    size_t length;
    const char *number = find_number(pattern, &length);
    Path path;
    if (number)
        snprintf(path.text, sizeof path.text, "%.*s%0*" PRIu64 "%s", (int)(number - pattern), pattern,
                 length > 2 ? number[2] - '0' : 0, frame, number + length);
    else
        snprintf(path.text, sizeof path.text, "%s", pattern);
    return path;
}
