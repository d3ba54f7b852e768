// The memory cache and the disk cache.
#include "renderer/base/cache/cache.h"
#include "renderer/base/cache/disk.h"
#include "renderer/base/limits.h"

#include <ftw.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

enum { THREADS = 8, VALUE_SIZE = 1 << 20 };

static atomic_int builds, destroyed, arrived;
static char folder[] = "/tmp/shadercast-cache-XXXXXX", last_file[256];
static uint64_t bytes_on_disk;

static Hash key_of(int number) { return hash_of(&number, sizeof number); }

static void count_destruction(void *) { destroyed++; }

static bool build(void *data, CacheValue *value, Error *error) {
    builds++;
    *value = (CacheValue){data, VALUE_SIZE, count_destruction};
    return data || error_set(error, ERROR_CONTENT, "no data");
}

static CacheEntry *acquire(int number) {
    Hash key = key_of(number);
    return cache_acquire(&key, build, "data", &(Error){});
}

static bool is_cached(int number) {
    Hash key = key_of(number);
    CacheEntry *entry = cache_find(&key);
    cache_release(entry);
    return entry;
}

static int reset(void **) {
    cache_clear();
    builds = destroyed = 0;
    limits.cache_memory = 5 * VALUE_SIZE / 2;
    limits.cache_disk = 64 * MEBI;
    return 0;
}

static void pieces_are_hashed_with_their_lengths(void **) {
    Hash hashes[2];
    for (size_t cut = 1; cut <= 2; cut++) {
        Hasher hasher;
        hash_begin(&hasher, "test");
        hash_add(&hasher, "abc", cut);
        hash_add(&hasher, &"abc"[cut], 3 - cut);
        hashes[cut - 1] = hash_end(&hasher);
    }
    assert_false(hash_equal(&hashes[0], &hashes[1]));
}

static void a_file_remembers_its_hash(void **) {
    File file = {"name", "abc", 3, &(FileDigest){}};
    Hash expected = hash_of("abc", 3), first = hash_of_file(&file);
    file.bytes = NULL;
    Hash second = hash_of_file(&file);
    assert_true(hash_equal(&first, &expected) && hash_equal(&second, &expected));
}

static void the_least_recently_used_goes_first(void **) {
    int order[] = {1, 2, 1, 3};
    for (size_t i = 0; i < 4; i++) cache_release(acquire(order[i]));
    assert_int_equal(builds, 3);
    assert_int_equal(destroyed, 1);
    assert_true(is_cached(1) && !is_cached(2) && is_cached(3));
}

static void what_is_held_outlives_the_limit(void **) {
    limits.cache_memory = 0;
    CacheEntry *entry = acquire(1);
    cache_release(acquire(1));
    cache_clear();
    assert_string_equal(cache_data(entry), "data");
    assert_int_equal(destroyed, 0);
    cache_release(entry);
    assert_int_equal(destroyed, 1);
    assert_int_equal(cache_statistics().bytes, 0);
}

static void a_failure_is_not_kept(void **) {
    Hash key = key_of(1);
    Error error = {};
    assert_null(cache_acquire(&key, build, NULL, &error));
    assert_string_equal(error.message, "no data");
    cache_release(acquire(1));
    assert_true(is_cached(1));
}

static bool build_once_all_have_asked(void *data, CacheValue *value, Error *error) {
    while (arrived < THREADS) sched_yield();
    return build(data, value, error);
}

static void *ask(void *) {
    Hash key = key_of(1);
    arrived++;
    return cache_acquire(&key, build_once_all_have_asked, "data", &(Error){});
}

static void threads_share_one_build(void **) {
    pthread_t threads[THREADS];
    void *entries[THREADS];
    for (size_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, ask, NULL);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], &entries[i]);
    for (size_t i = 0; i < THREADS; i++) {
        assert_ptr_equal(entries[i], entries[0]);
        cache_release(entries[i]);
    }
    assert_int_equal(builds, 1);
}

static int measure(const char *path, const struct stat *status, int kind, struct FTW *) {
    if (kind != FTW_F) return 0;
    bytes_on_disk += (uint64_t)status->st_size;
    snprintf(last_file, sizeof last_file, "%s", path);
    return 0;
}

static int erase(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

static bool reads_back(int number, const char *text) {
    Hash key = key_of(number);
    Buffer content = {};
    bool same = disk_cache_read(&key, &content) && !strcmp(content.bytes, text);
    buffer_destroy(&content);
    return same;
}

static void store(int number, const char *text, size_t size) {
    Hash key = key_of(number);
    disk_cache_write(&key, text, size);
    bytes_on_disk = 0;
    nftw(folder, measure, 8, FTW_PHYS);
}

static void damage_on_disk_is_a_miss(void **) {
    assert_false(reads_back(1, "content"));
    store(1, "content", 7);
    assert_true(reads_back(1, "content"));
    assert_int_equal(truncate(last_file, (off_t)bytes_on_disk - 1), 0);
    assert_false(reads_back(1, "conten"));
    store(1, "content", 7);
    assert_true(reads_back(1, "content"));
}

static void a_folder_that_others_can_write_is_not_read(void **) {
    store(1, "content", 7);
    *strrchr(last_file, '/') = 0;
    assert_int_equal(chmod(last_file, 0777), 0);
    assert_false(reads_back(1, "content"));
    assert_int_equal(chmod(last_file, 0700), 0);
    assert_true(reads_back(1, "content"));
}

static void the_disk_stays_within_its_limit(void **) {
    static const char BLOCK[8000];
    limits.cache_disk = MEBI;
    for (int number = 0; number < 300; number++) store(number, BLOCK, sizeof BLOCK);
    assert_in_range(bytes_on_disk, MEBI / 2, MEBI);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_hashed_with_their_lengths),
        cmocka_unit_test(a_file_remembers_its_hash),
        cmocka_unit_test_setup(the_least_recently_used_goes_first, reset),
        cmocka_unit_test_setup(what_is_held_outlives_the_limit, reset),
        cmocka_unit_test_setup(a_failure_is_not_kept, reset),
        cmocka_unit_test_setup(threads_share_one_build, reset),
        cmocka_unit_test_setup(damage_on_disk_is_a_miss, reset),
        cmocka_unit_test_setup(a_folder_that_others_can_write_is_not_read, reset),
        cmocka_unit_test_setup(the_disk_stays_within_its_limit, reset),
    };
    if (!mkdtemp(folder) || setenv("SHADERCAST_CACHE_DIR", folder, 1)) return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nftw(folder, erase, 8, FTW_DEPTH | FTW_PHYS);
    return failed;
}
