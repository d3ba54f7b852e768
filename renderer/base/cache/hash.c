#include "renderer/base/cache/hash.h"

#include "renderer/base/arena.h"

#include <link.h>
#include <pthread.h>
#include <sodium/core.h>
#include <sodium/utils.h>
#include <string.h>
#include <xxhash.h>

// It only picks the fastest implementation, so a failure is harmless.
static void start_library(void) { (void)!sodium_init(); }

void hash_begin(Hasher *hasher, const char *purpose) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    crypto_generichash_init(&hasher->state, NULL, 0, sizeof(Hash));
    hash_add_text(hasher, purpose);
}

void hash_add(Hasher *hasher, const void *bytes, size_t size) {
    crypto_generichash_update(&hasher->state, (const unsigned char *)&size, sizeof size);
    if (size) crypto_generichash_update(&hasher->state, bytes, size);
}

void hash_add_text(Hasher *hasher, const char *text) { hash_add(hasher, text, strlen(text)); }

Hash hash_end(Hasher *hasher) {
    Hash hash;
    crypto_generichash_final(&hasher->state, hash.bytes, sizeof hash.bytes);
    return hash;
}

Hash hash_of(const void *bytes, size_t size) {
    Hasher hasher;
    hash_begin(&hasher, "");
    hash_add(&hasher, bytes, size);
    return hash_end(&hasher);
}

// Threads that race here store the same words.
Hash hash_of_file(const File *file) {
    FileDigest *digest = file->digest;
    if (!digest) return hash_of(file->bytes, file->size);
    union {
        Hash hash;
        uint64_t words[sizeof(Hash) / sizeof(uint64_t)];
    } value;
    if (digest->known) {
        for (size_t i = 0; i < COUNT_OF(value.words); i++) value.words[i] = digest->words[i];
    } else {
        value.hash = hash_of(file->bytes, file->size);
        for (size_t i = 0; i < COUNT_OF(value.words); i++) digest->words[i] = value.words[i];
        digest->known = true;
    }
    return value.hash;
}

void hash_trust_file(const File *file) {
    enum { SMALLEST_WORTH_IT = 16 << 10 };
    if (file->size < SMALLEST_WORTH_IT) return;
    XXH128_hash_t checksum = XXH3_128bits(file->bytes, file->size);
    uint64_t words[] = {checksum.low64, checksum.high64, file->size, 0};
    for (size_t i = 0; i < COUNT_OF(words); i++) file->digest->words[i] = words[i];
    file->digest->known = true;
}

bool hash_equal(const Hash *a, const Hash *b) { return !memcmp(a, b, sizeof *a); }

HashText hash_text(const Hash *hash) {
    HashText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, hash->bytes, sizeof hash->bytes);
    return hex;
}

// The first object is the program, and its build identifier is among its notes.
static int add_notes(struct dl_phdr_info *object, size_t, void *hasher) {
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            hash_add(hasher, (const void *)(object->dlpi_addr + segment->p_vaddr), segment->p_memsz);
    }
    return 1;
}

Hash hash_of_build(void) {
    Hasher hasher;
    hash_begin(&hasher, "build");
    dl_iterate_phdr(add_notes, &hasher);
    return hash_end(&hasher);
}
