// The linker sends our calls of malloc and its kin here (--wrap). A table of the large blocks tells whose each is, so
// small ones cost nothing, and memory from libraries can be freed as ever.
#include "renderer/base/memory.h"

#include "renderer/base/limits.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    SMALLEST_CHARGED = 8 << 10, // An arena's blocks are all larger.
    BUCKET_BITS = 14,
};

typedef struct MemoryBlock {
    void *bytes;
    size_t size;
    MemoryAccount *account;
    LIST_ENTRY(MemoryBlock) in_bucket, in_owner;
} MemoryBlock;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *bytes, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *bytes);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // Guards the table, and every account.
static MemoryBlocks buckets[1 << BUCKET_BITS];
static _Atomic size_t block_count;
static MemoryLedger own_ledger, *ledger = &own_ledger;
static MemorySide side;
static thread_local MemoryAccount *entered;
static thread_local MemoryBlocks *shared;

void memory_share_ledger(MemoryLedger *other, MemorySide other_side) {
    if (!other) other = &own_ledger;
    other->used[other_side] = ledger->used[side];
    other->cached[other_side] = ledger->cached[side];
    ledger = other;
    side = other_side;
}

void memory_note_spare(uint64_t bytes) { ledger->spare = bytes; }

uint64_t memory_used(void) {
    uint64_t drawing = ledger->used[MEMORY_DRAWING], spare = ledger->spare;
    return ledger->used[MEMORY_FRONT] + (drawing > spare ? drawing - spare : 0);
}

void memory_count(int64_t bytes) { ledger->used[side] += (uint64_t)bytes; }

// Neither process can drop the other's entries. The front, which keeps only unpacked bundles, may have up to half.
uint64_t memory_cache_share(uint64_t cached) {
    ledger->cached[side] = cached;
    uint64_t half = limits.cache_memory / 2, front = ledger->cached[MEMORY_FRONT];
    if (ledger == &own_ledger) return limits.cache_memory;
    return side == MEMORY_FRONT ? half : limits.cache_memory - (front < half ? front : half);
}

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static uint64_t cost(const MemoryAccount *account) { return larger(account->taken, account->reserved); }

static void settle(MemoryAccount *account, uint64_t taken, uint64_t reserved) {
    memory_count((int64_t)(larger(taken, reserved) - cost(account)));
    account->taken = taken;
    account->reserved = reserved;
}

// Small requests may pass the limit a little, so that one that takes all there is fails alone. So may those of a middle
// size that are under way, such as live streams.
static uint64_t ceiling_for(uint64_t bytes, bool is_under_way) {
    if (limits.memory > INT64_MAX) return limits.memory;
    if (bytes <= limits.memory / 64) return limits.memory + limits.memory / 8;
    return limits.memory + (is_under_way && bytes <= limits.memory / 8 ? limits.memory / 16 : 0);
}

uint64_t memory_ceiling(uint64_t bytes) { return ceiling_for(bytes, false); }

static bool has_room(MemoryAccount *account, uint64_t bytes, bool insists) {
    if (account->wanted) return false;
    uint64_t total = account->taken + (bytes < INT64_MAX ? bytes : INT64_MAX);
    if (total <= cost(account)) return true;
    if (memory_used() + total - cost(account) <= ceiling_for(total, account->reserved)) return true;
    if (insists) account->wanted = total + account->borrowed;
    return false;
}

bool memory_expect(uint64_t bytes, Error *error) {
    pthread_mutex_lock(&lock);
    bool fits = !entered || has_room(entered, bytes, true);
    pthread_mutex_unlock(&lock);
    return fits || error_out_of_memory(error);
}

bool memory_reserve(MemoryAccount *account, uint64_t bytes, bool insists) {
    pthread_mutex_lock(&lock);
    bool fits = has_room(account, bytes, insists);
    if (fits) settle(account, account->taken, account->taken + bytes);
    pthread_mutex_unlock(&lock);
    return fits;
}

bool memory_charge(MemoryAccount *account, uint64_t bytes) {
    pthread_mutex_lock(&lock);
    bool fits = has_room(account, bytes, true);
    if (fits) settle(account, account->taken + bytes, account->reserved);
    pthread_mutex_unlock(&lock);
    return fits;
}

