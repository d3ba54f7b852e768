// How the preprocessor and the compiler give up: they record a located error and take the arena's `escape`.
#pragma once

#include "renderer/compiler/preprocess/preprocess.h"

typedef struct Failure {
    const Preprocessed *source;
    Error *error;
} Failure;

[[noreturn, gnu::format(printf, 3, 4)]] void fail_at(Failure failure, Position position, const char *format, ...);
// Fails unless `amount` is within a field of `limits`.
void fail_past_limit(Failure failure, Position position, const uint64_t *limit, uint64_t amount, const char *subject);
