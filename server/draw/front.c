#include "server/draw/front.h"

#include "renderer/base/cache/disk.h"
#include "renderer/base/sandbox/process.h"
#include "server/link/transfer.h"

#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_SKIPPED = 32 << 10 };

static int errands;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
// Only the latest is kept, since each keeps one of the front's threads waiting.
static FrontLine idle = {.socket = -1};

static bool refuse(Error *error) {
    return error_set(error, ERROR_BUSY,
                     "the drawing process got no answer from its parent, which may lack descriptors");
}

static int send_errand(ErrandKind kind, uint64_t stream, const Buffer *question) {
    Buffer packet = {};
    buffer_append(&packet, &(ErrandHead){.kind = kind, .stream = stream, .size = question->size}, sizeof(ErrandHead));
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

// Has no socket unless the idle line is that stream's, or any will do.
static FrontLine take_idle(uint64_t stream) {
    pthread_mutex_lock(&lock);
    FrontLine line = {.socket = -1};
    if (!stream || idle.stream == stream) {
        line = idle;
        idle.socket = -1;
    }
    pthread_mutex_unlock(&lock);
    return line;
}

static bool ask_again(FrontLine *line, ErrandKind kind, const Buffer *question, FileAnswer *answer) {
    if (line->socket < 0) return false;
    ErrandHead head = {.kind = kind, .stream = line->stream, .size = question->size};
    if (!question->failed &&
        transfer_send_parts(line->socket, PARTS_OF(PART(&head, sizeof head), PART(question->bytes, question->size))) &&
        transfer_receive(line->socket, answer, sizeof *answer))
        return true;
    close(line->socket);
    return false;
}

bool front_ask(FrontLine *line, ErrandKind kind, uint64_t stream, const Buffer *question, FileAnswer *answer,
               Error *error) {
    *line = take_idle(stream);
    if (!ask_again(line, kind, question, answer))
        *line = (FrontLine){.socket = await_answer(send_errand(kind, stream, question), answer, &(int){}, error),
                            .stream = stream};
    if (line->socket >= 0) line->unread = answer->name_size + answer->size;
    return line->socket >= 0;
}

bool front_receive(FrontLine *line, uint64_t size, Buffer *into, Error *error) {
    void *room = buffer_extend(into, size);
    if (!room) return error_out_of_memory(error);
    if (!transfer_receive(line->socket, room, size)) return refuse(error);
    line->unread -= size;
    return true;
}

void front_finish(FrontLine *line) {
    char skipped[MOST_SKIPPED];
    FrontLine spare = *line;
    if (line->unread <= sizeof skipped && transfer_receive(line->socket, skipped, line->unread)) {
        pthread_mutex_lock(&lock);
        spare = idle;
        idle = *line;
        pthread_mutex_unlock(&lock);
    }
    if (spare.socket >= 0) close(spare.socket);
}

void front_hang_up(void) {
    int socket = take_idle(0).socket;
    if (socket >= 0) close(socket);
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
    FrontLine line;
    if (!front_ask(&line, ERRAND_READ_SAVED, 0, &(Buffer){.bytes = (char *)key, .size = sizeof *key}, &answer,
                   &ignored))
        return false;
    bool found = answer.found && front_receive(&line, answer.size, content, &ignored);
    front_finish(&line);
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
