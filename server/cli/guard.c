// The set of files that have been read, and the verdict on an output's name.
#include "server/cli/guard.h"

#include "server/cli/input.h"
#include "server/cli/provenance.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Inode {
    uint64_t device, number;
} Inode;

static struct {
    pthread_mutex_t lock;
    void *inodes;    // A tsearch tree.
    bool incomplete; // Memory ran out, so any file may have been read.
} reads = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int compare_inodes(const void *a, const void *b) { return memcmp(a, b, sizeof(Inode)); }

void guard_note_read(const char *path) {
    struct stat status;
    if (strcmp(path, "-") ? stat(path, &status) : fstat(STDIN_FILENO, &status)) return;
    Inode *inode = malloc(sizeof *inode);
    if (inode) *inode = (Inode){status.st_dev, status.st_ino};
    pthread_mutex_lock(&reads.lock);
    Inode **kept = inode ? tsearch(inode, &reads.inodes, compare_inodes) : NULL;
    reads.incomplete |= !kept;
    if (!kept || *kept != inode) free(inode);
    pthread_mutex_unlock(&reads.lock);
}

static void note_path(void *, const char *path) { guard_note_read(strcmp(path, "-") ? path : "./-"); }

void guard_note_reads(Files *files) { files_each_read(files, note_path, NULL); }

static bool is_read(const char *path) {
    struct stat status;
    if (stat(path, &status)) return false;
    pthread_mutex_lock(&reads.lock);
    bool found = reads.incomplete || tfind(&(Inode){status.st_dev, status.st_ino}, &reads.inodes, compare_inodes);
    pthread_mutex_unlock(&reads.lock);
    return found;
}

// Devices and pipes are written to, not replaced. A link that leads nowhere would be replaced itself.
bool guard_is_taken(const char *path) {
    struct stat status;
    if (!strcmp(path, "-") || lstat(path, &status)) return false;
    return stat(path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
}

static const char *objection_to(const char *path, Naming naming) {
    if (!guard_is_taken(path)) return NULL;
    if (is_read(path)) return "is one of the files that this run reads";
    return naming == NAMED_BY_US && !provenance_is_ours(path) ? "is not a file that shadercast wrote" : NULL;
}

bool guard_allows(const char *path, Naming naming, Error *error) {
    const char *objection = objection_to(path, naming);
    return !objection || error_set(error, ERROR_REQUEST,
                                   "%s %s, so it is not replaced; move it, or choose another output", path, objection);
}

Path guard_free_name(const char *wanted) {
    const char *objection = objection_to(wanted, NAMED_BY_US), *dot = strrchr(path_base_name(wanted), '.');
    int stem = (int)(dot ? (size_t)(dot - wanted) : strlen(wanted));
    Path path;
    snprintf(path.text, sizeof path.text, "%s", wanted);
    if (!objection) return path;
    for (unsigned number = 2; objection_to(path.text, NAMED_BY_US); number++)
        snprintf(path.text, sizeof path.text, "%.*s-%u%s", stem, wanted, number, wanted + stem);
    char warning[2 * sizeof path.text];
    snprintf(warning, sizeof warning, "%s %s, so %s is written instead", wanted, objection, path.text);
    input_warn(warning);
    return path;
}
