// shadercast-model: an OBJ, glTF or FBX file to its nodes, meshes, materials and takes.
#include "renderer/import/model/import.h"

static bool decode(SandboxRequest *request, Buffer *reply, Error *error) {
    return model_import(request, NULL, reply, error);
}

int main(void) { return sandbox_serve(decode); }
