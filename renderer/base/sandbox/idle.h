// Helpers that have answered and may answer again, each for the one request that it has served. It is thread-safe.
#pragma once

#include "renderer/base/sandbox/process.h"

typedef struct HelperLife {
    Process process;
    char name[32];
    uint64_t owner; // The id of the request's memory account; 0 when it is not to be kept.
    uint64_t bytes; // That it has been sent and has sent, and the time for which it has been in use.
    double seconds;
    struct HelperLife *next;
} HelperLife;

// One that this thread's request has left idle, or else a new one, which has yet to be told its limits.
HelperLife *helper_take(const char *name, bool *is_new, Error *error);
// Keeps it if it is `sound` and has done little, and otherwise ends it.
void helper_give_back(HelperLife *helper, bool sound);
