// The parent's side: talks to a helper under a deadline, and believes nothing that it says.
#include "renderer/base/sandbox/sandbox.h"

#include "renderer/base/clock.h"
#include "renderer/base/limits.h"
#include "renderer/base/parts.h"
#include "renderer/base/sandbox/idle.h"
#include "renderer/base/sandbox/turn.h"
#include "renderer/base/sandbox/wire.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum {
    STOP_POLL_MILLISECONDS = 10,
    LOOK_UP_MAX_SIZE = 1 << 16,
};

struct Sandbox {
    Turn turn;
    HelperLife *helper;
    SandboxCall call;
    double deadline, call_began;
    unsigned unanswered; // Calls that are under way or have failed, after which the helper is not used again.
};

static bool overran(const Sandbox *sandbox, Error *error) {
    return error_set(error, ERROR_TIMEOUT,
                     "%s: compiling or decoding it took over the limit of %" PRIu64 " seconds (--max-child-seconds)",
                     sandbox->call.subject, limits.child_seconds);
}

static bool ran_out_of_memory(const Sandbox *sandbox, Error *error) {
    return error_set(error, ERROR_CONTENT,
                     "%s: compiling or decoding it needs over the limit of %" PRIu64
                     " bytes of memory (--max-child-memory)",
                     sandbox->call.subject, limits.child_memory);
}

// The helper hung up or broke the protocol.
static bool lost(Sandbox *sandbox, Error *error) {
    int status = process_end(&sandbox->helper->process);
    if (status == PROCESS_TOO_LARGE) return ran_out_of_memory(sandbox, error);
    if (status == PROCESS_CROWDED_OUT)
        return error_set(error, ERROR_BUSY,
                         "%s: other files that are being compiled or decoded have taken the memory that it needs "
                         "(--max-child-memory)",
                         sandbox->call.subject);
    if (clock_seconds() > sandbox->deadline) return overran(sandbox, error);
    if (WIFEXITED(status) && WEXITSTATUS(status) == WIRE_CANNOT_START)
        return error_set(error, ERROR_INTERNAL, "shadercast-%s lacks a shared library, or is from another build",
                         sandbox->helper->name);
    return error_set(error, ERROR_CONTENT,
                     "%s: compiling or decoding it crashed (%s); it is damaged, or needs more memory than "
                     "--max-child-memory allows",
                     sandbox->call.subject, WIFSIGNALED(status) ? sigdescr_np(WTERMSIG(status)) : "Exited");
}

static bool may_go_on(Sandbox *sandbox, Error *error) {
    ErrorKind stop = sandbox->call.stop ? (ErrorKind)atomic_load(sandbox->call.stop) : ERROR_NONE;
    if (!stop && clock_seconds() <= sandbox->deadline) return true;
    process_end(&sandbox->helper->process);
    if (!stop) return overran(sandbox, error);
    return error_set(error, stop, "%s: %s while compiling or decoding it", sandbox->call.subject,
                     stop == ERROR_TIMEOUT ? "the time ran out" : "stopped");
}

// Moves all of the parts: in for POLLIN, out for POLLOUT.
static bool transfer(Sandbox *sandbox, short direction, struct msghdr parts, Error *error) {
    int socket = sandbox->helper->process.socket;
    for (ssize_t count = 0; parts_remain_after(&parts, count < 0 ? 0 : (size_t)count);) {
        if (!may_go_on(sandbox, error)) return false;
        count = direction == POLLIN ? recvmsg(socket, &parts, MSG_DONTWAIT)
                                    : sendmsg(socket, &parts, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count > 0) {
            sandbox->helper->bytes += (size_t)count;
        } else if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){socket, direction}, 1, STOP_POLL_MILLISECONDS);
        } else {
            return lost(sandbox, error);
        }
    }
    return true;
}

static bool send_message(Sandbox *sandbox, WireKind kind, const void *bytes, size_t size, Error *error) {
    WireHeader header = {kind, size};
    return transfer(sandbox, POLLOUT, PARTS_OF(PART(&header, sizeof header), PART(bytes, size)), error);
}

// A call's request follows its file.
static bool send_file(Sandbox *sandbox, const File *file, const SandboxCall *call, Error *error) {
    File sent = file ? *file : (File){};
    size_t name_size = file ? strlen(file->name) + 1 : 0;
    WireHeader header = {file ? WIRE_FILE : WIRE_NO_FILE, name_size + sent.size};
    WireHeader request = {WIRE_REQUEST, call ? call->request_size : 0};
    return transfer(sandbox, POLLOUT,
                    PARTS_OF(PART(&header, sizeof header), PART(sent.name, name_size), PART(sent.bytes, sent.size),
                             PART(&request, call ? sizeof request : 0),
                             PART(call ? call->request : NULL, request.size)),
                    error);
}

static bool receive_body(Sandbox *sandbox, size_t size, Buffer *into, Error *error) {
    void *room = buffer_extend(into, size);
    if (room) return transfer(sandbox, POLLIN, PARTS_OF(PART(room, size)), error);
    process_end(&sandbox->helper->process);
    return error_out_of_memory(error);
}

