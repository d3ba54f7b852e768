#include "renderer/assets/shader/loaded.h"

#include "renderer/formats/compile_protocol.h"

const GeneratedShader *shader_generated(const Shader *shader) { return ((const LoadedShader *)shader)->generated; }

static bool read_texts(AnswerPart part, Arena *arena, TextList *texts) {
    for (Reader reader = {.at = part.bytes, .end = part.bytes + part.size}; reader.at < reader.end && !reader.failed;) {
        const char **text = LIST_PUSH(arena, *texts);
        if (!text) return false;
        *text = reader_text(&reader);
    }
    return true;
}

const File *shader_generate(LoadedShader *loaded, const File *graph, Helpers *helpers, Error *error) {
    Buffer request = {};
    buffer_put_u32(&request, COMPILE_GRAPH);
    AnswerPart parts[STAGE_COUNT];
    Question question = {.sources = &loaded->sources, .file = graph, .request = &request};
    CacheEntry *answer = answer_get(&question, helpers, parts, error);
    buffer_destroy(&request);
    if (!answer || !shader_hold(loaded, answer, error)) return NULL;

    Arena *arena = &loaded->arena;
    GeneratedShader *generated = ARENA_NEW(arena, GeneratedShader, 1);
    const char *source = parts[0].size ? arena_copy(arena, parts[0].bytes, parts[0].size) : "";
    if (!generated || !source || !read_texts(parts[1], arena, &generated->warnings) ||
        !read_texts(parts[2], arena, &generated->subgraphs)) {
        error_out_of_memory(error);
        return NULL;
    }
    generated->file = (File){.name = graph->name, .bytes = source, .size = parts[0].size};
    loaded->generated = generated;
    return &generated->file;
}
