#include "renderer/base/cache/cache.h"

#include "renderer/base/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

struct CacheEntry {
    Hash key; // First, so that a key can stand for an entry in a search.
    CacheValue value;
    size_t references;
    bool ready;
    const MemoryAccount *borrower; // The latest, while requests hold it; NULL otherwise.
    TAILQ_ENTRY(CacheEntry) idle_link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t build_ended = PTHREAD_COND_INITIALIZER;
static void *tree;
static TAILQ_HEAD(, CacheEntry) idle = TAILQ_HEAD_INITIALIZER(idle); // Oldest first.
static CacheStatistics statistics;

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(Hash)); }

static CacheEntry *look_up(const Hash *key) {
    CacheEntry **node = tfind(key, &tree, compare_keys);
    return node ? *node : NULL;
}

static size_t cost(const CacheEntry *entry) { return sizeof *entry + entry->value.size; }

// An entry counts against --max-memory for as long as requests hold it.
static void lend(CacheEntry *entry) {
    const MemoryAccount *account = memory_account();
    if (!account || account == entry->borrower) return;
    if (!entry->borrower) memory_count((int64_t)cost(entry));
    entry->borrower = account;
    memory_borrow(cost(entry));
}

static CacheEntry *take_hit(CacheEntry *entry) {
    lend(entry);
    if (!entry->references++) TAILQ_REMOVE(&idle, entry, idle_link);
    statistics.hits++;
    return entry;
}

static void unlock_within(uint64_t bytes) {
    while (statistics.bytes > bytes && !TAILQ_EMPTY(&idle)) {
        CacheEntry *oldest = TAILQ_FIRST(&idle);
        TAILQ_REMOVE(&idle, oldest, idle_link);
        tdelete(oldest, &tree, compare_keys);
        statistics.bytes -= cost(oldest);
        statistics.entries--;
        statistics.evictions++;
        pthread_mutex_unlock(&lock);
        oldest->value.destroy(oldest->value.data);
        free(oldest);
        pthread_mutex_lock(&lock);
    }
    memory_cache_share(statistics.bytes);
    pthread_mutex_unlock(&lock);
}

static void unlock_within_limit(void) { unlock_within(memory_cache_share(statistics.bytes)); }

// Called with the lock held, which it lets go while building.
static CacheEntry *build_entry(const Hash *key, CacheBuild *build, void *context, Error *error) {
    CacheEntry *entry = malloc(sizeof *entry);
    if (entry) *entry = (CacheEntry){.key = *key, .references = 1};
    if (!entry || !tsearch(entry, &tree, compare_keys)) {
        free(entry);
        error_out_of_memory(error);
        return NULL;
    }
    statistics.misses++;
    pthread_mutex_unlock(&lock);
    MemoryBlocks blocks, *outer = memory_begin_shared(&blocks);
    bool built = build(context, &entry->value, error);
    pthread_mutex_lock(&lock);
    if (built) lend(entry);
    memory_end_shared(outer);
    pthread_cond_broadcast(&build_ended);
    if (!built) {
        tdelete(entry, &tree, compare_keys);
        free(entry);
        return NULL;
    }
    entry->ready = true;
    statistics.bytes += cost(entry);
    statistics.entries++;
    return entry;
}

CacheEntry *cache_acquire(const Hash *key, CacheBuild *build, void *context, Error *error) {
    pthread_mutex_lock(&lock);
    CacheEntry *entry;
    while ((entry = look_up(key)) && !entry->ready) pthread_cond_wait(&build_ended, &lock);
    entry = entry ? take_hit(entry) : build_entry(key, build, context, error);
    unlock_within_limit();
    return entry;
}

CacheEntry *cache_find(const Hash *key) {
    pthread_mutex_lock(&lock);
    CacheEntry *entry = look_up(key);
    entry = entry && entry->ready ? take_hit(entry) : NULL;
    pthread_mutex_unlock(&lock);
    return entry;
}

const void *cache_data(const CacheEntry *entry) { return entry->value.data; }

void cache_release(CacheEntry *entry) {
    if (!entry) return;
    pthread_mutex_lock(&lock);
    if (!--entry->references) {
        TAILQ_INSERT_TAIL(&idle, entry, idle_link);
        if (entry->borrower) memory_count(-(int64_t)cost(entry));
        entry->borrower = NULL;
    }
    unlock_within_limit();
}

void cache_clear(void) {
    pthread_mutex_lock(&lock);
    unlock_within(0);
}

CacheStatistics cache_statistics(void) {
    pthread_mutex_lock(&lock);
    CacheStatistics now = statistics;
    pthread_mutex_unlock(&lock);
    return now;
}
