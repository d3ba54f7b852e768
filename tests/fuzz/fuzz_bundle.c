// libFuzzer target: any bytes are either unpacked or refused with a cause. Seeds include plain tar files, in which a
// change is not caught by a checksum of the whole.
#include "renderer/base/limits.h"
#include "renderer/import/bundle/unpack.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool prepared;
    if (!prepared) bundle_prepare();
    prepared = true;
    limits.bundle = 16 * MEBI;
    Buffer input = {}, reply = {};
    buffer_append(&input, bytes, size);
    Error error = {};
    File file = {.name = "fuzz.zip", .bytes = input.bytes, .size = size};
    if (!bundle_unpack(&file, &reply, &error) && !*error.message) abort();
    buffer_destroy(&input);
    buffer_destroy(&reply);
    return 0;
}
