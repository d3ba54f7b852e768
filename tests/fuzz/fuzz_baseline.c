// libFuzzer target: cutting a stored animation into stills comes to an end, whatever format it is taken for.
#include "server/batch/frames.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Buffer input = {};
    buffer_append(&input, bytes, size);
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        Frames frames = {.file = {.name = "fuzz", .bytes = input.bytes, .size = size},
                         .encoding = {.format = format, .width = 2, .height = 2}};
        Buffer still = {};
        for (size_t count = 0; frames_cut(&frames, &still); count++)
            if (count > size) abort();
        buffer_destroy(&still);
    }
    buffer_destroy(&input);
    return 0;
}
