// Unity's built-in pipeline, on its forward path.
#pragma once

#include "renderer/pipeline/shared/descriptor.h"

extern const PipelineDescriptor BUILTIN_PIPELINE;
