#include "api/staging/inputs.h"

#include <string.h>

bool pass_is_always_drawn(const ShaderPass *pass) { return pass->kind == PASS_DRAW && role_draws_surface(pass->role); }

static void note_name(Inputs *inputs, const char *name) {
    inputs->main_texture |= !strcmp(name, "_MainTex");
    inputs->main_texel_size |= !strcmp(name, "_MainTex_TexelSize");
    inputs->depth |= !strcmp(name, "_CameraDepthTexture") || !strcmp(name, "_CameraDepthNormalsTexture");
}

static void note_stage(Inputs *inputs, const StageInterface *stage) {
    inputs->primitives |= stage->stage == STAGE_GEOMETRY;
    for (size_t i = 0; i < stage->uniforms.count; i++) note_name(inputs, stage->uniforms.items[i].name);
    for (size_t i = 0; i < stage->textures.count; i++) note_name(inputs, stage->textures.items[i].name);
    for (size_t i = 0; stage->stage == STAGE_VERTEX && i < stage->inputs.count; i++)
        inputs->normals |= !strcmp(stage->inputs.items[i].semantic, "NORMAL0");
}

static bool survey(const Subject *subject, Arena *arena, Inputs *inputs, Error *error) {
    const Material *material = subject->material;
    Shader *shader = material->shader;
    ShaderVariant *variants = ARENA_NEW(arena, ShaderVariant, shader->passes.count + 1);
    if (!variants) return error_out_of_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (!pass_is_always_drawn(pass) || material_disables(material, pass)) continue;
        variants[count++] = (ShaderVariant){
            .shader = shader, .pass = i, .keywords = subject->keywords.items, .keyword_count = subject->keywords.count};
    }
    bool surveyed = shader_survey(variants, count, error);
    for (size_t i = 0; i < count; i++)
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (variants[i].interfaces[stage]) note_stage(inputs, variants[i].interfaces[stage]);
    return surveyed;
}

bool inputs_find(const Subject *subject, Inputs *inputs, Error *error) {
    *inputs = (Inputs){};
    Arena arena = {.limit = SIZE_MAX / 2};
    Error fault = {};
    bool found = survey(subject, &arena, inputs, &fault) || (fault.kind == ERROR_CONTENT && fault.place.line);
    arena_destroy(&arena);
    if (!found) *error = fault;
    return found;
}
