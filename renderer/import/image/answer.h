// Answers one call to an image helper, as renderer/formats/image.h describes.
#pragma once

#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/image/reader.h"

bool image_answer(SandboxRequest *request, PictureReader *read, Buffer *reply, Error *error);
