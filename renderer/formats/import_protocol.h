// The flat data that renderer/assets exchanges with the programs in renderer/import. Each call carries the file.
// A list of names is a u32 count and that many texts. No record has padding, or a member that could be invalid to read.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/document.h"
#include "renderer/formats/image.h"

// ---- shadercast-image is described in image.h.

// ---- shadercast-model takes a ModelOptions, and replies with the flat form of model.h.

// ---- shadercast-unity takes a FlatUnityFile as a u32.
// For a document it replies with the flat form in document.h.
// For import settings it replies with a FlatSettings, and then to the end, names each with an i64 fileID and a GUID.

typedef enum FlatUnityFile { FLAT_DOCUMENT, FLAT_META } FlatUnityFile;

typedef struct FlatSettings {
    ImageOptions image;
    FlatSampler sampler;
    uint32_t unused;
} FlatSettings;

// ---- shadercast-bundle replies with a u32 count of entries, each a u64 size, the bytes and a NUL; and then a name for
// each, which is empty for an entry to leave out.

// ---- shadercast-sound replies with a u32 rate and then the samples.

enum { FLAT_MAX_RATE = 768000 };
