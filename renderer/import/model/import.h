// Reads a model file of any format into the flat form of renderer/formats/model.h.
#pragma once

#include "renderer/base/sandbox/sandbox.h"
#include "renderer/import/model/gltf/gltf.h"

// The request is a ModelOptions. `draco` may be NULL.
bool model_import(SandboxRequest *request, DracoDecoder *draco, Buffer *reply, Error *error);
