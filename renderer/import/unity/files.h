// The two kinds of Unity file, each written as renderer/formats/import_protocol.h lays down.
#pragma once

#include "renderer/import/unity/document.h"

bool material_decode(const File *file, Buffer *reply, Error *error);
bool meta_decode(const File *file, Buffer *reply, Error *error);
