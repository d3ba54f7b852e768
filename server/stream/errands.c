// Does for the drawing process what it cannot do itself: finds a stream's files, keeps the disk cache, and starts and
// ends helpers. Each errand has a socket of its own, and runs off the loop.
#include "server/stream/running.h"

#include "api/files/remote.h"
#include "renderer/base/cache/disk.h"
#include "server/link/transfer.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LINGER_MILLISECONDS = 2, LONGEST_SEQUEL = 4 << 10 };

typedef struct Errand {
    Pool *pool;
    PoolCall call;
    ErrandHead head;
    Stream *stream; // For those about files.
    int socket;
    bool is_answered;
    Process helper;
    uv_poll_t leash;
    Reader question;
    char bytes[];
} Errand;

// A file that the drawing process has already is not read to its end, so a failure here means nothing.
static void reply(Errand *errand, FileAnswer *answer, const char *name, const void *content, size_t size) {
    answer->name_size = strlen(name);
    answer->size = size;
    errand->is_answered = transfer_send_parts(
        errand->socket, PARTS_OF(PART(answer, sizeof *answer), PART(name, answer->name_size), PART(content, size)));
}

// A refusal of memory is then never taken for a file that is missing: with no answer, the load fails.
static bool may_answer(const Errand *errand) { return !errand->stream->account.wanted; }

static void open_files(Errand *errand) {
    Files *files = errand->stream->request->files;
    FileAnswer answer = {.is_fixed = files_are_fixed(files)};
    if (files_unpack(files, &answer.error)) answer.hash = files_hash(files);
    if (may_answer(errand)) reply(errand, &answer, "", NULL, 0);
}

static void find_file(Errand *errand) {
    Reader *question = &errand->question;
    Files *files = errand->stream->request->files;
    uint32_t kind = reader_u32(question);
    const char *reference = reader_text(question), *from = question->at < question->end ? reader_text(question) : NULL;
    FileAnswer answer = {};
    const File *file = files_find(files, kind, reference, from, &answer.error);
    if (!may_answer(errand)) return;
    if (!file) return reply(errand, &answer, "", NULL, 0);
    answer.found = true;
    answer.origin = files_origin(files, file);
    answer.hash = hash_of_file(file);
    reply(errand, &answer, file->name, file->bytes, file->size);
}

static void add_name(void *names, const File *file) { buffer_put_text(names, file->name); }

static void list_files(Errand *errand) {
    Buffer names = {};
    files_each(errand->stream->request->files, add_name, &names);
    if (!names.failed) reply(errand, &(FileAnswer){}, "", names.bytes, names.size);
    buffer_destroy(&names);
}

static void read_saved(Errand *errand) {
    Hash key;
    reader_copy(&errand->question, &key, sizeof key);
    Buffer content = {};
    FileAnswer answer = {.found = disk_cache_read(&key, &content)};
    reply(errand, &answer, "", content.bytes, content.size);
    buffer_destroy(&content);
}

static void save(Errand *errand) {
    Hash key;
    uint64_t size;
    reader_copy(&errand->question, &key, sizeof key);
    reader_copy(&errand->question, &size, sizeof size);
    void *bytes = size <= limits.cache_disk ? malloc(size + 1) : NULL;
    if (bytes && transfer_receive(errand->socket, bytes, size)) disk_cache_write(&key, bytes, size);
    free(bytes);
}

static void start_helper(Errand *errand) {
    const char *name = reader_text(&errand->question);
    FileAnswer answer = {};
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")] || !strcmp(name, "draw")) return;
    bool started = process_start(&errand->helper, name, &answer.error);
    transfer_send_with(errand->socket, &answer, sizeof answer, started ? errand->helper.socket : -1);
}

static bool is_about_files(ErrandHead head) { return head.kind <= ERRAND_LIST_FILES; }

