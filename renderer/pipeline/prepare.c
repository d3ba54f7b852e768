// Chooses the passes that draw a scene. A first round of compiling covers what is sure to be drawn. What those programs
// turn out to read decides the others: a shadow mask, depth textures, and last the sky when it only gives light.
#include "renderer/base/limits.h"
#include "renderer/pipeline/background.h"
#include "renderer/pipeline/effects.h"
#include "renderer/pipeline/lights.h"
#include "renderer/pipeline/shadows.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void plan_objects(Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    pipeline->moves = scene->varies;
    pipeline->objects = ARENA_NEW(&pipeline->arena, ObjectPlan, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        pipeline->objects[i] = (ObjectPlan){object, object->varies != 0, object->reach};
    }
}

static int find_pass(const Material *material, LightMode mode) {
    for (size_t i = 0; i < material->shader->passes.count; i++) {
        const ShaderPass *pass = &material->shader->passes.items[i];
        if (pass->kind == PASS_DRAW && pass->light_mode == mode && !material_disables(material, pass)) return (int)i;
    }

    return -1;
}

static void add_items(Pipeline *pipeline, const ObjectPlan *plan) {
    const Mesh *mesh = plan->object->mesh;
    for (size_t slot = 0; slot < plan->object->material_count && mesh->submesh_count; slot++) {
        const Material *material = plan->object->materials[slot];
        uint32_t submesh = slot < mesh->submesh_count ? slot : mesh->submesh_count - 1;
        if (!material || !mesh->submeshes[submesh].triangle_count) continue;
        Item *item = LIST_PUSH(&pipeline->arena, pipeline->items);
        *item = (Item){
            .object = plan,
            .material = material,
            .vertices = mesh_vertex_data(mesh, submesh),
            .queue = material_queue(material),
            .adds_lights = find_pass(material, LIGHT_MODE_FORWARD_ADD) >= 0,
            .caster_pass = mesh->screen ? -1 : find_pass(material, LIGHT_MODE_SHADOW_CASTER),
        };
        // A blit is drawn over the finished background.
        if (mesh->screen && item->queue <= LAST_OPAQUE_QUEUE) item->queue = LAST_OPAQUE_QUEUE + 1;
    }
}

static const struct {
    const char *shadow_name;
    unsigned keywords, shadow_keywords;
} LIGHT_KEYWORDS[] = {
    [LIGHT_DIRECTIONAL] = {"SHADOWS_SCREEN", KEYWORD_DIRECTIONAL, KEYWORD_SHADOWS_SCREEN},
    [LIGHT_POINT] = {"SHADOWS_CUBE", KEYWORD_POINT, KEYWORD_SHADOWS_CUBE | KEYWORD_SHADOWS_SOFT},
    [LIGHT_SPOT] = {"SHADOWS_DEPTH", KEYWORD_SPOT, KEYWORD_SHADOWS_DEPTH | KEYWORD_SHADOWS_SOFT},
};

static void add_draw(Pipeline *pipeline, Item *item, size_t index, LightPlan *light) {
    const ShaderPass *pass = &item->material->shader->passes.items[index];
    LightMode mode = pass->light_mode;
    LightType type = light->light->type;
    unsigned keywords = LIGHT_KEYWORDS[type].keywords;
    if (mode != LIGHT_MODE_FORWARD_ADD) keywords |= KEYWORD_LIGHTPROBE_SH;
    if (mode == LIGHT_MODE_FORWARD_BASE && item_has_vertex_lights(item)) keywords |= KEYWORD_VERTEXLIGHT_ON;
    if (light->shadow.side && item->queue <= LAST_OPAQUE_QUEUE &&
        shaderlab_pass_declares(pass, LIGHT_KEYWORDS[type].shadow_name)) {
        keywords |= LIGHT_KEYWORDS[type].shadow_keywords;
        light->shadow.wanted = true;
    }
    const Program *program = plan_program(pipeline, (Program){item->material, .pass = index, .keywords = keywords});
    *LIST_PUSH(&pipeline->arena, item->steps) = (Step){program, light, mode};
}

