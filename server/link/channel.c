// Cuts what arrives into messages, and queues what the socket has no room for.
#include "server/link/channel.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { READ_BYTES = 32 << 10, MOST_KEPT_BYTES = 1 << 20, SOON_MILLISECONDS = 10 };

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
    uv_timer_init(loop, &channel->courier);
    channel->pipe.data = channel->courier.data = channel;
    uv_pipe_open(&channel->pipe, socket);
    uv_read_start((uv_stream_t *)&channel->pipe, offer_room, receive);
}

static void free_request(uv_write_t *request, int) { free(request); }

static bool queue(Channel *channel, const char *bytes, size_t size) {
    uv_write_t *request = malloc(sizeof *request + size);
    if (!request) return false;
    uv_buf_t copy = {.base = memcpy(request + 1, bytes, size), .len = size};
    if (!uv_write(request, (uv_stream_t *)&channel->pipe, &copy, 1, free_request)) return true;
    free(request);
    return false;
}

static bool write_outbox(Channel *channel) {
    const Buffer *outbox = &channel->outbox;
    if (outbox->failed) return false;
    int sent = uv_try_write((uv_stream_t *)&channel->pipe, &(uv_buf_t){.base = outbox->bytes, .len = outbox->size}, 1);
    if (sent < 0) sent = 0;
    return (size_t)sent == outbox->size || queue(channel, outbox->bytes + sent, outbox->size - (size_t)sent);
}

static void flush(uv_timer_t *courier) {
    Channel *channel = courier->data;
    int socket;
    uv_timer_stop(courier);
    if (!write_outbox(channel) && !uv_fileno((uv_handle_t *)&channel->pipe, &socket)) shutdown(socket, SHUT_RDWR);
    channel->outbox.size = 0;
    if (channel->outbox.capacity > MOST_KEPT_BYTES) buffer_destroy(&channel->outbox);
}

void channel_send_soon(Channel *channel, uint64_t kind, uint64_t stream, const void *body, size_t size) {
    if (!channel->outbox.size) uv_timer_start(&channel->courier, flush, SOON_MILLISECONDS, 0);
    buffer_append(&channel->outbox, &(MessageHead){.kind = kind, .stream = stream, .size = size}, sizeof(MessageHead));
    buffer_append(&channel->outbox, body, size);
}

void channel_send(Channel *channel, uint64_t kind, uint64_t stream, const void *body, size_t size) {
    channel_send_soon(channel, kind, stream, body, size);
    flush(&channel->courier);
}

static void note_closed(uv_handle_t *handle) {
    Channel *channel = handle->data;
    if (!--channel->open_handles && channel->closed) channel->closed(channel);
}

void channel_close(Channel *channel) {
    buffer_destroy(&channel->inbox);
    buffer_destroy(&channel->outbox);
    channel->open_handles = 2;
    uv_close((uv_handle_t *)&channel->courier, note_closed);
    uv_close((uv_handle_t *)&channel->pipe, note_closed);
}
