#include "server/draw/front.h"

#include "renderer/base/cache/disk.h"
#include "renderer/base/sandbox/process.h"
#include "server/link/transfer.h"

#include <sys/socket.h>
#include <unistd.h>

static int errands;

static bool refuse(Error *error) {
    return error_set(error, ERROR_BUSY,
                     "the drawing process got no answer from its parent, which may lack descriptors");
}

static int send_errand(ErrandKind kind, uint64_t stream, const Buffer *question) {
    Buffer packet = {};
    buffer_append(&packet, &(ErrandHead){.kind = kind, .stream = stream}, sizeof(ErrandHead));
    buffer_append(&packet, question->bytes, question->size);
    int ends[2] = {-1, -1};
    bool sent = !packet.failed && !question->failed && !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) &&
                transfer_send_with(errands, packet.bytes, packet.size, ends[1]);
    buffer_destroy(&packet);
    if (ends[1] >= 0) close(ends[1]);
    if (!sent && ends[0] >= 0) close(ends[0]);
    return sent ? ends[0] : -1;
}

static int await_answer(int socket, FileAnswer *answer, int *descriptor, Error *error) {
    if (socket >= 0 && transfer_receive_with(socket, answer, sizeof *answer, MSG_WAITALL, descriptor) == sizeof *answer)
        return socket;
    if (socket >= 0) close(socket);
    refuse(error);
    return -1;
}

int front_ask(ErrandKind kind, uint64_t stream, const Buffer *question, FileAnswer *answer, Error *error) {
    return await_answer(send_errand(kind, stream, question), answer, &(int){}, error);
}

bool front_receive(int socket, uint64_t size, Buffer *into, Error *error) {
    void *room = buffer_extend(into, size);
    return room ? transfer_receive(socket, room, size) || refuse(error) : error_out_of_memory(error);
}

static bool start_helper(Process *process, const char *name, Error *error) {
    Buffer question = {};
    buffer_put_text(&question, name);
    FileAnswer answer;
    int socket = -1, leash = await_answer(send_errand(ERRAND_START_HELPER, 0, &question), &answer, &socket, error);
    buffer_destroy(&question);
    if (leash < 0) return false;
    if (socket >= 0) {
        *process = (Process){.id = -1, .socket = socket, .lifeline = leash};
        return true;
    }
    close(leash);
    if (!error->kind) *error = answer.error;
    return refuse(error);
}

static int end_helper(const Process *process) {
    int status = 0;
    shutdown(process->lifeline, SHUT_WR);
    transfer_receive(process->lifeline, &status, sizeof status);
    return status;
}

static bool read_saved(const Hash *key, Buffer *content) {
    if (!limits.cache_disk) return false;
    FileAnswer answer;
    Error ignored = {};
    int socket =
        front_ask(ERRAND_READ_SAVED, 0, &(Buffer){.bytes = (char *)key, .size = sizeof *key}, &answer, &ignored);
    if (socket < 0) return false;
    bool found = answer.found && front_receive(socket, answer.size, content, &ignored);
    close(socket);
    if (!found) buffer_destroy(content);
    return found;
}

static void save(const Hash *key, const void *bytes, size_t size) {
    if (!limits.cache_disk) return;
    Buffer question = {};
    buffer_append(&question, key, sizeof *key);
    buffer_append(&question, &(uint64_t){size}, sizeof(uint64_t));
    int socket = send_errand(ERRAND_SAVE, 0, &question);
    buffer_destroy(&question);
    if (socket < 0) return;
    transfer_send(socket, bytes, size);
    close(socket);
}

void front_connect(int socket) {
    errands = socket;
    process_delegate((ProcessDelegate){.start = start_helper, .end = end_helper});
    disk_cache_delegate((DiskCacheDelegate){.read = read_saved, .write = save});
}
