// Messages between two event loops, over a stream socket.
#pragma once

#include "renderer/base/buffer.h"

#include <uv.h>

typedef struct MessageHead {
    uint64_t kind, stream, size;
} MessageHead;

typedef struct Channel Channel;
struct Channel {
    // The body lasts only for the call. Returning false breaks the channel.
    bool (*heard)(Channel *channel, MessageHead head, Reader body);
    void (*broken)(Channel *channel); // The other end has gone, or made no sense. Nothing more is heard.
    void (*closed)(Channel *channel); // Optional: after channel_close, it may now be freed.
    uint64_t longest_message;
    void *context;

    uv_pipe_t pipe; // The rest is the channel's.
    uv_timer_t courier;
    unsigned open_handles;
    Buffer inbox, outbox;
};

// Takes the socket.
void channel_open(Channel *channel, uv_loop_t *loop, int socket);
// A failure shows later, as `broken`.
void channel_send(Channel *channel, uint64_t kind, uint64_t stream, const void *body, size_t size);
// The same, but it goes with the next message, or within about 10 ms. Waking the other end costs more than a message.
void channel_send_soon(Channel *channel, uint64_t kind, uint64_t stream, const void *body, size_t size);
void channel_close(Channel *channel);
