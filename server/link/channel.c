// Cuts what arrives into messages, and queues what the socket has no room for.
#include "server/link/channel.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { READ_BYTES = 32 << 10, MOST_KEPT_BYTES = 1 << 20 };

static void offer_room(uv_handle_t *pipe, size_t, uv_buf_t *room) {
    Buffer *inbox = &((Channel *)pipe->data)->inbox;
    char *bytes = buffer_extend(inbox, READ_BYTES);
    if (bytes) inbox->size -= READ_BYTES;
    *room = uv_buf_init(bytes, bytes ? READ_BYTES : 0);
}

static bool hear_messages(Channel *channel) {
    Buffer *inbox = &channel->inbox;
    size_t at = 0;
    for (MessageHead head; inbox->size - at >= sizeof head; at += sizeof head + head.size) {
        memcpy(&head, inbox->bytes + at, sizeof head);
        if (head.size > channel->longest_message) return false;
        if (inbox->size - at - sizeof head < head.size) break;
        const char *body = inbox->bytes + at + sizeof head;
        if (!channel->heard(channel, head, (Reader){.at = body, .end = body + head.size})) return false;
    }
    if (at) memmove(inbox->bytes, inbox->bytes + at, inbox->size -= at);
    if (!inbox->size && inbox->capacity > MOST_KEPT_BYTES) buffer_destroy(inbox);
    return true;
}

static void receive(uv_stream_t *pipe, ssize_t size, const uv_buf_t *) {
    Channel *channel = pipe->data;
    if (size > 0) channel->inbox.size += (size_t)size;
    if (size >= 0 && hear_messages(channel)) return;
    uv_read_stop(pipe);
    channel->broken(channel);
}

void channel_open(Channel *channel, uv_loop_t *loop, int socket) {
    uv_pipe_init(loop, &channel->pipe, false);
    channel->pipe.data = channel;
    uv_pipe_open(&channel->pipe, socket);
    uv_read_start((uv_stream_t *)&channel->pipe, offer_room, receive);
}

static void free_request(uv_write_t *request, int) { free(request); }

static bool queue(Channel *channel, const uv_buf_t parts[static 2], size_t sent) {
    size_t size = parts[0].len + parts[1].len;
    uv_write_t *request = malloc(sizeof *request + size);
    if (!request) return false;
    char *copy = (char *)(request + 1);
    memcpy(mempcpy(copy, parts[0].base, parts[0].len), parts[1].base, parts[1].len);
    uv_buf_t rest = {.base = copy + sent, .len = size - sent};
    if (!uv_write(request, (uv_stream_t *)&channel->pipe, &rest, 1, free_request)) return true;
    free(request);
    return false;
}

void channel_send(Channel *channel, uint64_t kind, uint64_t stream, const void *body, size_t size) {
    MessageHead head = {.kind = kind, .stream = stream, .size = size};
    uv_buf_t parts[] = {{.base = (char *)&head, .len = sizeof head}, {.base = size ? (char *)body : "", .len = size}};
    int sent = uv_try_write((uv_stream_t *)&channel->pipe, parts, COUNT_OF(parts)), socket;
    if (sent < 0) sent = 0;
    if ((size_t)sent == sizeof head + size || queue(channel, parts, (size_t)sent)) return;
    if (!uv_fileno((uv_handle_t *)&channel->pipe, &socket)) shutdown(socket, SHUT_RDWR);
}

void channel_close(Channel *channel, uv_close_cb closed) {
    buffer_destroy(&channel->inbox);
    uv_close((uv_handle_t *)&channel->pipe, closed);
}