uint64_t memory_held(const MemoryAccount *account) {
    pthread_mutex_lock(&lock);
    uint64_t held = cost(account) + account->borrowed;
    pthread_mutex_unlock(&lock);
    return held;
}

void memory_borrow(uint64_t bytes) {
    pthread_mutex_lock(&lock);
    if (entered) entered->borrowed += bytes;
    pthread_mutex_unlock(&lock);
}

void memory_enter(MemoryAccount *account) { entered = account; }
MemoryAccount *memory_account(void) { return entered; }

static MemoryBlocks *bucket_of(const void *bytes) {
    return &buckets[(uintptr_t)bytes * UINT64_C(0x9E3779B97F4A7C15) >> (64 - BUCKET_BITS)];
}

static MemoryBlock *find_block(const void *bytes) {
    MemoryBlock *block;
    LIST_FOREACH(block, bucket_of(bytes), in_bucket) {
        if (block->bytes == bytes) break;
    }
    return block;
}

static void forget(MemoryBlock *block) {
    if (!block) return;
    settle(block->account, block->account->taken - block->size, block->account->reserved);
    LIST_REMOVE(block, in_bucket);
    LIST_REMOVE(block, in_owner);
    block_count--;
    __real_free(block);
}

static void forget_all(MemoryBlocks *blocks) {
    for (MemoryBlock *block = LIST_FIRST(blocks), *next; block; block = next) {
        next = LIST_NEXT(block, in_owner);
        forget(block);
    }
}

void memory_close(MemoryAccount *account) {
    pthread_mutex_lock(&lock);
    forget_all(&account->blocks);
    settle(account, 0, 0);
    account->borrowed = account->wanted = 0;
    pthread_mutex_unlock(&lock);
}

MemoryBlocks *memory_begin_shared(MemoryBlocks *blocks) {
    MemoryBlocks *outer = shared;
    LIST_INIT(blocks);
    shared = blocks;
    return outer;
}

void memory_end_shared(MemoryBlocks *outer) {
    pthread_mutex_lock(&lock);
    forget_all(shared);
    pthread_mutex_unlock(&lock);
    shared = outer;
}

static bool is_charged(size_t size) { return size >= SMALLEST_CHARGED && entered; }
static bool may_allocate(size_t size) { return !is_charged(size) || memory_charge(entered, size); }

// Enters in the table what has been charged for. If it is not there after all, the charge is taken back.
static void *record(void *bytes, size_t size) {
    if (!is_charged(size)) return bytes;
    MemoryBlock *block = bytes ? __real_malloc(sizeof *block) : NULL;
    pthread_mutex_lock(&lock);
    if (block) {
        *block = (MemoryBlock){.bytes = bytes, .size = size, .account = entered};
        LIST_INSERT_HEAD(bucket_of(bytes), block, in_bucket);
        LIST_INSERT_HEAD(shared ? shared : &entered->blocks, block, in_owner);
        block_count++;
    } else {
        settle(entered, entered->taken - size, entered->reserved);
    }
    pthread_mutex_unlock(&lock);
    return bytes;
}

static void discharge(void *bytes) {
    if (!bytes || !block_count || malloc_usable_size(bytes) < SMALLEST_CHARGED) return;
    pthread_mutex_lock(&lock);
    forget(find_block(bytes));
    pthread_mutex_unlock(&lock);
}

void *__wrap_malloc(size_t size) { return may_allocate(size) ? record(__real_malloc(size), size) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size) || !may_allocate(size)) return NULL;
    return record(__real_calloc(1, size), size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return may_allocate(size) ? record(__real_aligned_alloc(alignment, size), size) : NULL;
}

// A refusal ends the request, so it does no harm that the old block then goes uncounted.
void *__wrap_realloc(void *bytes, size_t size) {
    discharge(bytes);
    return may_allocate(size) ? record(__real_realloc(bytes, size), size) : NULL;
}

void __wrap_free(void *bytes) {
    discharge(bytes);
    __real_free(bytes);
}
