// The share of --max-memory that the front holds for bodies and files. Used on the loop's thread.
#pragma once

#include "renderer/base/error.h"

#include <stdint.h>

// Start one zeroed.
typedef struct Budget {
    uint64_t used;
    uint64_t returning; // What cancelled streams still hold in the drawing process, and are about to give back.
    bool is_lenient;    // A share is refused only if it could never fit.
    // Optional: asked to make room when there is none. It returns false when it has nothing more to give up.
    bool (*reclaim)(void *context);
    void *context;
} Budget;

// Changes one holder's share, `*held`, to `bytes`. A share that could never fit is an ERROR_REQUEST, and one that does
// not fit now is an ERROR_BUSY. A NULL budget allows anything.
bool budget_hold(Budget *budget, uint64_t *held, uint64_t bytes, Error *error);
void budget_release(Budget *budget, uint64_t *held);
// Says why a request that needs so many bytes in all was refused them, with the same two kinds. From any thread.
bool budget_refuse(uint64_t needed, Error *error);
