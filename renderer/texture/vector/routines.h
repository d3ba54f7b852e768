// The functions behind TextureRoutines.
#pragma once

#include "renderer/simd/lanes.h"
#include "renderer/texture/storage.h"

void sampler_choose_functions(TextureSampler *sampler) PER_LEVEL(sampler_choose_functions);
