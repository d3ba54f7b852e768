// Which materials a prefab, a scene or a model's .meta file may refer to, and which shader a .mat. Nothing is parsed:
// this only finds the files that are worth parsing, by the bytes that a reference leaves, and so it may name too many.
#pragma once

#include "api/files/catalogue.h"
#include "renderer/base/buffer.h"

enum { GUID_LENGTH = 32 };

// Appends each GUID once, as a text. It appends none for any other kind of file.
void uses_list(const CatalogueItem *item, Buffer *guids);
// Orders the users of `from`, the likeliest to show it well first: a namesake, prefabs, scenes, models.
int uses_compare(const CatalogueItem *a, const CatalogueItem *b, const char *from);
