// `all_keywords`: compiles the branches of a shader that this request's picture does not need.
#include "api/load/loader.h"

#include <string.h>

// Keywords that Unity sets for devices and modes that we never draw for, so our includes lack what their branches use.
static bool is_for_other_engines(const char *keyword) {
    static const char *const PREFIXES[] = {"UNITY_",        "STEREO_",        "DOTS_",       "PROCEDURAL_INSTANCING",
                                           "DEBUG_DISPLAY", "EDITOR_",        "SHADER_API_", "USE_UNITY_",
                                           "_GBUFFER_",     "PROBE_VOLUMES_", "_DBUFFER_",   "_FOVEATED_",
                                           "_RENDER_PASS_"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (!strncmp(keyword, PREFIXES[i], strlen(PREFIXES[i]))) return true;
    return false;
}

// The others come from Unity's shortcuts, such as multi_compile_fwdbase, and change only our includes.
static bool is_its_own(const Shader *shader, const char *keyword) {
    EACH_ITEM(property, shader->properties) {
        EACH_ITEM(set_by_it, property->keywords)
            if (!strcmp(*set_by_it, keyword)) return true;
    }
    return shader_spells(shader, keyword);
}

typedef LIST(ShaderVariant) VariantList;

// The first of a set is what a variant has when none is on, so the plain variant covers all of those.
static void add_variants(Loader *loader, Shader *shader, size_t pass, VariantList *variants) {
    *LIST_PUSH(&loader->arena, *variants) = (ShaderVariant){.shader = shader, .pass = pass};
    EACH_ITEM(set, shader->passes.items[pass].keyword_sets) {
        for (size_t i = 1; i < set->count; i++) {
            if (!*set->items[i] || is_for_other_engines(set->items[i]) || !is_its_own(shader, set->items[i])) continue;
            *LIST_PUSH(&loader->arena, *variants) =
                (ShaderVariant){.shader = shader, .pass = pass, .keywords = &set->items[i], .keyword_count = 1};
        }
    }
}

// A fault is the shader's own unless it lies in a feature or an include of ours.
static bool judge(Loader *loader, const ShaderVariant *variant, const Error *fault) {
    if (fault->kind != ERROR_CONTENT) {
        *loader->error = *fault;
        return false;
    }
    const char *keyword = variant->keyword_count ? *variant->keywords : "no keywords";
    if (strstr(fault->message, "not supported")) {
        loader_warn(loader, "%s:%d: the variant with %s cannot be checked: %s", fault->place.file, fault->place.line,
                    keyword, fault->message);
        return true;
    }
    error_set(loader->error, ERROR_CONTENT, "%.600s (with %.100s)", fault->message, keyword);
    loader->error->place = fault->place;
    return false;
}

static bool compile_keywords(Loader *loader, Shader *shader) {
    VariantList variants = {};
    for (size_t i = 0; i < shader->passes.count; i++)
        if (shader->passes.items[i].kind == PASS_DRAW && shader->passes.items[i].role != ROLE_NONE &&
            !shader_pass_is_built_in(shader, i))
            add_variants(loader, shader, i, &variants);
    // Side by side first. Only a failure makes it worth asking whose it was.
    if (shader_survey(variants.items, variants.count, &(Error){})) return true;
    EACH_ITEM(variant, variants) {
        Error fault = {};
        if (!loader_is_wanted(loader) || (!shader_survey(variant, 1, &fault) && !judge(loader, variant, &fault)))
            return false;
    }
    return true;
}

bool compile_all_keywords(Loader *loader) {
    EACH_ITEM(use, loader->shaders)
        if (use->shader && !compile_keywords(loader, use->shader)) return false;
    return true;
}
