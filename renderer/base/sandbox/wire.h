// What a parent and its helper say to each other: messages of a header and a body, over one socket.
#pragma once

#include <stdint.h>

enum {
    WIRE_SOCKET = 3,
    WIRE_LIFELINE = 4, // A pipe that the parent holds open and never writes to.
};

// A helper exits with this, the dynamic loader's own status for failure, or with ENOMEM when memory has run out.
enum { WIRE_CANNOT_START = 127 };

typedef enum WireKind {
    WIRE_LIMITS,  // To the helper, first: Limits.
    WIRE_FILE,    // To the helper, before a request or after a look-up: a name, its NUL, the contents.
    WIRE_NO_FILE, // To the helper: nothing.
    WIRE_REQUEST, // To the helper: the caller's bytes.
    WIRE_LOOK_UP, // To the parent: a FileReference as a u32, the reference, the referring file's name.
    WIRE_REPLY,   // To the parent: the handler's bytes.
    WIRE_ERROR,   // Either way: an Error.
    WIRE_TRIAL,   // To the helper, in place of a call: nothing. It replies with nothing, and ends.
} WireKind;

typedef struct WireHeader {
    uint64_t kind, size;
} WireHeader;
