// A shader as JSON, with all that is needed to build controls for it.
#pragma once

#include "api/load/loader.h"

// Adds `properties`, `keywords` and `passes`. With a material, each property also has its `value`.
void describe_shader(cJSON *report, const Shader *shader, const LoadedMaterial *material);
