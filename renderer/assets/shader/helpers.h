// Calls to the two helper programs, and what their results are cached under.
#pragma once

#include "renderer/base/cache/hash.h"
#include "renderer/base/sandbox/sandbox.h"

typedef enum Helper { HELPER_COMPILE, HELPER_CODEGEN, HELPER_COUNT } Helper;

// One thread's helpers, started when they are first needed. Start `sandboxes` zeroed.
typedef struct Helpers Helpers;
struct Helpers {
    Sandbox *sandboxes[HELPER_COUNT];
    void (*on_first_call)(Helpers *helpers); // Optional: the caches have missed, so there is slow work ahead.
    // Optional, and shared by threads with one purpose: once a call runs out of time, later ones are ERROR_CANCELLED.
    // Without it, each thread that had waited for that result would spend as long again.
    atomic_bool *timed_out;
};

// Lets the helper start up while the caller does something else. A failure shows when it is called.
void helpers_start(Helpers *helpers, Helper helper);
bool helpers_call(Helpers *helpers, Helper helper, const SandboxCall *call, Buffer *reply, Error *error);
void helpers_destroy(Helpers *helpers);

// Begins a key that changes with the build of this program or of either helper, and with the limits that they apply.
void helpers_begin_key(Hasher *hasher, const char *purpose);
// As disk_cache_read, counting the call that it saves.
bool helpers_read_saved(const Hash *key, Buffer *content);
