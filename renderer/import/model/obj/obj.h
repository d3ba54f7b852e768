// Wavefront OBJ, with its MTL files. Each group becomes a node below the root.
#pragma once

#include "renderer/import/model/assemble/importer.h"

bool obj_recognise(const File *file);
void obj_import(Importer *importer);
