// The two kinds of Unity file, each written as renderer/asset/flat.h lays down.
#pragma once

#include "renderer/decode/unity/document.h"

bool material_decode(const File *file, Buffer *reply, Error *error);
bool meta_decode(const File *file, Buffer *reply, Error *error);
