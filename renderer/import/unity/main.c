// shadercast-unity: Unity's materials and import settings.
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/input.h"
#include "renderer/import/unity/files.h"

static bool decode(SandboxRequest *request, Buffer *reply, Error *error) {
    File file = input_without_mark(request->file);
    return (reader_u32(&request->bytes) == FLAT_MATERIAL ? material_decode : meta_decode)(&file, reply, error);
}

int main(void) { return sandbox_serve(decode); }
