#include "renderer/formats/dialect.h"

#include <string.h>

typedef struct UnityPipeline {
    const char *title, *elsewhere; // The latter is what is not supported when another is drawing.
} UnityPipeline;

// The core package and Shader Graph's serve every pipeline.
static const UnityPipeline *find_pipeline(const char *text) {
    static const char FOLDER[] = "Packages/";
    static const UnityPipeline URP = {"URP", "a URP shader outside URP"}, HDRP = {"HDRP", "HDRP"};
    static const struct {
        const char *start;
        const UnityPipeline *pipeline;
    } MARKS[] = {
        {"com.unity.render-pipelines.high-definition", &HDRP},
        {"com.unity.render-pipelines.universal", &URP},
        {"com.unity.render-pipelines.lightweight", &URP},
        {"Universal", &URP},
        {"Lightweight", &URP},
        {"HDRenderPipeline", &HDRP},
        {"HighDefinition", &HDRP},
    };
    bool path = !strncasecmp(text, FOLDER, strlen(FOLDER));
    if (!path && strchr(text, '/')) return NULL;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (!strncasecmp(text + (path ? strlen(FOLDER) : 0), MARKS[i].start, strlen(MARKS[i].start)))
            return MARKS[i].pipeline;
    return NULL;
}

const char *unity_pipeline_of(const char *text) {
    const UnityPipeline *pipeline = find_pipeline(text);
    return pipeline ? pipeline->title : NULL;
}

LightMode dialect_light_mode(const ShaderDialect *dialect, const ShaderPass *pass) {
    if (pass->kind == PASS_GRAB && dialect->rejection) return (LightMode){.tag = "", .rejected = true};
    LightMode mode = {};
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

Refusal dialect_refuse_mark(const ShaderDialect *dialect, const char *mark, uint32_t line) {
    const UnityPipeline *pipeline = find_pipeline(mark);
    bool foreign = pipeline && strcmp(pipeline->title, dialect->title) != 0;
    return (Refusal){.feature = foreign ? pipeline->elsewhere : "", .line = line, .foreign = foreign};
}

static Refusal refuse_packages(const ShaderDialect *dialect, const PackageList *packages) {
    Refusal refusal = {.feature = ""};
    for (size_t i = 0; i < packages->count && !refusal.feature[0]; i++)
        refusal = dialect_refuse_mark(dialect, packages->items[i].name, packages->items[i].line);
    return refusal;
}

bool dialect_omits(const ShaderDialect *dialect, const ShaderPass *pass) {
    return refuse_packages(dialect, &pass->required_packages).feature[0];
}

Refusal dialect_pass_refusal(const ShaderDialect *dialect, const ShaderPass *pass) {
    Refusal refusal = refuse_packages(dialect, &pass->included_packages);
    return refusal.feature[0] ? refusal : pass->refusal;
}

Refusal dialect_subshader_refusal(const ShaderDialect *dialect, const SubShader *subshader) {
    ShaderTag tag = shaderlab_find_tag(&subshader->tags, "RenderPipeline");
    Refusal refusal = dialect_refuse_mark(dialect, tag.value, tag.line);
    return refusal.feature[0] ? refusal : refuse_packages(dialect, &subshader->required_packages);
}
