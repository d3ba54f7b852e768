// Collects the programs that a pipeline needs, and compiles them in batches.
#include "renderer/pipeline/shared/plan.h"

#include "renderer/library/library.h"

static MaterialPlan *material_plan(Pipeline *pipeline, const Material *material) {
    for (size_t i = pipeline->materials.count; i-- > 0;)
        if (pipeline->materials.items[i].material == material) return &pipeline->materials.items[i];
    MaterialPlan *plan = LIST_PUSH(&pipeline->arena, pipeline->materials);
    *plan = (MaterialPlan){material};
    material_keywords(material, &pipeline->arena, &plan->keywords);
    if (pipeline->scene->gamma) *LIST_PUSH(&pipeline->arena, plan->keywords) = "UNITY_COLORSPACE_GAMMA";
    return plan;
}

const Program *plan_program(Pipeline *pipeline, Program wanted) {
    if (!wanted.owner) wanted.owner = wanted.material;
    wanted.linear = !pipeline->scene->gamma;
    MaterialPlan *plan = material_plan(pipeline, wanted.material);
    for (size_t i = 0; i < plan->programs.count; i++) {
        const Program *known = plan->programs.items[i];
        if (known->owner == wanted.owner && known->pass == wanted.pass && known->keywords == wanted.keywords &&
            known->image_effect == wanted.image_effect)
            return known;
    }
    Program *program = ARENA_NEW(&pipeline->arena, Program, 1);
    *program = wanted;
    *LIST_PUSH(&pipeline->arena, plan->programs) = program;
    return program;
}

static ShaderVariant variant_of(Pipeline *pipeline, const Program *program, const TextList *own_keywords) {
    const PipelineDescriptor *descriptor = pipeline->descriptor;
    const char **keywords = ARENA_NEW(&pipeline->arena, const char *, own_keywords->count + descriptor->keyword_count);
    size_t count = 0;
    for (size_t i = 0; i < own_keywords->count; i++) keywords[count++] = own_keywords->items[i];
    for (size_t bit = 0; bit < descriptor->keyword_count; bit++)
        if (program->keywords >> bit & 1) keywords[count++] = descriptor->keywords[bit];
    return (ShaderVariant){
        .shader = program->owner->shader, .pass = program->pass, .keywords = keywords, .keyword_count = count};
}

bool plan_compile(Pipeline *pipeline, Error *error) {
    Arena *arena = &pipeline->arena;
    LIST(ShaderVariant) variants = {};
    LIST(Program *) programs = {};
    for (size_t m = 0; m < pipeline->materials.count; m++) {
        const MaterialPlan *plan = &pipeline->materials.items[m];
        for (size_t p = 0; p < plan->programs.count; p++) {
            Program *program = plan->programs.items[p];
            if (program->bound) continue;
            *LIST_PUSH(arena, programs) = program;
            *LIST_PUSH(arena, variants) = variant_of(pipeline, program, &plan->keywords);
        }
    }
    if (variants.count && !shader_compile(variants.items, variants.count, error)) return false;
    for (size_t i = 0; i < programs.count; i++) {
        Program *program = programs.items[i];
        if (!program_bind(program, variants.items[i].kernels, &pipeline->descriptor->globals, &pipeline->grab_names,
                          arena))
            return error_out_of_memory(error);
        if (!shader_check_state(program->owner->shader, program->pass, &program->state, error)) return false;
        pipeline->uses |= program->uses;
        pipeline->sources |= program->sources;
    }
    return true;
}

// Every pipeline draws these shaders alike, so they share their compiled code.
static const LightMode UNTAGGED = {.tag = "", .role = ROLE_UNLIT};
static const ShaderDialect OWN_DIALECT = {.name = "", .title = "", .light_modes = &UNTAGGED, .light_mode_count = 1};

Material *plan_own_material(Pipeline *pipeline, const char *file_name, Error *error) {
    Material *material = ARENA_NEW(&pipeline->arena, Material, 1);
    Shader **kept = LIST_PUSH(&pipeline->arena, pipeline->own_shaders);
    *kept = material->shader =
        shader_load(file_list_find(pipeline_shader_files, file_name), &OWN_DIALECT, (FileFinder){}, NULL, error);
    return material->shader ? material : NULL;
}