static bool receive_reply(Sandbox *sandbox, size_t size, Buffer *reply, Error *error) {
    if (!receive_body(sandbox, size, reply, error)) return false;
    sandbox->unanswered--;
    sandbox->helper->seconds += clock_seconds() - sandbox->call_began;
    return true;
}

static bool answer_question(Sandbox *sandbox, Reader question, Error *error) {
    uint32_t kind = reader_u32(&question);
    const char *reference = reader_text(&question), *from = reader_text(&question);
    if (question.failed || kind > FILE_BY_GUID) return lost(sandbox, error);
    FileFinder files = sandbox->call.files;
    Error problem = {};
    const File *file = files.find ? files.find(files.context, kind, reference, from, &problem) : NULL;
    if (!file && problem.kind) return send_message(sandbox, WIRE_ERROR, &problem, sizeof problem, error);
    return send_file(sandbox, file, NULL, error);
}

static bool answer_look_up(Sandbox *sandbox, size_t size, Error *error) {
    Buffer body = {};
    bool done = receive_body(sandbox, size, &body, error) &&
                answer_question(sandbox, (Reader){body.bytes, body.bytes + body.size}, error);
    buffer_destroy(&body);
    return done;
}

static bool receive_error(Sandbox *sandbox, Error *error) {
    Error told = {};
    if (!transfer(sandbox, POLLIN, PARTS_OF(PART(&told, sizeof told)), error)) return false;
    if (!error_make_safe(&told) || !told.kind) return lost(sandbox, error);
    // A helper has its memory to itself, so trying again later would not help.
    if (told.kind == ERROR_BUSY) return ran_out_of_memory(sandbox, error);
    if (!error->kind) *error = told;
    return false;
}

static void start_clock(Sandbox *sandbox) { sandbox->deadline = clock_seconds() + (double)limits.child_seconds; }

static bool resume(Sandbox *sandbox, Error *error) {
    start_clock(sandbox);
    return sandbox->helper->process.id ||
           error_set(error, ERROR_CONTENT, "%s: compiling or decoding it has failed", sandbox->call.subject);
}

Sandbox *sandbox_start(const char *name, Error *error) {
    Sandbox *sandbox = calloc(1, sizeof *sandbox);
    if (!sandbox || !turn_take(&sandbox->turn, error)) {
        error_out_of_memory(error);
        free(sandbox);
        return NULL;
    }
    sandbox->call.subject = name;
    start_clock(sandbox);
    bool is_new;
    if ((sandbox->helper = helper_take(name, &is_new, error)) &&
        (!is_new || send_message(sandbox, WIRE_LIMITS, &limits, sizeof limits, error)))
        return sandbox;
    sandbox_destroy(sandbox);
    return NULL;
}

bool sandbox_send(Sandbox *sandbox, const SandboxCall *call, Error *error) {
    sandbox->call = *call;
    sandbox->call_began = clock_seconds();
    sandbox->unanswered++;
    return resume(sandbox, error) && send_file(sandbox, call->file, call, error);
}

bool sandbox_receive(Sandbox *sandbox, Buffer *reply, Error *error) {
    if (!resume(sandbox, error)) return false;
    for (WireHeader header = {}; transfer(sandbox, POLLIN, PARTS_OF(PART(&header, sizeof header)), error);) {
        if (header.kind == WIRE_REPLY && header.size <= limits.child_memory)
            return receive_reply(sandbox, header.size, reply, error);
        if (header.kind == WIRE_ERROR && header.size == sizeof(Error)) return receive_error(sandbox, error);
        if (header.kind != WIRE_LOOK_UP || header.size > LOOK_UP_MAX_SIZE) return lost(sandbox, error);
        if (!answer_look_up(sandbox, header.size, error)) break;
    }
    return false;
}

bool sandbox_call(Sandbox *sandbox, const SandboxCall *call, Buffer *reply, Error *error) {
    return sandbox_send(sandbox, call, error) && sandbox_receive(sandbox, reply, error);
}

void sandbox_destroy(Sandbox *sandbox) {
    if (!sandbox) return;
    if (sandbox->helper) helper_give_back(sandbox->helper, !sandbox->unanswered);
    turn_give_back(&sandbox->turn);
    free(sandbox);
}

bool sandbox_run(const char *name, const SandboxCall *call, Buffer *reply, Error *error) {
    Sandbox *sandbox = sandbox_start(name, error);
    bool done = sandbox && sandbox_call(sandbox, call, reply, error);
    sandbox_destroy(sandbox);
    return done;
}

bool sandbox_try(const char *name, Error *error) {
    Sandbox *sandbox = sandbox_start(name, error);
    if (sandbox) sandbox->helper->owner = 0;
    Buffer reply = {};
    bool works =
        sandbox && send_message(sandbox, WIRE_TRIAL, NULL, 0, error) && sandbox_receive(sandbox, &reply, error);
    buffer_destroy(&reply);
    sandbox_destroy(sandbox);
    return works;
}
