// shadercast-unity: Unity's materials and import settings.
#include "renderer/decode/input.h"
#include "renderer/decode/unity/files.h"
#include "renderer/sandbox/sandbox.h"

static bool decode(SandboxRequest *request, Buffer *reply, Error *error) {
    File file = input_without_mark(request->file);
    return (reader_u32(&request->bytes) == FLAT_MATERIAL ? material_decode : meta_decode)(&file, reply, error);
}

int main(void) { return sandbox_serve(decode); }