// Waits a moment for another question on the socket.
static bool take_sequel(Errand *errand, char question[static LONGEST_SEQUEL]) {
    ErrandHead head;
    if (!errand->is_answered || poll(&(struct pollfd){errand->socket, POLLIN}, 1, LINGER_MILLISECONDS) != 1 ||
        recv(errand->socket, &head, sizeof head, MSG_DONTWAIT) != sizeof head || head.size > LONGEST_SEQUEL)
        return false;
    bool is_own = is_about_files(head) && errand->stream && head.stream == errand->head.stream;
    if (!is_own && head.kind != ERRAND_READ_SAVED) return false;
    errand->head.kind = head.kind;
    errand->question = (Reader){.at = question, .end = question + head.size};
    errand->is_answered = false;
    return !head.size || recv(errand->socket, question, head.size, MSG_DONTWAIT) == (ssize_t)head.size;
}

static void run_errand(PoolCall *call) {
    static void (*const RUNNERS[ERRAND_KIND_COUNT])(Errand *errand) = {
        [ERRAND_OPEN_FILES] = open_files, [ERRAND_FIND_FILE] = find_file, [ERRAND_LIST_FILES] = list_files,
        [ERRAND_READ_SAVED] = read_saved, [ERRAND_SAVE] = save,           [ERRAND_START_HELPER] = start_helper,
    };
    Errand *errand = call->context;
    char sequel[LONGEST_SEQUEL];
    do {
        memory_enter(is_about_files(errand->head) ? &errand->stream->account : NULL);
        RUNNERS[errand->head.kind](errand);
    } while (take_sequel(errand, sequel));
    memory_enter(NULL);
}

static void free_errand(PoolCall *call) {
    Errand *errand = call->context;
    close(errand->socket);
    free(errand);
}

static void end_helper(PoolCall *call) {
    Errand *errand = call->context;
    int status = process_end(&errand->helper);
    transfer_send(errand->socket, &status, sizeof status);
}

static void end_helper_soon(Errand *errand) {
    errand->call = (PoolCall){.run = end_helper, .done = free_errand, .context = errand};
    pool_call(errand->pool, &errand->call);
}

static void note_leash_closed(uv_handle_t *leash) { end_helper_soon(leash->data); }
static void note_leash_dropped(uv_poll_t *leash, int, int) { uv_close((uv_handle_t *)leash, note_leash_closed); }

static void finish_errand(PoolCall *call) {
    Errand *errand = call->context;
    Stream *stream = errand->stream;
    if (!errand->helper.id) {
        free_errand(call);
    } else if (uv_poll_init(pool_loop(errand->pool), &errand->leash, errand->socket)) {
        end_helper_soon(errand);
    } else {
        errand->leash.data = errand;
        uv_poll_start(&errand->leash, UV_READABLE, note_leash_dropped);
    }
    if (!stream) return;
    stream->errands--;
    stream_pump(stream);
}

// Takes the socket, if it gives true.
static bool begin_errand(Drawer *drawer, Reader packet, int socket) {
    ErrandHead head;
    reader_copy(&packet, &head, sizeof head);
    Stream *stream = is_about_files(head) ? drawer_find_stream(drawer, head.stream) : NULL;
    if (packet.failed || head.kind >= ERRAND_KIND_COUNT || (is_about_files(head) && !(stream && stream->request)))
        return false;
    size_t size = (size_t)(packet.end - packet.at);
    Errand *errand = malloc(sizeof *errand + size);
    if (!errand) return false;
    *errand = (Errand){.pool = drawer->settings.pool,
                       .call = {.run = run_errand, .done = finish_errand, .context = errand},
                       .head = head,
                       .stream = stream,
                       .socket = socket,
                       .question = {.at = errand->bytes, .end = errand->bytes + size}};
    memcpy(errand->bytes, packet.at, size);
    if (stream) stream->errands++;
    pool_call(errand->pool, &errand->call);
    return true;
}

void errands_take(uv_poll_t *poll, int, int) {
    static char packet[ERRAND_MOST_BYTES];
    DrawerLife *life = poll->data;
    int socket;
    for (ssize_t size;
         (size = transfer_receive_with(life->errand_socket, packet, sizeof packet, MSG_DONTWAIT, &socket)) >= 0;) {
        if (socket >= 0 && !begin_errand(life->drawer, (Reader){.at = packet, .end = packet + size}, socket))
            close(socket);
        if (!size) return (void)uv_poll_stop(poll);
    }
}
