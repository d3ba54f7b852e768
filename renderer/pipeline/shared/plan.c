// Collects the programs that a pipeline needs, and compiles them in batches.
#include "renderer/pipeline/shared/plan.h"

#include "renderer/formats/built_in.h"
#include "renderer/library/library.h"

static MaterialPlan *material_plan(Pipeline *pipeline, const Material *material) {
    static const char *const FOG_KEYWORDS[] = {
        [FOG_LINEAR] = "FOG_LINEAR", [FOG_EXP] = "FOG_EXP", [FOG_EXP2] = "FOG_EXP2"};
    const Scene *scene = pipeline->scene;
    Arena *arena = &pipeline->arena;
    MaterialPlan *plan = table_get(&pipeline->materials, (uintptr_t)material);
    if (plan) return plan;
    table_set(&pipeline->materials, arena, (uintptr_t)material, plan = ARENA_NEW(arena, MaterialPlan, 1));
    if (!(plan->sharers = table_get(&pipeline->shaders, (uintptr_t)material->shader)))
        table_set(&pipeline->shaders, arena, (uintptr_t)material->shader, plan->sharers = ARENA_NEW(arena, size_t, 1));
    ++*plan->sharers;
    material_keywords(material, arena, &plan->keywords);
    if (scene->gamma) *LIST_PUSH(arena, plan->keywords) = "UNITY_COLORSPACE_GAMMA";
    if (scene->quality.soft_particles) *LIST_PUSH(arena, plan->keywords) = "SOFTPARTICLES_ON";
    if (scene->fog.mode != FOG_OFF) *LIST_PUSH(arena, plan->keywords) = FOG_KEYWORDS[scene->fog.mode];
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
    *LIST_PUSH(&pipeline->arena, pipeline->unbound) = program;
    return program;
}

static ShaderVariant variant_of(Pipeline *pipeline, const Program *program) {
    const TextList *own_keywords = &material_plan(pipeline, program->material)->keywords;
    const PipelineDescriptor *descriptor = pipeline->descriptor;
    const char **keywords = ARENA_NEW(&pipeline->arena, const char *, own_keywords->count + descriptor->keyword_count);
    size_t count = 0;
    for (size_t i = 0; i < own_keywords->count; i++) keywords[count++] = own_keywords->items[i];
    for (size_t bit = 0; bit < descriptor->keyword_count; bit++)
        if (program->keywords >> bit & 1) keywords[count++] = descriptor->keywords[bit];
    return (ShaderVariant){
        .shader = program->owner->shader, .pass = program->pass, .keywords = keywords, .keyword_count = count};
}

// A shader is compiled once in any case, so only its other materials make specialising cost more.
static double pixels_a_material(Pipeline *pipeline, const Material *material) {
    static const double LIVE_PICTURES = 1000;
    const Scene *scene = pipeline->scene;
    double pictures = scene->picture_count ? scene->picture_count : scene->varies ? LIVE_PICTURES : 1;
    return pictures * scene->width * scene->height / (double)*material_plan(pipeline, material)->sharers;
}

static double vertices_in_picture(const Scene *scene) {
    double count = 1;
    EACH_ITEM(object, scene->objects)
        count += (double)object->mesh->vertex_count + (double)object->emitter.most_vertices;
    return count;
}

bool plan_compile(Pipeline *pipeline, Error *error) {
    Arena *arena = &pipeline->arena;
    Program **programs = pipeline->unbound.items;
    size_t count = pipeline->unbound.count;
    pipeline->unbound.count = 0;
    ShaderVariant *variants = ARENA_NEW(arena, ShaderVariant, count);
    Binder *binders = ARENA_NEW(arena, Binder, count);
    const Scene *scene = pipeline->scene;
    double vertices = count ? vertices_in_picture(scene) : 0;
    for (size_t i = 0; i < count; i++) {
        binders[i] = (Binder){.program = programs[i],
                              .names = &pipeline->descriptor->globals,
                              .grab_names = &pipeline->grab_names,
                              .arena = arena};
        variants[i] = variant_of(pipeline, programs[i]);
        variants[i].vertices = vertices * scene->picture_count;
        variants[i].pixels = (double)scene->width * scene->height * scene->picture_count;
        variants[i].known = program_known_values(&binders[i]);
        variants[i].known.pixels = pixels_a_material(pipeline, programs[i]->material);
    }
    if (count && !shader_compile(variants, count, error)) return false;
    for (size_t i = 0; i < count; i++) {
        Program *program = programs[i];
        if (!program_bind(&binders[i], &variants[i])) return error_out_of_memory(error);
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
    const File *file = file_list_find(pipeline_shader_files, file_name);
    *kept = material->shader =
        shader_load(file ? file : unity_shader_by_name(file_name), &OWN_DIALECT, (FileFinder){}, NULL, error);
    return material->shader ? material : NULL;
}

void plan_set_vector(Pipeline *pipeline, Material *material, const char *name, Vec4 value) {
    Vec4 *kept = ARENA_NEW(&pipeline->arena, Vec4, 1);
    *kept = value;
    *LIST_PUSH(&pipeline->arena, material->properties) =
        (Property){.name = name, .numbers = (const float *)kept, .elements = 1, .components = 4};
}
