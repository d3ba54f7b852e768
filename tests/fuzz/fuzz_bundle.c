// Any bytes are either unpacked or refused with a cause. Seeds include plain tar files, whose only
// checksums, those of the headers, are put right.
#include "renderer/base/limits.h"
#include "renderer/import/bundle/unpack.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TAR_BLOCK = 512, TAR_SUM_AT = 148, TAR_SUM_SIZE = 8, TAR_MAGIC_AT = 257 };

static void mend_tar_header(char *block) {
    if (memcmp(block + TAR_MAGIC_AT, "ustar", 5) != 0) return;
    memset(block + TAR_SUM_AT, ' ', TAR_SUM_SIZE);
    unsigned sum = 0;
    for (size_t i = 0; i < TAR_BLOCK; i++) sum += (uint8_t)block[i];
    snprintf(block + TAR_SUM_AT, TAR_SUM_SIZE, "%06o", sum);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    static bool prepared;
    if (!prepared) bundle_prepare();
    prepared = true;
    limits.bundle = 16 * MEBI;
    Buffer input = {}, reply = {};
    buffer_append(&input, bytes, size);
    for (size_t at = 0; at + TAR_BLOCK <= size; at += TAR_BLOCK) mend_tar_header(input.bytes + at);
    Error error = {};
    File file = {.name = "fuzz.zip", .bytes = input.bytes, .size = size};
    bool unpacked = bundle_unpack(&file, &reply, &error);
    if (!unpacked && !*error.message) abort();
    buffer_destroy(&input);
    buffer_destroy(&reply);
    return unpacked;
}
