// The HLSL and data of this folder, embedded in the programs.
#pragma once

#include "renderer/base/file.h"

// builtin/include. One flat folder. Files named Shadercast*.cginc are the parts that the files with Unity's names are
// made of.
extern const FileList unity_include_files;
// builtin/shaders. Each is named for its shader: "Unlit/Color.shader". shaders.cmake lists them.
extern const FileList unity_shader_files;

// effects: "water/water.shader", "water/staging.json", "water/pool-tiles.png" and so on.
extern const FileList effect_files;

// compiler: what is put around fixed-function passes, surface shaders and every CGPROGRAM.
extern const FileList compiler_files;

// pipeline: the shaders that the pipelines draw with themselves.
extern const FileList pipeline_shader_files;
