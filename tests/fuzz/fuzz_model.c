// Any bytes are either refused, or a model whose flat form is accepted and can be bent and played.
// The flat form is then damaged, and read again.
#include "renderer/base/limits.h"
#include "renderer/import/model/import.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

// Every side file is the file itself.
static const File *find_self(void *file, FileReference, const char *, const char *, Error *) { return file; }

static void use_mesh(const Mesh *mesh, Arena *arena) {
    float *weights = ARENA_NEW(arena, float, mesh->shape_count);
    for (uint32_t i = 0; i < mesh->shape_count; i++) weights[i] = 70;
    mesh_deform(mesh, weights, mesh->bind_poses, arena);
}

static bool use_model(const Buffer *flat) {
    jmp_buf escape;
    Arena *arena = malloc(sizeof *arena);
    if (!arena) return true;
    *arena = (Arena){.limit = limits.child_memory, .escape = &escape};
    volatile bool sound = true;
    Model model;
    if (!setjmp(escape) && (sound = model_read(&(Reader){flat->bytes, flat->bytes + flat->size}, arena, &model))) {
        for (size_t i = 0; i < model.meshes.count; i++) use_mesh(model.meshes.items[i], arena);
        for (size_t i = 0; i < model.tracks.count; i++) curve_rotation(&model.tracks.items[i].curve, 0.4);
    }
    arena_destroy(arena);
    free(arena);
    return sound;
}

static bool import(const File *file, ModelOptions options) {
    SandboxRequest request = {.bytes = {(const char *)&options, (const char *)(&options + 1)},
                              .file = file,
                              .files = {find_self, (void *)file}};
    Buffer flat = {};
    Error error = {};
    bool imported = model_import(&request, NULL, &flat, &error);
    if (imported ? !use_model(&flat) : !error.kind) abort();
    fuzz_damage(&flat);
    if (imported) use_model(&flat);
    buffer_destroy(&flat);
    return imported;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    limits.child_memory = 64 * MEBI;
    char *copy = calloc(size + 1, 1); // On the heap, so that a read past its NUL is seen.
    if (!copy) return false;
    File file = {.name = "fuzz.fbx", .bytes = memcpy(copy, bytes, size), .size = size};
    ModelOptions options = MODEL_OPTIONS_DEFAULT;
    options.flags |= MODEL_IDLE_SHAPES | MODEL_FILE_TANGENTS | MODEL_FIRST_FRAME | MODEL_OBJ_OBJECTS;
    bool imported = import(&file, options);
    options.flags ^= MODEL_FILE_NORMALS | MODEL_UNIQUE_NAMES | MODEL_BAKE_AXES | MODEL_SWAP_UVS;
    options.take = 1;
    options.take_end = 1;
    import(&file, options);
    free(copy);
    return imported;
}
