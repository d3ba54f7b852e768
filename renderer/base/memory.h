// Keeps the memory of all requests in progress within --max-memory. Every call is thread-safe.
//
// A thread that works for a request has entered that request's account. From then on each large malloc, calloc,
// realloc and aligned_alloc of ours, and so each arena and Buffer, is charged before it is made, and gives NULL when
// there is no room. So most code has nothing to do here but check for NULL. Whoever opened the account reports why.
#pragma once

#include "renderer/base/error.h"

#include <stdint.h>
#include <sys/queue.h>

// Refuses now, before slow work, what is about to take `bytes` more than there is room for. It sets nothing aside.
bool memory_expect(uint64_t bytes, Error *error);

// ---- For those who run requests.

typedef LIST_HEAD(MemoryBlocks, MemoryBlock) MemoryBlocks;

// Start one zeroed. It costs the larger of what it has taken and what it has reserved.
typedef struct MemoryAccount {
    uint64_t id; // The owner's.
    // Once it has been refused, how much it would have held in all. It is refused from then on, and its request must
    // fail even if the code that was refused carried on.
    _Atomic uint64_t wanted;

    uint64_t taken, reserved, borrowed;
    MemoryBlocks blocks;
} MemoryAccount;

// Charges this thread's allocations to an account, or for NULL to nobody.
void memory_enter(MemoryAccount *account);
MemoryAccount *memory_account(void);
// Sets aside room for `bytes` more than the account has taken. Unless it `insists`, failing does not count as a
// refusal.
bool memory_reserve(MemoryAccount *account, uint64_t bytes, bool insists);
// Charges for memory that is not from malloc, until the account is closed.
bool memory_charge(MemoryAccount *account, uint64_t bytes);
// What it costs, with what it has borrowed from the cache.
uint64_t memory_held(const MemoryAccount *account);
// Whatever is still allocated is nobody's from now on.
void memory_close(MemoryAccount *account);

// ---- For the cache. What requests share is counted once, for as long as any of them holds it.

// What this thread allocates between these two is charged meanwhile, and is then nobody's. They may nest: the second
// takes what the first returned.
MemoryBlocks *memory_begin_shared(MemoryBlocks *blocks);
void memory_end_shared(MemoryBlocks *outer);
// Notes that this thread's account has a share in so many bytes.
void memory_borrow(uint64_t bytes);
// Counts memory that no account answers for, or with a negative number stops counting it.
void memory_count(int64_t bytes);

// ---- The totals, which two processes can have in common.

typedef enum MemorySide { MEMORY_FRONT, MEMORY_DRAWING, MEMORY_SIDE_COUNT } MemorySide;

typedef struct MemoryLedger {
    _Atomic uint64_t used[MEMORY_SIDE_COUNT], cached[MEMORY_SIDE_COUNT];
    _Atomic uint64_t spare; // The part of `used` that no request needs, and that the next one will have back.
} MemoryLedger;

// Moves this process's totals into another ledger, or for NULL back, while no other thread is at work.
void memory_share_ledger(MemoryLedger *other, MemorySide other_side);
void memory_note_spare(uint64_t bytes);
// Without what is spare.
uint64_t memory_used(void);
// How high that may go for the sake of a new request of this size.
uint64_t memory_ceiling(uint64_t bytes);
// Notes the size of this process's cache, and gives its share of --max-cache-memory.
uint64_t memory_cache_share(uint64_t cached);
