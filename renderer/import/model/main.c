// shadercast-model: an OBJ, glTF or FBX file to one mesh and its materials.
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/model/model.h"

#include <stdlib.h>
#include <string.h>

static void read_options(Model *model, Reader *request) {
    reader_copy(request, &model->options, sizeof model->options);
    for (uint32_t left = reader_u32(request); left--;) *LIST_PUSH(&model->arena, model->hidden) = reader_text(request);
    for (uint32_t left = reader_u32(request); left--;) {
        BlendShapeWeight *shape = LIST_PUSH(&model->arena, model->weights);
        shape->name = reader_text(request);
        reader_copy(request, &shape->weight, sizeof shape->weight);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Sorted, and each once.
static void write_names(Names names, Buffer *reply) {
    if (names.count) qsort(names.items, names.count, sizeof *names.items, compare_names);
    uint32_t count = 0;
    for (size_t i = 0; i < names.count; i++)
        if (!count || strcmp(names.items[i], names.items[count - 1]) != 0) names.items[count++] = names.items[i];
    buffer_put_u32(reply, count);
    for (size_t i = 0; i < count; i++) buffer_put_text(reply, names.items[i]);
}

static bool decode_model(SandboxRequest *request, Buffer *reply, Error *error) {
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) return error_out_of_memory(error);
    Model model = {
        .file = request->file, .files = request->files, .arena = {limits.child_memory, &out_of_memory}, .error = error};
    read_options(&model, &request->bytes);
    if (!model_import(&model) || !model_find_parts(&model) || !model_write_geometry(&model, reply)) return false;
    model_write_slots(&model, reply);
    write_names(model.nodes, reply);
    write_names(model.blend_shapes, reply);
    write_names(model.missing_files, reply);
    return true;
}

int main(void) { return sandbox_serve(decode_model); }
