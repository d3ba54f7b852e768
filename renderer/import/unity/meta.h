// Import settings, written as renderer/formats/import_protocol.h lays down.
#pragma once

#include "renderer/formats/import_protocol.h"

void meta_write(const Datum *root, Buffer *reply);
FlatSettings meta_texture_settings(const Datum *root);
