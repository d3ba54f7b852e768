// shadercast-bundle: the files in a zip or a unitypackage.
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/bundle/unpack.h"

static bool unpack(SandboxRequest *request, Buffer *reply, Error *error) {
    return bundle_unpack(request->file, reply, error);
}

int main(void) {
    bundle_prepare();
    return sandbox_serve(unpack);
}
