#include "renderer/compiler/preprocess/failure.h"

#include "renderer/base/limits.h"
#include "renderer/compiler/preprocess/source_map.h"

#include <stdarg.h>
#include <stdio.h>

[[noreturn]] static void escape(Failure failure, Position position) {
    preprocess_locate(failure.source, position, failure.error);
    longjmp(*failure.source->map->arena->escape, 1);
}

void fail_at(Failure failure, Position position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(failure.error, ERROR_CONTENT, format, arguments);
    va_end(arguments);
    escape(failure, position);
}

void fail_past_limit(Failure failure, Position position, const uint64_t *limit, uint64_t amount, const char *subject) {
    if (amount > *limit && !limit_check(limit, amount, ERROR_CONTENT, subject, failure.error))
        escape(failure, position);
}
