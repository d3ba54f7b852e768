// Autodesk FBX 6 and 7, in text or binary.
#pragma once

#include "renderer/import/model/assemble/importer.h"

bool fbx_recognise(const File *file);
void fbx_import(Importer *importer);
