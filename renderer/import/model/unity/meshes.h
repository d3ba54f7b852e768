// The Mesh objects in one of Unity's own files: a mesh asset, or a prefab or scene that embeds some.
#pragma once

#include "renderer/import/model/assemble/importer.h"

bool unity_meshes_recognise(const File *file);
// Each becomes a child of the root, whose `saved_name` is its fileID. They are in Unity's axes already.
void unity_meshes_read(Importer *importer);
