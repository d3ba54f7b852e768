// Runs untrusted input through a helper program that has no files, no network, and limits on memory and time.
//
// A helper is an executable target named shadercast-NAME whose main is `return sandbox_serve(handler);`. It is found
// beside the running program, or in the libexec folder installed with it. Whatever a helper returns is as untrusted as
// its input: check it.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

#include <linux/limits.h>
#include <stdatomic.h>

// ---- The parent's side. Calls block. Any number of sandboxes may run at once, each used by one thread at a time.

typedef struct Sandbox Sandbox;

typedef struct SandboxCall {
    const char *subject; // The file that a crash or an overrun is blamed on.
    const void *request;
    size_t request_size;
    const File *file;       // Optional: sent beside the request, so that a large input need not be copied into it.
    FileFinder files;       // Optional: answers the helper's look-ups, on the calling thread.
    const atomic_int *stop; // Optional: an ErrorKind. Once set, the call kills the helper and fails with that kind.
} SandboxCall;

// Starts shadercast-NAME and returns at once, so that its start-up overlaps the caller's work. The helper gets this
// process's `limits`. Start one for each input: a helper must never see two requests' data.
// While --max-child-turns other threads have helpers it waits, and in the end fails with ERROR_BUSY.
Sandbox *sandbox_start(const char *name, Error *error);
// Sends a call without waiting for the reply, so that one thread can keep several helpers busy.
// `call` and what it points to must last until sandbox_receive returns.
bool sandbox_send(Sandbox *sandbox, const SandboxCall *call, Error *error);
// Appends the reply to `reply`, or gives the handler's Error; more calls may follow either. A crash or running out of
// memory is ERROR_CONTENT, passing --max-child-seconds is ERROR_TIMEOUT, and after those every call fails.
bool sandbox_receive(Sandbox *sandbox, Buffer *reply, Error *error);
// Sends, then receives.
bool sandbox_call(Sandbox *sandbox, const SandboxCall *call, Buffer *reply, Error *error);
// Kills the helper, unless it is kept idle. Takes NULL. A helper also dies with its parent, however that ends.
void sandbox_destroy(Sandbox *sandbox);

// From now on, a helper that has had no failure is kept for the next sandbox of its name that the same request starts.
// A request is known by the id of the thread's memory account, which is never used again.
void sandbox_keep_idle(void);
// Ends the helpers that are kept for a request.
void sandbox_dismiss(uint64_t owner);

// Start, one call, destroy.
bool sandbox_run(const char *name, const SandboxCall *call, Buffer *reply, Error *error);
// Whether shadercast-NAME can start and confine itself.
bool sandbox_try(const char *name, Error *error);

// Where shadercast-NAME is.
bool sandbox_find(const char *name, char path[PATH_MAX], Error *error);

// ---- The helper's side. It has one thread and a 64 MB stack.

typedef struct SandboxRequest {
    Reader bytes;     // Aligned as malloc aligns.
    const File *file; // NULL when the call had none.
    FileFinder files; // Asks the parent. Everything here lasts until the handler returns.
} SandboxRequest;

// One helper may answer many calls, so a handler that succeeds must keep no state. It
// fills `reply`, or fails with an Error, which reaches the parent whole.
typedef bool SandboxHandler(SandboxRequest *request, Buffer *reply, Error *error);

// Confines this process, then answers calls until the parent has no more. It returns, with an exit status, only when
// the program was not started by sandbox_start. Do any set-up that reads files before calling it.
int sandbox_serve(SandboxHandler *handler);