static bool add_grab(Pipeline *pipeline, Item *item, const ShaderPass *pass, Error *error) {
    Source source = SOURCE_GRAB;
    if (*pass->target) {
        TextList *names = &pipeline->grab_names;
        size_t i = 0;
        while (i < names->count && strcmp(names->items[i], pass->target) != 0) i++;
        if (i == MOST_NAMED_GRABS)
            return error_set(error, ERROR_CONTENT, "a scene may have at most %d differently named GrabPasses",
                             MOST_NAMED_GRABS);
        if (i == names->count) *LIST_PUSH(&pipeline->arena, *names) = pass->target;
        source = SOURCE_NAMED_GRAB + i;
    }
    *LIST_PUSH(&pipeline->arena, item->steps) = (Step){.grab = source};
    return true;
}

static bool add_steps(Pipeline *pipeline, Item *item, Error *error) {
    const Shader *shader = item->material->shader;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (pass->light_mode == LIGHT_MODE_UNUSED || pass->light_mode == LIGHT_MODE_SHADOW_CASTER ||
            material_disables(item->material, pass))
            continue;
        if (pass->kind == PASS_GRAB) {
            if (!add_grab(pipeline, item, pass, error)) return false;
        } else if (pass->light_mode == LIGHT_MODE_FORWARD_ADD) {
            const LightList *lights = &item->object->lights;
            for (size_t l = 0; l < lights->count; l++) add_draw(pipeline, item, i, lights->items[l]);
        } else {
            add_draw(pipeline, item, i, pipeline->main_light);
        }
    }
    return true;
}

static const Program *caster_program(Pipeline *pipeline, const Item *item, Keyword keyword) {
    if (item->caster_pass < 0) return NULL;
    return plan_program(pipeline, (Program){item->material, .pass = item->caster_pass, .keywords = keyword});
}

static void add_shadow_casters(Pipeline *pipeline) {
    bool flat = false, cube = false;
    for (const LightPlan *light = pipeline->lights; light < pipeline->lights + pipeline->scene->lights.count; light++) {
        flat |= light->shadow.wanted && light->shadow.faces == 1;
        cube |= light->shadow.wanted && light->shadow.faces > 1;
    }
    for (size_t n = 0; n < pipeline->items.count; n++) {
        Item *item = &pipeline->items.items[n];
        if (flat) item->depth_caster = caster_program(pipeline, item, KEYWORD_SHADOWS_DEPTH);
        if (cube) item->cube_caster = caster_program(pipeline, item, KEYWORD_SHADOWS_CUBE);
    }
}

static void note_shadow_use(const Step *step) {
    if (!step->program || !step->light->shadow.wanted) return;
    ShadowPlan *shadow = &step->light->shadow;
    bool own_name = program_samples(step->program, SOURCE_SHADOW);
    shadow->masked |= own_name && step->program->keywords & KEYWORD_SHADOWS_SCREEN;
    shadow->sampled |= own_name || program_samples(step->program, SOURCE_DIRECTIONAL_SHADOW);
}

// Our includes read a directional light's map itself. A shader that reads _ShadowMapTexture expects a screen mask.
static bool add_shadow_mask(Pipeline *pipeline, Error *error) {
    for (size_t i = 0; i < pipeline->items.count; i++)
        for (size_t s = 0; s < pipeline->items.items[i].steps.count; s++)
            note_shadow_use(&pipeline->items.items[i].steps.items[s]);
    for (size_t i = 0; i < pipeline->scene->lights.count && !pipeline->shadow_mask; i++) {
        if (!pipeline->lights[i].shadow.masked) continue;
        const Material *material = plan_own_material(pipeline, "ShadowMask.shader", error);
        if (!material) return false;
        pipeline->shadow_mask = plan_program(pipeline, (Program){material});
    }
    return true;
}

