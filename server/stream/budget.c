// Accounts for the memory of requests in progress.
#include "server/stream/budget.h"

#include "renderer/base/limits.h"

bool budget_hold(Budget *budget, uint64_t *held, uint64_t bytes, Error *error) {
    if (!budget) return true;
    if (!limit_check(&limits.memory, bytes, ERROR_REQUEST, "the request's memory", error)) return false;
    while (budget->used - *held + bytes > limits.memory && budget->reclaim && budget->reclaim(budget->context)) {
    }
    uint64_t used = budget->used - *held + bytes;
    if (!limit_check(&limits.memory, used, ERROR_BUSY, "the server is busy", error)) return false;
    budget->used = used;
    *held = bytes;
    return true;
}

void budget_release(Budget *budget, uint64_t *held) {
    if (budget) budget->used -= *held;
    *held = 0;
}
