// A decoded model, whose arrays stay in the helper's reply.
#include "renderer/assets/loader.h"

#include <string.h>

static const void *read_model(Storage *storage, Reader *reply, const void *, Error *) {
    Model *model = ARENA_NEW(&storage->arena, Model, 1);
    return model && model_read(reply, &storage->arena, model) ? model : NULL;
}

const Model *assets_model(Assets *assets, const File *file, ModelOptions options, FileFinder files, Error *error) {
    static const char DRACO[] = "KHR_draco_mesh_compression";
    Load load = {.helper = memmem(file->bytes, file->size, DRACO, strlen(DRACO)) ? "draco" : "model",
                 .read = read_model,
                 .file = file,
                 .request = &options,
                 .request_size = sizeof options,
                 .files = files};
    return assets_load(assets, &load, error);
}
