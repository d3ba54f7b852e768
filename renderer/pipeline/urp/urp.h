// The Universal Render Pipeline, on its forward path, as version 14 has it.
#pragma once

#include "renderer/pipeline/shared/descriptor.h"

extern const PipelineDescriptor URP_PIPELINE;
