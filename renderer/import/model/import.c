#include "renderer/import/model/import.h"

#include "renderer/base/limits.h"
#include "renderer/import/input.h"
#include "renderer/import/model/fbx/fbx.h"
#include "renderer/import/model/obj/obj.h"
#include "renderer/import/model/unity/meshes.h"

typedef struct ImportRun {
    Importer importer;
    cJSON *json;
    jmp_buf escape;
} ImportRun;

// Unity's importers for glTF have none of its model settings.
static void read_gltf(ImportRun *run, DracoDecoder *draco) {
    ModelOptions *options = &run->importer.options;
    options->flags = (options->flags & (MODEL_IDLE_SHAPES | MODEL_NO_MESHES)) | MODEL_FILE_NORMALS;
    gltf_import(&run->importer, draco, &run->json);
}

static bool read_model(ImportRun *run, DracoDecoder *draco) {
    Importer *importer = &run->importer;
    if (setjmp(run->escape)) return error_out_of_memory(importer->error);
    if (gltf_recognise(&importer->file))
        read_gltf(run, draco);
    else if (fbx_recognise(&importer->file))
        fbx_import(importer);
    else if (unity_meshes_recognise(&importer->file))
        unity_meshes_read(importer);
    else if (obj_recognise(&importer->file))
        obj_import(importer);
    else
        return input_refuse_kind(&importer->file, "an OBJ, glTF, GLB, VRM or FBX model", importer->error);
    importer_check_triangles(importer, 0);
    return true;
}

bool model_import(SandboxRequest *request, DracoDecoder *draco, Buffer *reply, Error *error) {
    ImportRun run = {.importer = {.file = input_without_mark(request->file), .files = request->files, .error = error}};
    Importer *importer = &run.importer;
    importer->arena = importer->scratch = importer->passing =
        (Arena){.limit = limits.child_memory, .escape = &run.escape};
    reader_copy(&request->bytes, &importer->options, sizeof importer->options);
    bool read = read_model(&run, draco);
    if (read) model_write(&importer->model, reply);
    cJSON_Delete(run.json);
    arena_destroy(&importer->arena);
    arena_destroy(&importer->scratch);
    arena_destroy(&importer->passing);
    return read;
}
