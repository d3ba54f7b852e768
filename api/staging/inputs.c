#include "api/staging/inputs.h"

#include <stdlib.h>
#include <string.h>

bool pass_is_always_drawn(const ShaderPass *pass) { return pass->kind == PASS_DRAW && role_draws_surface(pass->role); }

static void note_name(Inputs *inputs, const char *name) {
    inputs->main_texture |= !strcmp(name, "_MainTex");
    inputs->main_texel_size |= !strcmp(name, "_MainTex_TexelSize");
    inputs->blit_texture |= !strcmp(name, "_BlitTexture");
    inputs->depth |= !strcmp(name, "_CameraDepthTexture");
    inputs->opaque_picture |= !strcmp(name, "_CameraOpaqueTexture");
    inputs->scene |= inputs->depth || !strcmp(name, "_CameraDepthNormalsTexture") ||
                     !strcmp(name, "_CameraNormalsTexture") || inputs->opaque_picture;
}

static void note_stage(void *context, const StageInterface *stage) {
    Inputs *inputs = context;
    inputs->primitives |= stage_is_optional(stage->stage);
    for (size_t i = 0; i < stage->uniforms.count; i++) note_name(inputs, stage->uniforms.items[i].name);
    for (size_t i = 0; i < stage->textures.count; i++) note_name(inputs, stage->textures.items[i].name);
    for (size_t i = 0; stage->stage == STAGE_VERTEX && i < stage->inputs.count; i++) {
        inputs->normals |= !strcmp(stage->inputs.items[i].semantic, "NORMAL0");
        inputs->coordinates |= !strcmp(stage->inputs.items[i].semantic, "TEXCOORD0");
    }
    for (size_t i = 0; stage->stage == STAGE_VERTEX && i < stage->uniforms.count; i++)
        inputs->waves |= strstr(stage->uniforms.items[i].name, "Time") != NULL;
    inputs->waves |= stage->stage == STAGE_VERTEX && stage->textures.count;
    for (size_t i = 0; i < stage->outputs.count; i++)
        inputs->discards |= !strcmp(stage->outputs.items[i].semantic, "SV_DISCARD");
}

typedef void StageVisitor(void *context, const StageInterface *stage);

static bool survey(const Material *material, TextList keywords, StageVisitor *visit, void *context, Error *error) {
    Shader *shader = material->shader;
    ShaderVariant *variants = calloc(shader->passes.count + 1, sizeof *variants);
    if (!variants) return error_out_of_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (!pass_is_always_drawn(pass) || material_disables(material, pass)) continue;
        variants[count++] =
            (ShaderVariant){.shader = shader, .pass = i, .keywords = keywords.items, .keyword_count = keywords.count};
    }
    Error fault = {};
    bool surveyed = shader_survey(variants, count, &fault) || (fault.kind == ERROR_CONTENT && fault.place.line);
    for (size_t i = 0; i < count; i++)
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (variants[i].interfaces[stage]) visit(context, variants[i].interfaces[stage]);
    free(variants);
    if (!surveyed) *error = fault;
    return surveyed;
}

bool inputs_find(const Material *material, TextList keywords, Inputs *inputs, Error *error) {
    *inputs = (Inputs){};
    return survey(material, keywords, note_stage, inputs, error);
}

typedef struct SoughtTexture {
    const char *name;
    TextureShape *shape;
} SoughtTexture;

static void note_shape(void *context, const StageInterface *stage) {
    const SoughtTexture *sought = context;
    for (size_t i = 0; i < stage->textures.count; i++)
        if (!strcmp(stage->textures.items[i].name, sought->name)) *sought->shape = stage->textures.items[i].shape;
}

bool inputs_find_shape(const Material *material, TextList keywords, const char *name, TextureShape *shape,
                       Error *error) {
    return survey(material, keywords, note_shape, &(SoughtTexture){.name = name, .shape = shape}, error);
}

typedef struct Listing {
    Arena *arena;
    InputList *inputs;
} Listing;

static void list_input(const Listing *listing, NamedInput input) {
    EACH_ITEM(listed, *listing->inputs)
        if (!strcmp(listed->name, input.name)) return;
    *LIST_PUSH(listing->arena, *listing->inputs) = input;
}

static void list_stage(void *listing, const StageInterface *stage) {
    EACH_ITEM(uniform, stage->uniforms) list_input(listing, (NamedInput){.name = uniform->name, .uniform = uniform});
    EACH_ITEM(texture, stage->textures) list_input(listing, (NamedInput){.name = texture->name, .texture = texture});
}

bool inputs_list(const Material *material, TextList keywords, Arena *arena, InputList *inputs, Error *error) {
    return survey(material, keywords, list_stage, &(Listing){.arena = arena, .inputs = inputs}, error);
}
