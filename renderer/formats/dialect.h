// What a render pipeline asks of shaders: the half of its descriptor that loading and compiling need.
#pragma once

#include "renderer/formats/shaderlab.h"

typedef struct LightMode {
    const char *tag; // In any letter case; "" for a pass that has none.
    PassRole role;
    const char *macro;  // Optional: defined while the pass compiles.
    PassRole yields_to; // The pass is not drawn when its SubShader has one of this role.
    bool rejected;      // Unity draws a shader that has such a pass pink.
} LightMode;

typedef struct ShaderDialect {
    const char *name; // As a request spells it.
    // What unity_pipeline_of calls it. SubShaders and passes whose tags, packages or includes belong to another
    // pipeline are passed over.
    const char *title;
    const LightMode *light_modes; // Those that it knows. The first of a role names that role.
    size_t light_mode_count;
    const char *rejection;     // What to call a shader with a `rejected` pass. Where it is set, a GrabPass is one too.
    bool has_features;         // Projects add passes to it, which draw LightModes of their own.
    const char *const *macros; // Defined for every pass, as "NAME" or "NAME=VALUE".
    size_t macro_count;
    // The keywords that it draws with under a lone sun, and those that the sun's shadows add. A NULL ends each list.
    const char *usual_keywords[4], *shadow_keywords[4];
} ShaderDialect;

// Its role is ROLE_NONE when the dialect does not draw it, and its tag is NULL when it does not know it.
LightMode dialect_light_mode(const ShaderDialect *dialect, const ShaderPass *pass);
// The LightMode that stands for a role, or "Unused".
const char *dialect_role_name(const ShaderDialect *dialect, PassRole role);

// Whether PackageRequirements leave the pass out of its SubShader.
bool dialect_omits(const ShaderDialect *dialect, const ShaderPass *pass);
// Why it cannot be drawn, be that the dialect or something that no pipeline of ours has.
Refusal dialect_pass_refusal(const ShaderDialect *dialect, const ShaderPass *pass);
// The same for a SubShader's own tags and requirements.
Refusal dialect_subshader_refusal(const ShaderDialect *dialect, const SubShader *subshader);
// The same for any text that unity_pipeline_of takes.
Refusal dialect_refuse_mark(const ShaderDialect *dialect, const char *mark, uint32_t line);

// "URP" or "HDRP" when an include path, package name or tag belongs to one of them, else NULL.
const char *unity_pipeline_of(const char *text);
