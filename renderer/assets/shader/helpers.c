#include "renderer/assets/shader/helpers.h"

#include "renderer/assets/shader/shader.h"
#include "renderer/base/cache/disk.h"
#include "renderer/base/clock.h"
#include "renderer/base/limits.h"

#include <limits.h>
#include <pthread.h>
#include <sys/stat.h>

static const char *const NAMES[HELPER_COUNT] = {"compile", "codegen"};

static atomic_uint_least64_t compiles, disk_hits, compile_micros;

ShaderStatistics shader_statistics(void) { return (ShaderStatistics){compiles, disk_hits, compile_micros}; }

static bool start(Helpers *helpers, Helper helper, Error *error) {
    if (!helpers->sandboxes[helper]) helpers->sandboxes[helper] = sandbox_start(NAMES[helper], error);
    return helpers->sandboxes[helper];
}

void helpers_start(Helpers *helpers, Helper helper) { start(helpers, helper, &(Error){}); }

bool helpers_call(Helpers *helpers, Helper helper, const SandboxCall *call, Buffer *reply, Error *error) {
    double began = clock_seconds();
    if (helpers->timed_out && *helpers->timed_out) return error_set(error, ERROR_CANCELLED, "another variant failed");
    if (!start(helpers, helper, error)) return false;
    if (helpers->on_first_call) helpers->on_first_call(helpers);
    helpers->on_first_call = NULL;
    bool answered = sandbox_call(helpers->sandboxes[helper], call, reply, error);
    if (!answered) { // It may have died.
        sandbox_destroy(helpers->sandboxes[helper]);
        helpers->sandboxes[helper] = NULL;
    }
    if (helpers->timed_out && error->kind == ERROR_TIMEOUT) *helpers->timed_out = true;
    compiles++;
    compile_micros += (uint64_t)((clock_seconds() - began) * 1e6);
    return answered;
}

void helpers_destroy(Helpers *helpers) {
    for (Helper helper = 0; helper < HELPER_COUNT; helper++) sandbox_destroy(helpers->sandboxes[helper]);
    *helpers = (Helpers){};
}

static Hash build;

static void identify_build(void) {
    Hasher hasher;
    Hash own = hash_of_build();
    hash_begin(&hasher, "programs");
    hash_add(&hasher, &own, sizeof own);
    for (Helper helper = 0; helper < HELPER_COUNT; helper++) {
        char path[PATH_MAX];
        struct stat status;
        if (!sandbox_find(NAMES[helper], path, &(Error){}) || stat(path, &status)) continue;
        hash_add(&hasher, &status.st_size, sizeof status.st_size);
        hash_add(&hasher, &status.st_mtim, sizeof status.st_mtim);
    }
    build = hash_end(&hasher);
}

void helpers_begin_key(Hasher *hasher, const char *purpose) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, identify_build);
    uint64_t bounds[] = {limits.source,       limits.macro_tokens, limits.nesting,
                         limits.instructions, limits.graph_nodes,  limits.child_memory};
    hash_begin(hasher, purpose);
    hash_add(hasher, &build, sizeof build);
    hash_add(hasher, bounds, sizeof bounds);
}

bool helpers_read_saved(const Hash *key, Buffer *content) {
    bool found = disk_cache_read(key, content);
    disk_hits += found;
    return found;
}
