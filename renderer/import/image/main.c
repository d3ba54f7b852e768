// shadercast-image: an image file to the texels of a texture. See renderer/formats/image.h.
#include "renderer/import/image/answer.h"

static bool answer(SandboxRequest *request, Buffer *reply, Error *error) {
    return image_answer(request, read_picture, reply, error);
}

int main(void) { return sandbox_serve(answer); }
