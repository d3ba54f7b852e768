#include "renderer/assets/shader/names.h"

#include "renderer/assets/shader/answer.h"
#include "renderer/formats/compile_protocol.h"

bool shader_read_names(const Buffer *heads, Buffer *names, Error *error) {
    if (heads->failed) return error_out_of_memory(error);
    Buffer request = {};
    buffer_put_u32(&request, COMPILE_NAMES);
    File file = {.name = "the list of shaders", .bytes = heads->bytes, .size = heads->size};
    Question question = {.sources = &(Sources){}, .file = &file, .request = &request};
    Helpers helpers = {};
    AnswerPart parts[STAGE_COUNT];
    CacheEntry *answer = answer_get(&question, &helpers, parts, error);
    bool answered = answer;
    if (answered) buffer_append(names, parts[0].bytes, parts[0].size);
    cache_release(answer);
    helpers_destroy(&helpers);
    buffer_destroy(&request);
    return answered && (!names->failed || error_out_of_memory(error));
}
