// shadercast-compile: describes a .shader file, compiles one variant of it to IR, or makes one from a graph. See
// compile_protocol.h.
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/compiler/compile.h"
#include "renderer/compiler/graph/graph.h"
#include "renderer/compiler/includes.h"
#include "renderer/compiler/ir/image.h"
#include "renderer/compiler/ir/optimise.h"
#include "renderer/compiler/preprocess/spelling.h"
#include "renderer/compiler/text/text.h"
#include "renderer/formats/compile_protocol.h"

#include <string.h>

static void add_part(Buffer *reply, Buffer *part) {
    buffer_put_u32(reply, (uint32_t)part->size);
    buffer_append(reply, part->bytes, part->size);
    reply->failed |= part->failed;
    buffer_destroy(part);
}

static void add_stages(Buffer *reply, IrProgram *const stages[STAGE_COUNT]) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        Buffer part = {};
        if (stages[stage]) ir_write(stages[stage], &part);
        add_part(reply, &part);
    }
}

static bool reply_with_variant(SandboxRequest *request, const ShaderSource *source, Arena *arena, Buffer *reply,
                               Error *error) {
    Reader *reader = &request->bytes;
    uint32_t program = reader_u32(reader);
    if (program >= source->programs.count) return error_set(error, ERROR_INTERNAL, "there is no such pass");
    CompileInput input = {.file = request->file,
                          .files = request->files,
                          .program = &source->programs.items[program],
                          .passes = reader_u32(reader)};
    while (reader->at < reader->end && !reader->failed) {
        const char **keyword = LIST_PUSH(arena, input.keywords);
        if (!keyword) return error_out_of_memory(error);
        *keyword = reader_text(reader);
    }
    IrProgram *stages[STAGE_COUNT];
    if (!compile_variant(&input, arena, stages, error)) return false;
    add_stages(reply, stages);
    return true;
}

static bool reply_with_specialised(SandboxRequest *request, Arena *arena, Buffer *reply, Error *error) {
    unsigned passes = reader_u32(&request->bytes);
    size_t count = (size_t)(request->bytes.end - request->bytes.at) / sizeof(FixedValue);
    const FixedValue *values = reader_array(&request->bytes, arena, count, sizeof *values);
    Reader parts = {.at = request->file->bytes, .end = request->file->bytes + request->file->size};
    IrProgram *stages[STAGE_COUNT] = {};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        uint32_t size = reader_u32(&parts);
        const char *part = reader_take(&parts, size, 1);
        if (part && size && !(stages[stage] = ir_read(&(Reader){.at = part, .end = part + size}, arena, error)))
            return false;
    }
    jmp_buf escape;
    if (!values || setjmp(*(arena->escape = &escape))) return error_out_of_memory(error);
    const StageInterface *consumer = NULL;
    for (Stage stage = STAGE_COUNT; stage-- > 0;)
        if (stages[stage])
            consumer = ir_interface(stages[stage] = ir_specialise(stages[stage], values, count, consumer, passes));
    arena->escape = NULL;
    add_stages(reply, stages);
    return true;
}

static bool reply_with_row_steps(const File *ir, Arena *arena, Buffer *reply, Error *error) {
    const IrProgram *program = ir_read(&(Reader){.at = ir->bytes, .end = ir->bytes + ir->size}, arena, error);
    jmp_buf escape;
    if (!program) return false;
    if (setjmp(*(arena->escape = &escape))) return error_out_of_memory(error);
    ir_write_row_steps(program, arena, reply);
    arena->escape = NULL;
    return true;
}

static bool reply_with_description(const File *file, const ShaderSource *source, Arena *arena, Buffer *reply,
                                   Error *error) {
    Buffer part = {};
    shaderlab_write(&source->description, &part);
    add_part(reply, &part);
    bool listed = spelling_list_words(file, arena, &part);
    add_part(reply, &part);
    return listed || error_out_of_memory(error);
}

static bool reply_with_names(const File *heads, Buffer *reply) {
    Buffer names = {};
    for (Reader reader = {.at = heads->bytes, .end = heads->bytes + heads->size};
         reader.at < reader.end && !reader.failed;) {
        const char *head = reader_text(&reader);
        spelling_first_string(head, strlen(head), &names);
        buffer_put_text(&names, "");
    }
    add_part(reply, &names);
    return true;
}

static void add_texts(Buffer *reply, GraphTexts texts) {
    Buffer part = {};
    for (size_t i = 0; i < texts.count; i++) buffer_put_text(&part, texts.items[i]);
    add_part(reply, &part);
}

static bool reply_with_graph(SandboxRequest *request, Arena *arena, Buffer *reply, Error *error) {
    GraphShader shader;
    if (!graph_translate(request->file, request->files, arena, &shader, error)) return false;
    Buffer source = {};
    buffer_append(&source, shader.source, strlen(shader.source));
    add_part(reply, &source);
    add_texts(reply, shader.warnings);
    add_texts(reply, shader.subgraphs);
    return true;
}

static bool reply_to(SandboxRequest *request, Arena *arena, Buffer *reply, Error *error) {
    CompileRequest kind = reader_u32(&request->bytes);
    if (kind == COMPILE_NAMES) return reply_with_names(request->file, reply);
    if (kind == COMPILE_GRAPH) return reply_with_graph(request, arena, reply, error);
    if (kind == COMPILE_SPECIALISE) return reply_with_specialised(request, arena, reply, error);
    if (kind == COMPILE_ROW_STEPS) return reply_with_row_steps(request->file, arena, reply, error);
    if (kind == COMPILE_LOCATE) {
        error_set(error, ERROR_CONTENT, "the line that was asked for");
        return text_locate(request->file, reader_u32(&request->bytes), error);
    }
    ShaderSource source;
    Includes includes = {.arena = arena, .user_files = request->files};
    bool replied = shaderlab_parse(request->file, includes_finder(&includes), arena, &source, error) &&
                   (kind == COMPILE_VARIANT ? reply_with_variant(request, &source, arena, reply, error)
                                            : reply_with_description(request->file, &source, arena, reply, error));
    if (!replied && is_graph_file(request->file->name)) graph_blame(request->file, error);
    return replied;
}

static bool answer(SandboxRequest *request, Buffer *reply, Error *error) {
    Arena arena = {.limit = limits.child_memory};
    bool answered = reply_to(request, &arena, reply, error);
    arena_destroy(&arena);
    return answered && (!reply->failed || error_out_of_memory(error));
}

int main(void) { return sandbox_serve(answer); }
