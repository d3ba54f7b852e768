// Shader Graph files. A helper turns one into ShaderLab, which is then loaded as any other shader is.
//
// Two attributes of a property carry what ShaderLab cannot say: [DefaultTexture(GUID, fileID)], and [SavedAs(NAME...)]
// for other names that a .mat may have for it.
#pragma once

#include "renderer/assets/shader/shader.h"

typedef struct GeneratedShader {
    File file; // It has the graph's name.
    TextList warnings;
    TextList subgraphs; // The names of the other files that it was made from.
} GeneratedShader;

// NULL unless the shader's file is a graph.
const GeneratedShader *shader_generated(const Shader *shader);
