// The files in a zip or a unitypackage.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

// Once, while files can still be read.
void bundle_prepare(void);
bool bundle_unpack(const File *file, Buffer *reply, Error *error);
