// What Unity's editor does to a material of one of URP's own shaders when it loads it. Others stay as they are.
#pragma once

#include "api/load/loader.h"

// The first of that name, or NULL.
const SavedProperty *saved_property(const MaterialAsset *asset, const char *name);
// The saved values as today's URP would have them, or NULL with an error.
const MaterialAsset *upgrade_urp_material(Loader *loader, const MaterialAsset *asset, const Shader *shader,
                                          const File *mat);
// Once it has all its values: sets the blending, keywords and queue that its surface options stand for.
void settle_urp_material(Loader *loader, LoadedMaterial *loaded);
