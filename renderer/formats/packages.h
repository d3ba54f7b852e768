// Our own versions of what Unity's URP, Core RP and Shader Graph packages hold. They take the place of any copy in a
// user's project, so a picture does not depend on whether Unity has filled Library/PackageCache.
//
// Each lookup gives what lives for ever, or NULL.
#pragma once

#include "renderer/base/file.h"

#define URP_SHADER_PREFIX "Universal Render Pipeline/"

// By the "Packages/..." path in an #include, in any letter case.
const File *package_include(const char *path);
// By the name that the includes have for each other, such as "core/Color.hlsl".
const File *package_include_named(const char *name);
// One of Post Processing's, for a project that lacks the package. It does not take the place of a copy.
const File *package_include_standing_in(const char *path);
// The include that stands for a file in a user's copy of one of the packages, wherever that copy lies.
const File *package_include_replacing(const char *file_name);

// One of URP's shaders or default materials.
const File *package_asset(const char *guid);
// Whether this is our version of one of URP's shaders.
bool package_has_shader(const File *file);

// Whether it is the ShaderLab name of a shader that Unity draws magenta in place of one that failed.
bool is_error_shader_name(const char *name);
