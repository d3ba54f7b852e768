// What a render pipeline asks of shaders: the half of its descriptor that loading and compiling need.
#pragma once

#include "renderer/formats/shaderlab.h"

typedef struct LightMode {
    const char *tag; // In any letter case; "" for a pass that has none.
    PassRole role;
    const char *macro;  // Optional: defined while the pass compiles.
    PassRole yields_to; // The pass is not drawn when its SubShader has one of this role.
} LightMode;

typedef struct ShaderDialect {
    const char *name; // As a request spells it.
    // What unity_pipeline_of calls it. SubShaders and passes whose tags, packages or includes belong to another
    // pipeline are passed over.
    const char *title;
    const LightMode *light_modes; // Those that it draws. The first of a role names that role.
    size_t light_mode_count;
    const char *const *macros; // Defined for every pass, as "NAME" or "NAME=VALUE".
    size_t macro_count;
    // The keywords that it draws with under a lone sun, and those that the sun's shadows add. A NULL ends each list.
    const char *usual_keywords[4], *shadow_keywords[4];
} ShaderDialect;

// Its role is ROLE_NONE when the dialect does not draw it.
LightMode dialect_light_mode(const ShaderDialect *dialect, const ShaderPass *pass);
// The LightMode that stands for a role, or "Unused".
const char *dialect_role_name(const ShaderDialect *dialect, PassRole role);

// Whether PackageRequirements leave the pass out of its SubShader.
bool dialect_omits(const ShaderDialect *dialect, const ShaderPass *pass);
// Why it cannot be drawn, be that the dialect or something that no pipeline of ours has.
Refusal dialect_pass_refusal(const ShaderDialect *dialect, const ShaderPass *pass);
// The same for a SubShader as a whole. The text may be in the arena.
Refusal dialect_subshader_refusal(const ShaderDialect *dialect, const SubShader *subshader, Arena *arena);

// "URP" or "HDRP" when an include path, package name or tag belongs to one of them, else NULL.
const char *unity_pipeline_of(const char *text);
