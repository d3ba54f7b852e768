// BLAKE2b digests, which name everything that is cached.
#pragma once

#include "renderer/base/file.h"

#include <sodium/crypto_generichash.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Hash {
    uint8_t bytes[32];
} Hash;

typedef struct Hasher {
    crypto_generichash_state state;
} Hasher;

// `purpose` keeps different kinds of key apart.
void hash_begin(Hasher *hasher, const char *purpose);
// Each piece is hashed with its length, so moving a byte from one piece to the next changes the digest.
void hash_add(Hasher *hasher, const void *bytes, size_t size);
void hash_add_text(Hasher *hasher, const char *text);
Hash hash_end(Hasher *hasher);

Hash hash_of(const void *bytes, size_t size);
// hash_of its bytes, worked out only once when the file has a `digest`.
Hash hash_of_file(const File *file);
// Settles hash_of_file, for a large file, by a checksum that is ten times as quick. Someone could make two files with
// one checksum, so this is only for the user's own disk, never for what a client sends.
void hash_trust_file(const File *file);
bool hash_equal(const Hash *a, const Hash *b);

typedef struct HashText {
    char text[2 * sizeof(Hash) + 1];
} HashText;
HashText hash_text(const Hash *hash);

// The linker's identifier of this program, which changes with any code or embedded file in it.
Hash hash_of_build(void);
