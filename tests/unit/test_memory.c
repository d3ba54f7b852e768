// Charging allocations to requests.
#include "renderer/base/buffer.h"
#include "renderer/base/cache/cache.h"
#include "renderer/base/limits.h"
#include "renderer/base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static MemoryAccount first, second;
static void *volatile block; // So that the compiler keeps the allocation.

static void allocations_are_charged_until_freed(void **) {
    block = malloc(MEBI);
    assert_int_equal(memory_used(), MEBI);
    void *smaller = block;
    block = realloc(smaller, 3 * MEBI);
    assert_int_equal(memory_used(), 3 * MEBI);
    memory_enter(NULL);
    free(block);
    assert_int_equal(memory_used(), 0);
}

static void arenas_and_buffers_stop_at_the_limit(void **) {
    Arena arena = {.limit = SIZE_MAX / 2};
    while (arena_allocate(&arena, 100, 1)) assert_true(arena.used <= limits.memory);
    assert_true(arena.used > limits.memory * 3 / 4 && first.wanted > limits.memory);
    arena_destroy(&arena);
    // A refusal stands, so that nobody carries on without what was refused.
    Buffer buffer = {};
    assert_null(buffer_extend(&buffer, MEBI));
}

static void expecting_too_much_is_refused_at_once(void **) {
    Error error = {};
    assert_true(memory_expect(limits.memory, &error));
    assert_int_equal(memory_used(), 0);
    assert_false(memory_expect(limits.memory + 1, &error));
    assert_int_equal(first.wanted, limits.memory + 1);
}

static void a_small_request_under_way_outlasts_a_greedy_one(void **) {
    assert_true(memory_reserve(&first, MEBI / 2, true) && memory_charge(&second, limits.memory - MEBI / 2));
    assert_false(memory_charge(&second, 1));
    assert_true(memory_ceiling(1000) > limits.memory && memory_ceiling(MEBI) == limits.memory);
    assert_true(memory_charge(&first, MEBI));
    assert_false(memory_charge(&first, 2 * MEBI));
}

static bool build(void *, CacheValue *value, Error *) {
    *value = (CacheValue){.data = malloc(MEBI), .size = MEBI, .destroy = free};
    return value->data;
}

static void what_is_shared_counts_once_and_only_while_held(void **) {
    Hash key = {};
    CacheEntry *built = cache_acquire(&key, build, NULL, &(Error){});
    memory_enter(&second);
    CacheEntry *found = cache_find(&key);
    assert_in_range(memory_used(), MEBI, MEBI + 1000);
    assert_in_range(memory_held(&second), MEBI, MEBI + 1000);
    cache_release(built);
    cache_release(found);
    assert_int_equal(memory_used(), 0);
    cache_clear();
}

static int open_accounts(void **) {
    limits.memory = 16 * MEBI;
    memory_enter(&first);
    return 0;
}

static int close_accounts(void **) {
    memory_enter(NULL);
    memory_close(&first);
    memory_close(&second);
    return memory_used() != 0;
}

#define MEMORY_TEST(name) cmocka_unit_test_setup_teardown(name, open_accounts, close_accounts)

int main(void) {
    const struct CMUnitTest tests[] = {
        MEMORY_TEST(allocations_are_charged_until_freed),
        MEMORY_TEST(arenas_and_buffers_stop_at_the_limit),
        MEMORY_TEST(expecting_too_much_is_refused_at_once),
        MEMORY_TEST(a_small_request_under_way_outlasts_a_greedy_one),
        MEMORY_TEST(what_is_shared_counts_once_and_only_while_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
