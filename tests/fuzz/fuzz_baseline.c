// Cutting a stored animation into stills comes to an end, whatever format it is taken for.
#include "server/batch/frames.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

bool fuzz_input(const uint8_t *bytes, size_t size) {
    Buffer input = {};
    buffer_append(&input, bytes, size);
    bool has_frame = false;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        Frames frames = {.file = {.name = "fuzz", .bytes = input.bytes, .size = size},
                         .encoding = {.format = format, .width = 2, .height = 2}};
        Buffer still = {};
        for (size_t count = 0; frames_cut(&frames, &still); count++) {
            if (count > size) abort();
            has_frame |= format != FORMAT_RGBA;
        }
        buffer_destroy(&still);
    }
    buffer_destroy(&input);
    return has_frame;
}
