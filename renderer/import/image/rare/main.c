// shadercast-rare-image: shadercast-image for the formats whose libraries are slow to load.
#include "renderer/import/image/answer.h"
#include "renderer/import/image/rare/rare.h"

static bool answer(SandboxRequest *request, Buffer *reply, Error *error) {
    static PictureReader *const READERS[] = {
        [NOT_RARE] = read_picture, [RARE_TIFF] = read_tiff, [RARE_EXR] = read_exr, [RARE_WEBP] = read_webp};
    return image_answer(request, READERS[image_rare_format(request->file)], reply, error);
}

int main(void) { return sandbox_serve(answer); }
