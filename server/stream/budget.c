// Counts shares in the ledger that the drawing process charges too.
#include "server/stream/budget.h"

#include "renderer/base/limits.h"
#include "renderer/base/memory.h"

static uint64_t total_with(const Budget *budget, uint64_t more) {
    uint64_t total = memory_used() + more;
    return total > budget->returning ? total - budget->returning : 0;
}

static void set_share(Budget *budget, uint64_t *held, uint64_t bytes) {
    memory_count((int64_t)(bytes - *held));
    budget->used += bytes - *held;
    *held = bytes;
}

bool budget_hold(Budget *budget, uint64_t *held, uint64_t bytes, Error *error) {
    if (!budget) return true;
    if (bytes > limits.memory) return budget_refuse(bytes, error);
    while (bytes > *held && !budget->is_lenient && total_with(budget, bytes - *held) > memory_ceiling(bytes))
        if (!budget->reclaim || !budget->reclaim(budget->context)) return budget_refuse(bytes, error);
    set_share(budget, held, bytes);
    return true;
}

void budget_release(Budget *budget, uint64_t *held) {
    if (budget) set_share(budget, held, 0);
}

bool budget_refuse(uint64_t needed, Error *error) {
    limit_check(&limits.memory, needed, ERROR_REQUEST, "the request's memory", error);
    return error_set(error, ERROR_BUSY, "too busy: other requests hold the memory that this one needs (--max-memory)");
}
