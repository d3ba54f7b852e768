// When loading a shader calls a helper program, and when the caches save it from that.
#include "renderer/assets/shader/shader.h"
#include "renderer/base/cache/cache.h"
#include "renderer/pipeline/pipeline.h"

#include <ftw.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEXT_FILE(name, text) {name, text, sizeof(text) - 1}

static const File SHADER = TEXT_FILE("a.shader", "Shader \"A\" { SubShader { Pass { HLSLPROGRAM\n"
                                                 "#pragma vertex vert\n#pragma fragment frag\n"
                                                 "#pragma multi_compile _ BRIGHT\n#include \"value.hlsl\"\n"
                                                 "float4 vert(float4 p : POSITION) : SV_Position { return p; }\n"
                                                 "float4 frag() : SV_Target { return VALUE; }\nENDHLSL } } }");
static const File PLAIN[] = {
    TEXT_FILE("value.hlsl", "#ifdef BRIGHT\n#define VALUE 1\n#else\n#define VALUE 0.5\n#endif")};
static const File NESTED[][2] = {
    {TEXT_FILE("value.hlsl", "#include \"inner.hlsl\""), TEXT_FILE("inner.hlsl", "#define VALUE 0.1")},
    {TEXT_FILE("value.hlsl", "#include \"inner.hlsl\""), TEXT_FILE("inner.hlsl", "#define VALUE 0.2")},
};

// Calls for a shader that no cache knows: its description, its IR, and two stages' code.
enum { COLD = 4, THREADS = 6 };

static char folder[32];

static const File *find(void *list, FileReference, const char *name, const char *, Error *) {
    EACH_ITEM(file, *(const FileList *)list)
        if (!strcmp(file->name, name)) return file;
    return NULL;
}

// How many calls it took, or their negation when it failed.
static int calls_to_compile(const File *includes, size_t count, const char *keyword) {
    uint64_t before = shader_statistics().compiles;
    Error error = {};
    Shader *shader = shader_load(&SHADER, pipeline_dialect("builtin"), (FileFinder){find, &(FileList){includes, count}},
                                 NULL, &error);
    ShaderVariant variants[] = {{shader, 0, &keyword, 1}, {shader, 0, &keyword, 1}};
    bool compiled = shader && shader_compile(variants, COUNT_OF(variants), &error) &&
                    variants[0].kernels[STAGE_FRAGMENT] == variants[1].kernels[STAGE_FRAGMENT];
    shader_destroy(shader);
    return (compiled ? 1 : -1) * (int)(shader_statistics().compiles - before);
}

static int erase(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

static int make_caches(void **) {
    strcpy(folder, "/tmp/shadercast-shader-XXXXXX");
    return !mkdtemp(folder) || setenv("SHADERCAST_CACHE_DIR", folder, 1);
}

static int drop_caches(void **) {
    cache_clear();
    return nftw(folder, erase, 8, FTW_DEPTH | FTW_PHYS) || cache_statistics().entries;
}

static void only_declared_keywords_compile(void **) {
    assert_int_equal(calls_to_compile(PLAIN, 1, "NONE"), COLD);
    assert_int_equal(calls_to_compile(PLAIN, 1, "UNDECLARED"), 0);
    assert_int_equal(calls_to_compile(PLAIN, 1, "BRIGHT"), 2); // The vertex stage is shared.
    cache_clear();
    assert_int_equal(calls_to_compile(PLAIN, 1, "BRIGHT"), 0);
}

static void every_file_read_or_missed_counts(void **) {
    assert_int_equal(calls_to_compile(NULL, 0, ""), -2);
    assert_int_equal(calls_to_compile(PLAIN, 1, ""), COLD - 1);
    assert_int_equal(calls_to_compile(NESTED[0], 1, ""), -1);
    assert_int_equal(calls_to_compile(NESTED[0], 2, ""), 2);
    assert_int_equal(calls_to_compile(NESTED[1], 2, ""), 2);
    assert_int_equal(calls_to_compile(NESTED[0], 2, ""), 0);
    assert_int_equal(calls_to_compile(PLAIN, 1, ""), 0);
    cache_clear();
    assert_int_equal(calls_to_compile(NESTED[0], 2, ""), 0);
    assert_int_equal(calls_to_compile(PLAIN, 1, ""), 0);
}

static void *compile_plain(void *) { return calls_to_compile(PLAIN, 1, "") < 0 ? "failed" : NULL; }

static void many_ask_and_one_compiles(void **) {
    uint64_t before = shader_statistics().compiles;
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, compile_plain, NULL);
    for (size_t i = 0; i < THREADS; i++) {
        void *failure;
        pthread_join(threads[i], &failure);
        assert_null(failure);
    }
    assert_int_equal(shader_statistics().compiles - before, COLD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(only_declared_keywords_compile, make_caches, drop_caches),
        cmocka_unit_test_setup_teardown(every_file_read_or_missed_counts, make_caches, drop_caches),
        cmocka_unit_test_setup_teardown(many_ask_and_one_compiles, make_caches, drop_caches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
