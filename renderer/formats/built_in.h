// Our own versions of the includes and shaders that come with Unity, embedded in the binary.
//
// A CGPROGRAM begins with HLSLSupport.cginc and UnityShaderVariables.cginc; the second lists every value that the
// renderer supplies. The includes expect these macros from the compiler: SHADER_API_D3D11, SHADER_TARGET,
// UNITY_VERSION, SHADER_STAGE_*, UNITY_PASS_*, UNITY_COLORSPACE_GAMMA in a gamma project, and the enabled keywords.
#pragma once

#include "renderer/library/library.h"

#include <stdint.h>

// The GUID that a .mat file gives for every shader that comes with Unity.
#define UNITY_BUILT_IN_GUID "0000000000000000f000000000000000"

// Each lookup gives a file that lives for ever, or NULL.

// By the path in an #include, in any letter case.
const File *unity_include(const char *path);

// By ShaderLab name. As in Unity, "Diffuse" also finds "Legacy Shaders/Diffuse". URP's shaders are here too, also under
// the names that they had in the Lightweight pipeline.
const File *unity_shader_by_name(const char *name);

// By the fileID that stands beside UNITY_BUILT_IN_GUID.
const File *unity_shader_by_id(int64_t file_id);
const File *unity_material_by_id(int64_t file_id);