// As in Unity, a replacement shader draws the normals, choosing its pass by the RenderType tag.
static bool add_depth_programs(Pipeline *pipeline, Error *error) {
    const Material *normals = NULL;
    if (pipeline_samples(pipeline, SOURCE_DEPTH_NORMALS) &&
        !(normals = plan_own_material(pipeline, "DepthNormals.shader", error)))
        return false;
    for (size_t n = 0; n < pipeline->items.count; n++) {
        Item *item = &pipeline->items.items[n];
        if (item->queue > LAST_OPAQUE_QUEUE) continue;
        if (pipeline_samples(pipeline, SOURCE_DEPTH))
            item->depth_caster = caster_program(pipeline, item, KEYWORD_SHADOWS_DEPTH);
        const char *type = shaderlab_tag(&item->material->shader->tags, "RenderType");
        bool cutout = strcasecmp(type, "TransparentCutout") == 0;
        if (normals && (cutout || strcasecmp(type, "Opaque") == 0))
            item->depth_normals = plan_program(pipeline, (Program){item->material, normals, .pass = cutout});
    }
    return true;
}

static bool varies(const Pipeline *pipeline, const Item *item, const Program *program) {
    return program && (item->object->moves || program->uses & USE_TIME ||
                       (program->uses & USE_CAMERA && pipeline->scene->camera.orbit != 0));
}

// Notes which shadow maps and depth textures must be drawn again for each frame.
static void note_what_varies(Pipeline *pipeline) {
    pipeline->opaque_varies = pipeline->scene->camera.orbit != 0;
    for (size_t n = 0; n < pipeline->items.count; n++) {
        const Item *item = &pipeline->items.items[n];
        pipeline->shadows_vary |=
            varies(pipeline, item, item->depth_caster) || varies(pipeline, item, item->cube_caster);
        if (item->queue <= LAST_OPAQUE_QUEUE)
            pipeline->opaque_varies |=
                varies(pipeline, item, item->depth_caster) || varies(pipeline, item, item->depth_normals);
    }
}

static bool plan_scene(Pipeline *pipeline, Error *error) {
    plan_objects(pipeline);
    for (size_t i = 0; i < pipeline->scene->objects.count; i++) add_items(pipeline, &pipeline->objects[i]);
    lights_plan(pipeline);
    shadows_plan(pipeline);
    for (size_t i = 0; i < pipeline->items.count; i++)
        if (!add_steps(pipeline, &pipeline->items.items[i], error)) return false;
    add_shadow_casters(pipeline);
    if (!effects_plan(pipeline, error) || !background_plan(pipeline, error) || !plan_compile(pipeline, error))
        return false;

    if (!add_shadow_mask(pipeline, error) || !plan_compile(pipeline, error)) return false;
    if (!add_depth_programs(pipeline, error) || !effects_plan_copy(pipeline, error) || !plan_compile(pipeline, error))
        return false;
    if (!background_plan_lighting(pipeline, error) || !plan_compile(pipeline, error)) return false;
    note_what_varies(pipeline);
    for (Source source = SOURCE_LIGHT; source <= SOURCE_DITHER_2D; source++)
        if (pipeline_samples(pipeline, source)) return (pipeline->lookups = lookups_acquire(error));
    return true;
}

static bool plan_within_memory(Pipeline *pipeline, Error *error) {
    jmp_buf escape;
    pipeline->arena = (Arena){.limit = limits.memory, .escape = &escape};
    if (setjmp(escape)) return error_out_of_memory(error);
    bool planned = plan_scene(pipeline, error);
    pipeline->arena.escape = NULL;
    return planned;
}

Pipeline *pipeline_prepare(const Scene *scene, Error *error) {
    Pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        error_out_of_memory(error);
        return NULL;
    }
    pipeline->scene = scene;
    if (plan_within_memory(pipeline, error)) return pipeline;
    pipeline_destroy(pipeline);
    return NULL;
}

void pipeline_destroy(Pipeline *pipeline) {
    if (!pipeline) return;
    for (size_t i = 0; i < pipeline->own_shaders.count; i++) shader_destroy(pipeline->own_shaders.items[i]);
    cache_release(pipeline->lookups);
    arena_destroy(&pipeline->arena);
    free(pipeline);
}
