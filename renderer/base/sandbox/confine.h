// Takes away from a process everything but computing and talking to its parent. None of it can be undone.
#pragma once

#include "renderer/base/error.h"

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
enum { CONFINE_SANITIZED = true };
#else
enum { CONFINE_SANITIZED = false };
#endif

// Applies `limits`.
bool confine_process(Error *error);
// The drawing process may also have threads and an event loop, make pages executable, and pass sockets to its parent.
// All its threads are confined. Under a sanitizer it has no filter, so that it can be checked for leaks.
bool confine_drawing_process(Error *error);
// Comes before that process makes its loop. A newer libuv would give the loop an io_uring, which cannot be allowed
// later, since what goes through one is not filtered. Where this fails, so does confining the process.
void confine_forbid_rings(void);
