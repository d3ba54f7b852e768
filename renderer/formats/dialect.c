#include "renderer/formats/dialect.h"

#include <string.h>

const char *unity_pipeline_of(const char *text) {
    static const char FOLDER[] = "Packages/";
    static const struct {
        const char *start, *pipeline;
    } MARKS[] = {
        {"com.unity.render-pipelines.high-definition", "HDRP"},
        {"com.unity.render-pipelines.", "URP"},
        {"com.unity.shadergraph", "URP"},
        {"Universal", "URP"},
        {"Lightweight", "URP"},
        {"HDRenderPipeline", "HDRP"},
        {"HighDefinition", "HDRP"},
    };
    bool path = !strncmp(text, FOLDER, strlen(FOLDER));
    if (!path && strchr(text, '/')) return NULL;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (!strncasecmp(text + (path ? strlen(FOLDER) : 0), MARKS[i].start, strlen(MARKS[i].start)))
            return MARKS[i].pipeline;
    return NULL;
}

LightMode dialect_light_mode(const ShaderDialect *dialect, const ShaderPass *pass) {
    LightMode mode = {.tag = pass->light_mode};
    for (size_t i = 0; i < dialect->light_mode_count; i++)
        if (!strcasecmp(pass->light_mode, dialect->light_modes[i].tag)) mode = dialect->light_modes[i];
    if (mode.role == ROLE_UNLIT && pass->fixed_lighting) mode.role = ROLE_VERTEX_LIT;
    return mode;
}

const char *dialect_role_name(const ShaderDialect *dialect, PassRole role) {
    for (size_t i = 0; i < dialect->light_mode_count; i++)
        if (dialect->light_modes[i].role == role) return dialect->light_modes[i].tag;
    return "Unused";
}

static Refusal refuse_foreign(const ShaderDialect *dialect, const char *mark, uint32_t line) {
    const char *pipeline = unity_pipeline_of(mark);
    return (Refusal){.feature = pipeline && strcmp(pipeline, dialect->title) != 0 ? pipeline : "", .line = line};
}

static Refusal refuse_packages(const ShaderDialect *dialect, const PackageList *packages) {
    Refusal refusal = {.feature = ""};
    for (size_t i = 0; i < packages->count && !refusal.feature[0]; i++)
        refusal = refuse_foreign(dialect, packages->items[i].name, packages->items[i].line);
    return refusal;
}

bool dialect_omits(const ShaderDialect *dialect, const ShaderPass *pass) {
    return refuse_packages(dialect, &pass->required_packages).feature[0];
}

Refusal dialect_pass_refusal(const ShaderDialect *dialect, const ShaderPass *pass) {
    Refusal refusal = refuse_packages(dialect, &pass->included_packages);
    return refusal.feature[0] ? refusal : pass->refusal;
}

static Refusal refuse_light_mode(const ShaderDialect *dialect, const ShaderPass *pass, Arena *arena) {
    uint32_t line = shaderlab_find_tag(&pass->tags, "LightMode").line;
    Refusal refusal = refuse_foreign(dialect, pass->light_mode, line ? line : pass->line);
    if (!strcasecmp(pass->light_mode, "Deferred")) refusal.feature = "deferred shading";
    if (!refusal.feature[0]) refusal.feature = arena_format(arena, "LightMode \"%s\"", pass->light_mode);
    if (!refusal.feature) refusal.feature = "its LightMode";
    return refusal;
}

// A SubShader whose passes would all be passed over is refused, since it would draw nothing.
static Refusal refuse_passes(const ShaderDialect *dialect, const SubShader *subshader, Arena *arena) {
    const ShaderPass *unused = NULL;
    bool any = false;
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const ShaderPass *pass = &subshader->passes.items[i];
        if (dialect_omits(dialect, pass)) continue;
        any = true;
        PassRole role = dialect_light_mode(dialect, pass).role;
        if (pass->kind == PASS_USE || (pass->kind == PASS_DRAW && role_is_seen(role))) return (Refusal){.feature = ""};
        if (!unused && role == ROLE_NONE) unused = pass;
    }
    if (unused) return refuse_light_mode(dialect, unused, arena);
    return (Refusal){.feature = any ? "" : "a SubShader with no Pass", .line = subshader->line};
}

Refusal dialect_subshader_refusal(const ShaderDialect *dialect, const SubShader *subshader, Arena *arena) {
    ShaderTag tag = shaderlab_find_tag(&subshader->tags, "RenderPipeline");
    Refusal refusal = refuse_foreign(dialect, tag.value, tag.line);
    if (!refusal.feature[0]) refusal = refuse_packages(dialect, &subshader->required_packages);
    return refusal.feature[0] ? refusal : refuse_passes(dialect, subshader, arena);
}
