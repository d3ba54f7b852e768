// shadercast-draco: shadercast-model with a Draco decoder, which takes too long to load for models that do not need it.
#include "renderer/import/model/draco/draco.h"
#include "renderer/import/model/import.h"

static bool decode(SandboxRequest *request, Buffer *reply, Error *error) {
    return model_import(request, draco_decode, reply, error);
}

int main(void) { return sandbox_serve(decode); }
