// Runs a target without libFuzzer, the same way every time: on each file named, on its truncations, and on
// seeded mutations of it. The input under test is kept in a file until it has passed.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TRUNCATIONS = 1500, MUTATIONS = 1500, LONGEST_EDIT = 24 }; // The first two are shared among the files.

static FILE *last_input;

static void try(const char *bytes, size_t size) {
    if (pwrite(fileno(last_input), bytes, size, 0) < 0 || ftruncate(fileno(last_input), (off_t)size)) abort();
    uint8_t *exact = malloc(size ? size : 1); // So that a sanitiser sees any read past its end.
    if (!exact) abort();
    fuzz_input(memcpy(exact, bytes, size), size);
    free(exact);
}

static size_t below(size_t limit) { return (size_t)lrand48() % limit; }

// Replaces a short stretch by nothing, by a random byte, or by a stretch from elsewhere.
static void try_mutation(const Buffer *seed) {
    size_t at = below(seed->size), removed = below(2) * below(LONGEST_EDIT), from = below(seed->size);
    size_t copied = below(2) * below(LONGEST_EDIT);
    Buffer mutant = {};
    buffer_append(&mutant, seed->bytes, at);
    buffer_append(&mutant, seed->bytes + from, copied < seed->size - from ? copied : seed->size - from);
    if (!copied) buffer_append(&mutant, &(char){(char)below(256)}, 1);
    if (removed < seed->size - at) buffer_append(&mutant, seed->bytes + at + removed, seed->size - at - removed);
    try(mutant.bytes, mutant.size);
    buffer_destroy(&mutant);
}

static bool read_seed(const char *path, Buffer *seed) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    char chunk[4096];
    while (!feof(file) && !ferror(file)) buffer_append(seed, chunk, fread(chunk, 1, sizeof chunk, file));
    return fclose(file) == 0 && !seed->failed;
}

int main(int count, char **paths) {
    char kept[256];
    snprintf(kept, sizeof kept, "%s.last-input", basename(paths[0]));
    if (count < 2 || !(last_input = fopen(kept, "wb"))) {
        fprintf(stderr, "usage: %s SEED...\n", paths[0]);
        return 2;
    }
    for (int i = 1; i < count; i++) {
        Buffer seed = {};
        if (!read_seed(paths[i], &seed)) {
            perror(paths[i]);
            return 2;
        }
        srand48(i);
        size_t step = 1 + seed.size * (count - 1) / TRUNCATIONS;
        for (size_t cut = 0; cut < seed.size; cut += step) try(seed.bytes, seed.size - cut);
        for (int round = 0; seed.size && round <= MUTATIONS / (count - 1); round++) try_mutation(&seed);
        buffer_destroy(&seed);
    }
    return fclose(last_input) || remove(kept);
}
