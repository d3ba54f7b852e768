// Reads one of Unity's serialised files, text or binary, as renderer/formats/document.h describes.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/document.h"

// Whether it begins as Unity's binary form does.
bool document_is_binary(const File *file);
// Fills an empty buffer with the flat form.
bool document_flatten(const File *file, Buffer *flat, Error *error);
// The same, opened. The result lives in the arena.
const Document *document_read(const File *file, Arena *arena, Error *error);
