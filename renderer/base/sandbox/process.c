#include "renderer/base/sandbox/process.h"

#include "renderer/base/limits.h"
#include "renderer/base/sandbox/confine.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/base/sandbox/wire.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static ProcessDelegate delegate;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, Process) helpers; // Each is taken out before it is waited for, so that its id is still its own.

void process_delegate(ProcessDelegate chosen) { delegate = chosen; }

bool sandbox_find(const char *name, char path[PATH_MAX], Error *error) {
    char own[PATH_MAX] = "";
    if (readlink("/proc/self/exe", own, sizeof own - 1) < 0)
        return error_set(error, ERROR_INTERNAL, "cannot read /proc/self/exe: %s", strerror(errno));
    const char *folder = dirname(own);
    snprintf(path, PATH_MAX, "%s/shadercast-%s", folder, name);
    if (!access(path, X_OK)) return true;
    snprintf(path, PATH_MAX, "%s/" SHADERCAST_HELPER_FOLDER "/shadercast-%s", folder, name);
    if (!access(path, X_OK)) return true;
    return error_set(error, ERROR_INTERNAL,
                     "the program shadercast-%s is neither beside shadercast nor in " SHADERCAST_HELPER_FOLDER, name);
}

// Returns 0 or an errno value.
static int spawn(pid_t *id, char *path, int socket, int lifeline, bool is_helper) {
    // Moving both above the numbers that they are bound for keeps one from overwriting the other.
    int spare = (socket > lifeline ? socket : lifeline) + WIRE_LIFELINE;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failed = posix_spawn_file_actions_adddup2(&actions, lifeline, spare) |
                 posix_spawn_file_actions_adddup2(&actions, socket, WIRE_SOCKET) |
                 posix_spawn_file_actions_adddup2(&actions, spare, WIRE_LIFELINE) |
                 posix_spawn_file_actions_addclosefrom_np(&actions, WIRE_LIFELINE + 1);
    // A sanitizer's report goes to standard error.
    for (int stream = 0; stream < (CONFINE_SANITIZED ? 2 : 3); stream++)
        failed |= posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);

    // In a group of its own, it outlives the Ctrl-C that asks a server to finish its requests.
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    // A sanitizer cannot start its symbolizer, or the leak check, once the helper is confined.
    char options[160];
    snprintf(options, sizeof options,
             "ASAN_OPTIONS=symbolize=0:detect_leaks=0:allocator_may_return_null=1:max_allocation_size_mb=%" PRIu64,
             limits.child_memory / MEBI);
    // Huge pages make large allocations several times cheaper to touch. Without FMA, libm gives the libraries that
    // call it the same bits on every machine.
    char *tunables = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.cpu.hwcaps=-FMA,-FMA4";
    char *environment[] = {tunables, options, "UBSAN_OPTIONS=symbolize=0", "TSAN_OPTIONS=symbolize=0", NULL};
    if (!CONFINE_SANITIZED) environment[1] = NULL;
    if (!is_helper) environment[0] = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
    if (!is_helper) environment[1] = NULL;
    char *arguments[] = {path, NULL};
    int problem = failed ? EMFILE : posix_spawn(id, path, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static bool cannot_start(const char *name, int problem, Error *error) {
    bool passing = problem == EMFILE || problem == ENFILE || problem == EAGAIN || problem == ENOMEM;
    return error_set(error, passing ? ERROR_BUSY : ERROR_INTERNAL, "cannot start shadercast-%s: %s", name,
                     strerror(problem));
}

static void let_go(Process *process) {
    close(process->socket);
    close(process->lifeline);
    process->id = 0;
}

static bool start(Process *process, const char *name, bool is_helper, Error *error) {
    char path[PATH_MAX];
    if (!sandbox_find(name, path, error)) return false;
    int sockets[2], lifeline[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets)) return cannot_start(name, errno, error);
    if (pipe2(lifeline, O_CLOEXEC)) {
        cannot_start(name, errno, error);
        close(sockets[0]);
        close(sockets[1]);
        return false;
    }
    *process = (Process){.socket = sockets[0], .lifeline = lifeline[1]};
    int problem = spawn(&process->id, path, sockets[1], lifeline[0], is_helper);
    close(sockets[1]);
    close(lifeline[0]);
    if (!problem) return true;
    let_go(process);
    return cannot_start(name, problem, error);
}

bool process_start_lasting(Process *process, const char *name, Error *error) {
    return start(process, name, false, error);
}

bool process_start(Process *process, const char *name, Error *error) {
    if (delegate.start) return delegate.start(process, name, error);
    if (!start(process, name, true, error)) return false;
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&helpers, process, link);
    pthread_mutex_unlock(&lock);
    return true;
}

static int kill_and_wait(Process *process) {
    pthread_mutex_lock(&lock);
    if (process->link.le_prev) LIST_REMOVE(process, link);
    pthread_mutex_unlock(&lock);
    int status = 0;
    kill(process->id, SIGKILL);
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) continue;
    return process->verdict ? process->verdict : status;
}

int process_end(Process *process) {
    if (!process->id) return 0;
    int status = process->id < 0 ? delegate.end(process) : kill_and_wait(process);
    let_go(process);
    return status;
}

// A delegate ends a helper whose lifeline is closed.
void process_drop(Process *process) {
    if (process->id < 0) let_go(process);
    process_end(process);
}

typedef struct Residence {
    uint64_t all, own; // The second leaves out libraries and the like.
} Residence;

static Residence residence_of(pid_t id) {
    char path[32], text[128] = {}, *rest;
    snprintf(path, sizeof path, "/proc/%d/statm", id);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return (Residence){};
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    if (size <= 0) return (Residence){};
    strtoull(text, &rest, 10);
    uint64_t page = (uint64_t)getpagesize(), resident = strtoull(rest, &rest, 10), shared = strtoull(rest, NULL, 10);
    return (Residence){.all = resident * page, .own = (resident - shared) * page};
}

uint64_t process_resident_bytes(pid_t id) { return residence_of(id).all; }

void process_limit_together(uint64_t bytes) {
    pthread_mutex_lock(&lock);
    Process *process, *largest = NULL;
    uint64_t total = 0, most = 0;
    LIST_FOREACH(process, &helpers, link) {
        uint64_t own = process->verdict ? 0 : residence_of(process->id).own;
        total += own;
        if (own > most) most = own, largest = process;
    }
    if (largest && total > bytes) {
        largest->verdict = most > bytes ? PROCESS_TOO_LARGE : PROCESS_CROWDED_OUT;
        kill(largest->id, SIGKILL);
    }
    pthread_mutex_unlock(&lock);
}
