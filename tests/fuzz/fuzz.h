// What a fuzz target defines, and what the targets share.
#pragma once

#include "renderer/base/buffer.h"

// Parses the bytes, and aborts if a rule of the target's is broken. True if they were accepted whole.
bool fuzz_input(const uint8_t *bytes, size_t size);

// Turns one bit of what a parser wrote, for the reader on the other side of the sandbox, which must trust nothing.
static inline void fuzz_damage(Buffer *flat) {
    uint64_t hash = 0;
    for (size_t i = 0; i < flat->size; i += 1 + flat->size / 512) hash = (hash + (uint8_t)flat->bytes[i]) * 0x9E3779B1;
    if (flat->size) flat->bytes[(hash >> 3) % flat->size] ^= (char)(1 << hash % 8);
}
