// What a pipeline makes of a SubShader's passes, taken together.
#pragma once

#include "renderer/assets/shader/loaded.h"

typedef struct FoundPass {
    const ShaderPass *pass;
    const ShaderFile *from;
    PassRole role;
    bool is_feature; // Only a renderer feature would draw it, by its own LightMode.
} FoundPass;

typedef LIST(FoundPass) FoundPassList;

// Gives each pass its role. It refuses a SubShader that would draw nothing, or that Unity would draw pink; `blamed` is
// then the pass that shows why, if there is one. The text may be in the arena.
Refusal roles_assign(const ShaderDialect *dialect, const SubShader *subshader, FoundPassList *passes, Arena *arena,
                     const FoundPass **blamed);
// The first that draws in this role, or NULL.
const FoundPass *roles_find(const FoundPassList *passes, PassRole role);
