#include "renderer/base/limits.h"

#include <inttypes.h>
#include <stddef.h>

Limits limits = {
#define X(field, flag, value, meaning) .field = (value),
    LIMITS(X)
#undef X
};

bool limit_check(const uint64_t *limit, uint64_t amount, ErrorKind kind, const char *subject, Error *error) {
    static const struct {
        const char *flag, *meaning;
    } ROWS[] = {
#define X(field, flag, value, meaning) {flag, meaning},
        LIMITS(X)
#undef X
    };
    if (amount <= *limit) return true;
    size_t row = (size_t)(limit - (const uint64_t *)&limits);
    return error_set(error, kind, "%s: %" PRIu64 " is over the limit of %" PRIu64 " %s (--%s)", subject, amount, *limit,
                     ROWS[row].meaning, ROWS[row].flag);
}
