// Errands: what this process cannot do, it asks of the front. Any thread may, and blocks until the answer comes.
#pragma once

#include "server/link/protocol.h"

// From now on helpers are started, and the disk cache is reached, through this socket.
void front_connect(int socket);
// Sends an errand, and reads the head of its answer. Gives the socket on which the rest waits, for the caller to close;
// or -1, with an error.
int front_ask(ErrandKind kind, uint64_t stream, const Buffer *question, FileAnswer *answer, Error *error);
// Appends the next `size` bytes of an answer.
bool front_receive(int socket, uint64_t size, Buffer *into, Error *error);
