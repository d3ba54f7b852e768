// Draco's library has only a C++ interface, so it is reached through Assimp's C one.
#pragma once

#include "renderer/import/model/gltf/gltf.h"

DracoDecoder draco_decode;
