#include "renderer/import/model/fbx/fbx.h"

#include "renderer/import/input.h"
#include "renderer/import/model/fbx/objects.h"

#include <string.h>

// The text form's first record follows any comments.
bool fbx_recognise(const File *file) {
    const char *at = file->bytes;
    while (*(at += strspn(at, " \t\r\n")) == ';') at += strcspn(at, "\r\n");
    return input_begins_with(file, "Kaydara FBX") || !strncmp(at, "FBXHeaderExtension:", strlen("FBXHeaderExtension:"));
}

void fbx_import(Importer *importer) {
    Fbx fbx = {.importer = importer, .root = fbx_read_records(importer)};
    fbx_read_objects(&fbx);
    fbx_add_nodes(&fbx);
    for (size_t i = 0; i < importer->order.count && !importer_has(importer, MODEL_NO_MESHES); i++)
        fbx_add_mesh(&fbx, fbx.models.items[importer->order.items[i]]);
    fbx_add_takes(&fbx);
}
