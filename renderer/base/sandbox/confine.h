// Takes away from a helper process everything but computing and talking to its parent. None of it can be undone.
#pragma once

#include "renderer/base/error.h"

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
enum { CONFINE_SANITIZED = true };
#else
enum { CONFINE_SANITIZED = false };
#endif

// Applies `limits`.
bool confine_process(Error *error);
