#include "renderer/assets/shader/roles.h"

#include <string.h>

const FoundPass *roles_find(const FoundPassList *passes, PassRole role) {
    for (size_t i = 0; i < passes->count; i++)
        if (passes->items[i].pass->kind == PASS_DRAW && passes->items[i].role == role) return &passes->items[i];
    return NULL;
}

static bool any_is_seen(const FoundPassList *passes) {
    for (size_t i = 0; i < passes->count; i++)
        if (passes->items[i].pass->kind == PASS_DRAW && role_is_seen(passes->items[i].role)) return true;
    return false;
}

static uint32_t line_of_light_mode(const ShaderPass *pass) {
    uint32_t line = shaderlab_find_tag(&pass->tags, "LightMode").line;
    return line ? line : pass->line;
}

static void give_roles(const ShaderDialect *dialect, FoundPassList *passes) {
    EACH_ITEM(found, *passes) {
        LightMode mode = dialect_light_mode(dialect, found->pass);
        found->role = mode.role;
        found->is_feature = dialect->has_features && !mode.tag && !unity_pipeline_of(found->pass->light_mode);
    }
    EACH_ITEM(found, *passes) {
        PassRole better = dialect_light_mode(dialect, found->pass).yields_to;
        if (better != ROLE_NONE && roles_find(passes, better)) found->role = ROLE_NONE;
    }
}

// A SubShader that says it is for this pipeline may carry passes for another too.
static const FoundPass *find_rejected(const ShaderDialect *dialect, const SubShader *subshader,
                                      const FoundPassList *passes) {
    if (roles_find(passes, ROLE_LIT) || unity_pipeline_of(shaderlab_tag(&subshader->tags, "RenderPipeline")))
        return NULL;
    for (size_t i = 0; i < passes->count; i++)
        if (dialect_light_mode(dialect, passes->items[i].pass).rejected) return &passes->items[i];
    return NULL;
}

static Refusal refuse_light_mode(const ShaderDialect *dialect, const ShaderPass *pass, Arena *arena) {
    Refusal refusal = dialect_refuse_mark(dialect, pass->light_mode, line_of_light_mode(pass));
    if (!strcasecmp(pass->light_mode, "Deferred")) refusal.feature = "deferred shading";
    if (!refusal.feature[0]) refusal.feature = arena_format(arena, "LightMode \"%s\"", pass->light_mode);
    if (!refusal.feature) refusal.feature = "its LightMode";
    return refusal;
}

Refusal roles_assign(const ShaderDialect *dialect, const SubShader *subshader, FoundPassList *passes, Arena *arena,
                     const FoundPass **blamed) {
    give_roles(dialect, passes);
    if ((*blamed = find_rejected(dialect, subshader, passes)))
        return (Refusal){.feature = dialect->rejection,
                         .line = line_of_light_mode((*blamed)->pass),
                         .foreign = true,
                         .is_final = true};
    FoundPass *end = passes->items + passes->count;
    for (FoundPass *found = passes->items; found < end && !any_is_seen(passes); found++)
        if (found->is_feature) found->role = ROLE_LIT;
    if (any_is_seen(passes)) return (Refusal){.feature = ""};
    for (*blamed = passes->items; *blamed < end; ++*blamed)
        if ((*blamed)->role == ROLE_NONE) return refuse_light_mode(dialect, (*blamed)->pass, arena);
    *blamed = NULL;
    return (Refusal){.feature = passes->count ? "" : "a SubShader with no Pass", .line = subshader->line};
}
