// Errands: what this process cannot do, it asks of the front. Any thread may, and blocks until the answer comes.
#pragma once

#include "server/link/protocol.h"

// From now on helpers are started, and the disk cache is reached, through this socket.
void front_connect(int socket);

// Where the rest of an answer waits.
typedef struct FrontLine {
    int socket;
    uint64_t stream, unread;
} FrontLine;

// Sends an errand, and reads the head of its answer. If that succeeds, front_finish must follow.
bool front_ask(FrontLine *line, ErrandKind kind, uint64_t stream, const Buffer *question, FileAnswer *answer,
               Error *error);
// Appends the next `size` bytes of the answer.
bool front_receive(FrontLine *line, uint64_t size, Buffer *into, Error *error);
// The line may be kept for the next errand.
void front_finish(FrontLine *line);
// No errand will follow soon, so the front need not wait for one.
void front_hang_up(void);
