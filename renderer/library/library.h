// The HLSL and data of this folder, embedded in the programs.
#pragma once

#include "renderer/base/file.h"

// builtin/include. One flat folder. Files named Shadercast*.cginc are the parts that the files with Unity's names are
// made of.
extern const FileList unity_include_files;
// urp/include: "core/Color.hlsl", "universal/Lighting.hlsl" and so on. urp/package.cmake says which of Unity's paths
// leads to which.
extern const FileList urp_include_files;
// urp/materials: "Lit.mat" and the other defaults.
extern const FileList urp_material_files;
// builtin/shaders and urp/shaders. Each is named for its shader: "Unlit/Color.shader". The CMake files list them.
extern const FileList unity_shader_files;
// builtin/materials. Each has the name of the one of Unity's that it stands for.
extern const FileList unity_material_files;

// effects: "water/water.shader", "water/staging.json", "water/pool-tiles.png" and so on.
extern const FileList effect_files;

// compiler: what is put around fixed-function passes, surface shaders and every CGPROGRAM.
extern const FileList compiler_files;

// pipeline: the shaders that the pipelines draw with themselves.
extern const FileList pipeline_shader_files;
