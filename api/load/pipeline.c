// Chooses the render pipeline: the request's, else what the materials need, else the project's, else the built-in one.
// Each shader is loaded for the likeliest that suits it, and those that suit several are settled at the end.
#include "api/load/loader.h"

#include "renderer/pipeline/pipeline.h"

static const ShaderDialect *usual_dialect(const Loader *loader) {
    const char *given = loader->request->fields->pipeline;
    return pipeline_dialect(given ? given : loader->project_pipeline);
}

// The first that does not suit the usual pipeline, or NULL.
static const Shader *unusual_shader(const Loader *loader) {
    const ShaderDialect *usual = usual_dialect(loader);
    EACH_ITEM(use, loader->shaders)
        if (use->shader && use->shader->dialect != usual) return use->shader;
    return NULL;
}

const ShaderDialect *loader_pipeline(const Loader *loader) {
    const Shader *unusual = unusual_shader(loader);
    return unusual ? unusual->dialect : usual_dialect(loader);
}

Shader *load_for_pipeline(Loader *loader, const File *file, FileFinder finder) {
    LIST(const ShaderDialect *) dialects = {};
    *LIST_PUSH(&loader->arena, dialects) = usual_dialect(loader);
    for (size_t i = 0; !loader->request->fields->pipeline && pipeline_dialect_at(i); i++)
        if (pipeline_dialect_at(i) != dialects.items[0]) *LIST_PUSH(&loader->arena, dialects) = pipeline_dialect_at(i);
    return shader_load_for_any(file, dialects.items, dialects.count, finder, loader->cancel, loader->error);
}

// The first shader that cannot follow, or NULL. Only a failure that is not the shader's own leaves an error.
static const Shader *move_all(Loader *loader, const ShaderDialect *dialect, bool may_fall_back) {
    EACH_ITEM(use, loader->shaders) {
        Error failure = {};
        if (!use->shader || use->shader->dialect == dialect) continue;
        bool moved = shader_change_dialect(use->shader, dialect, may_fall_back, &failure);
        if (!moved && failure.kind != ERROR_CONTENT) *loader->error = failure;
        if (!moved) return use->shader;
    }
    return NULL;
}

static const char *name_material(Loader *loader, const Shader *shader) {
    EACH_ITEM(loaded, loader->materials)
        if ((*loaded)->material.shader == shader && (*loaded)->mat)
            return arena_format(&loader->arena, "the material %s (\"%s\")", (*loaded)->mat->name, shader->name);
    return arena_format(&loader->arena, "the material with the shader \"%s\"", shader->name);
}

static bool refuse_mix(Loader *loader, const Shader *first, const Shader *second) {
    return error_set(loader->error, ERROR_CONTENT, "%s needs %s, but %s needs %s; Unity would draw one of them pink",
                     name_material(loader, first), first->dialect->title, name_material(loader, second),
                     second->dialect->title);
}

// A prefab or a scene may hold leftovers from another pipeline. Where no project says, URP's are not the leftovers.
static void replace_leftovers(Loader *loader) {
    const Shader *stays = move_all(loader, loader_pipeline(loader), false);
    if (!stays || loader->error->kind) return;
    bool is_told = loader->request->fields->pipeline || loader->unity.project.graphics;
    const ShaderDialect *dialect = is_told ? usual_dialect(loader) : loader_pipeline(loader);
    while ((stays = move_all(loader, dialect, false)) && can_stand_in_for(loader, stays)) {
        error_set(loader->error, ERROR_CONTENT, "%s needs %s, and the rest need %s", name_material(loader, stays),
                  stays->dialect->title, dialect->title);
        if (!stand_in_for(loader, stays)) return;
    }
}

bool settle_pipeline(Loader *loader) {
    if (loader->unity.entity_count) replace_leftovers(loader);
    if (loader->error->kind) return false;
    const ShaderDialect *dialect = loader_pipeline(loader);
    const Shader *stays = move_all(loader, dialect, false);
    if (stays && !loader->error->kind) {
        const Shader *other = move_all(loader, dialect = usual_dialect(loader), true);
        if (other && !loader->error->kind) return refuse_mix(loader, stays, other);
    }
    if (loader->error->kind) return false;
    loader->scene.pipeline = dialect->name;
    EACH_ITEM(use, loader->shaders)
        for (size_t i = 0; use->shader && i < use->shader->warnings.count; i++)
            loader_warn(loader, "%s", use->shader->warnings.items[i]);
    return true;
}
