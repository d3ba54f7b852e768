// shadercast-unity: Unity's serialised files and import settings.
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/document/read.h"
#include "renderer/import/unity/meta.h"

static bool decode(SandboxRequest *request, Buffer *reply, Error *error) {
    if (reader_u32(&request->bytes) == FLAT_DOCUMENT) return document_flatten(request->file, reply, error);
    Arena arena = {.limit = limits.child_memory};
    const Document *document = document_read(request->file, &arena, error);
    if (document) meta_write(document_first(document, 0), reply);
    arena_destroy(&arena);
    return document;
}

int main(void) { return sandbox_serve(decode); }
