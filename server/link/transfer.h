// Bytes and descriptors over a Unix socket, for threads that may block.
#pragma once

#include "renderer/base/parts.h"

#include <stddef.h>
#include <sys/types.h>

// Each moves all of `size` bytes, or gives false.
bool transfer_send_parts(int socket, struct msghdr parts);
bool transfer_send(int socket, const void *bytes, size_t size);
bool transfer_receive(int socket, void *bytes, size_t size);

// One small message with a descriptor, or -1 for none.
bool transfer_send_with(int socket, const void *bytes, size_t size, int descriptor);
// As recv. The descriptor is -1 unless one came.
ssize_t transfer_receive_with(int socket, void *bytes, size_t room, int flags, int *descriptor);
