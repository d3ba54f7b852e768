// A helper program for test_sandbox: it does what the request names.
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/base/sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static int descriptors_at_start;

static void report(Buffer *reply, const char *action, bool worked) {
    buffer_format(reply, "%s:%s ", action, worked ? "allowed" : strerrorname_np(errno));
}

static void try_forbidden_things(Buffer *reply) {
    report(reply, "open", open("/dev/null", O_RDONLY) >= 0);
    report(reply, "socket", socket(AF_INET, SOCK_STREAM, 0) >= 0);
    pid_t child = fork();
    if (!child) _exit(0);
    report(reply, "fork", child > 0);
    report(reply, "signal", !kill(getpid(), 0));
    report(reply, "code", mmap(NULL, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
}

static bool look_up(SandboxRequest *request, Buffer *reply, Error *error) {
    const char *reference = reader_text(&request->bytes);
    const File *file = request->files.find(request->files.context, FILE_BY_GUID, reference, "from.mat", error);
    if (file) buffer_format(reply, "%s=%s", file->name, file->bytes);
    return !error->kind;
}

static bool allocate(const char *mebibytes, Error *error) {
    void *volatile block = malloc(strtoull(mebibytes, NULL, 10) * MEBI);
    bool got = block;
    free(block);
    return got || error_out_of_memory(error);
}

static bool act(SandboxRequest *request, Buffer *reply, Error *error) {
    const char *action = reader_text(&request->bytes);
    if (!strcmp(action, "echo")) buffer_append(reply, request->file->bytes, request->file->size);
    if (!strcmp(action, "look up")) return look_up(request, reply, error);
    if (!strcmp(action, "allocate")) return allocate(reader_text(&request->bytes), error);
    if (!strcmp(action, "forbidden")) try_forbidden_things(reply);
    if (!strcmp(action, "inherited"))
        buffer_format(reply, "%d %s", descriptors_at_start, getenv("SECRET") ? "secret" : "nothing");
    if (!strcmp(action, "id")) buffer_format(reply, "%d", getpid());
    if (!strcmp(action, "crash")) abort();
    if (!strcmp(action, "boast") && write(WIRE_SOCKET, &(WireHeader){WIRE_REPLY, UINT64_MAX}, sizeof(WireHeader)) < 0)
        return false;
    for (volatile bool spinning = !strcmp(action, "spin"); spinning;) continue;
    if (strcmp(action, "refuse") != 0) return true;
    error_set(error, ERROR_CONTENT, "no good");
    return error_locate(error, "a.shader", 3, 7, "the line");
}

int main(void) {
    for (int descriptor = 0; descriptor < 256; descriptor++) descriptors_at_start += fcntl(descriptor, F_GETFD) >= 0;
    return sandbox_serve(act);
}
