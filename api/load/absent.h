// Names a material's shader when the project does not hold it.
#pragma once

#include "api/load/loader.h"

// Whether its shader is one of Unity's that we cannot draw, even from a copy in the project.
bool is_refused_by_guid(const MaterialAsset *asset);
// Fails, naming the shader if it is well known. `identity` is whatever else is known of it.
void refuse_absent_shader(Loader *loader, const MaterialAsset *asset, const File *mat, const char *identity);
