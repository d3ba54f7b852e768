// The helper's side: reads calls from the parent, and answers them with a handler.
#include "renderer/base/sandbox/sandbox.h"

#include "renderer/base/limits.h"
#include "renderer/base/parts.h"
#include "renderer/base/sandbox/confine.h"
#include "renderer/base/sandbox/wire.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

// The parent has gone or has no more calls. There is nothing to save, and no file that exit handlers could use.
[[noreturn]] static void leave(void) { _exit(0); }

static void read_all(void *into, size_t size) {
    for (char *at = into; size;) {
        ssize_t count = read(WIRE_SOCKET, at, size);
        if (count <= 0) leave();
        at += count;
        size -= (size_t)count;
    }
}

static void send_message(WireKind kind, const void *bytes, size_t size) {
    WireHeader header = {kind, size};
    struct msghdr parts = PARTS_OF(PART(&header, sizeof header), PART(bytes, size));
    for (ssize_t count = 0; parts_remain_after(&parts, (size_t)count);)
        if ((count = writev(WIRE_SOCKET, parts.msg_iov, (int)parts.msg_iovlen)) <= 0) leave();
}

typedef struct Received {
    struct Received *earlier;
    alignas(max_align_t) char bytes[];
} Received;

static Received *received; // During this call.

static void forget_received(void) {
    for (Received *earlier; received; received = earlier) {
        earlier = received->earlier;
        free(received);
    }
}

// A large file needs much memory, which is several times cheaper to touch in huge pages. A small one would not use one
// up.
static void prepare_heap(size_t file_size) {
    enum { LARGE_FILE = 256 << 10 };
    if (file_size < LARGE_FILE) return;
    mallopt(M_TOP_PAD, 4 * MEBI);
    mallopt(M_MMAP_THRESHOLD, 16 * MEBI);
}

// Returns the body, with a NUL after it, behind `room` spare bytes.
static char *receive_message(WireHeader *header, size_t room) {
    read_all(header, sizeof *header);
    prepare_heap(header->size);
    Received *message = malloc(sizeof *message + room + header->size + 1);
    if (!message) _exit(ENOMEM);
    message->earlier = received;
    received = message;
    char *block = message->bytes;
    read_all(block + room, header->size);
    block[room + header->size] = '\0';
    return block;
}

static const File *receive_file(Error *error) {
    WireHeader header;
    File *file = (File *)receive_message(&header, sizeof *file);
    const char *body = (const char *)(file + 1);
    if (header.kind == WIRE_FILE) {
        size_t name_size = strlen(body) + 1;
        *file = (File){body, body + name_size, header.size - name_size};
        return file;
    }
    if (header.kind == WIRE_TRIAL) {
        send_message(WIRE_REPLY, NULL, 0);
        leave();
    }
    if (header.kind == WIRE_ERROR && !error->kind) memcpy(error, body, sizeof *error);
    return NULL;
}

static const File *ask_parent(void *, FileReference kind, const char *reference, const char *from, Error *error) {
    Buffer question = {};
    buffer_put_u32(&question, kind);
    buffer_put_text(&question, reference);
    buffer_put_text(&question, from);
    if (question.failed) _exit(ENOMEM);
    send_message(WIRE_LOOK_UP, question.bytes, question.size);
    buffer_destroy(&question);
    return receive_file(error);
}

static void answer_call(SandboxHandler *handler) {
    Error error = {};
    SandboxRequest request = {.file = receive_file(&error), .files = {ask_parent}};
    WireHeader header;
    const char *bytes = receive_message(&header, 0);
    request.bytes = (Reader){bytes, bytes + header.size};
    Buffer reply = {};
    bool done = handler(&request, &reply, &error);
    if (reply.failed) _exit(ENOMEM);
    if (done)
        send_message(WIRE_REPLY, reply.bytes, reply.size);
    else
        send_message(WIRE_ERROR, &error, sizeof error);
    buffer_destroy(&reply);
    forget_received();
}

int sandbox_serve(SandboxHandler *handler) {
    struct stat channel;
    if (fstat(WIRE_SOCKET, &channel) || !S_ISSOCK(channel.st_mode)) {
        fprintf(stderr, "%s is a part of shadercast, which runs it when needed\n", program_invocation_short_name);
        return 2;
    }
    WireHeader header;
    read_all(&header, sizeof header);
    if (header.kind != WIRE_LIMITS || header.size != sizeof limits) return WIRE_CANNOT_START;
    read_all(&limits, sizeof limits);
    Error error = {};
    if (!confine_process(&error)) {
        send_message(WIRE_ERROR, &error, sizeof error);
        // Takes in the call, so that the parent goes on to read the reason.
        for (;;) read_all(&header, sizeof header);
    }
    for (;;) answer_call(handler);
}
