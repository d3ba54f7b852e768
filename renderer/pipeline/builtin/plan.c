// Chooses the passes that draw a scene. A first round of compiling covers what is sure to be drawn. What those programs
// turn out to read decides the others: a shadow mask, depth textures, and last the sky when it only gives light.
#include "renderer/pipeline/builtin/forward.h"
#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/effects.h"
#include "renderer/pipeline/shared/items.h"
#include "renderer/pipeline/shared/probes.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *shadow_name;
    unsigned plain, with_cookie, shadows;
} LIGHT_KEYWORDS[] = {
    [LIGHT_DIRECTIONAL] = {"SHADOWS_SCREEN", KEYWORD_DIRECTIONAL, KEYWORD_DIRECTIONAL_COOKIE, KEYWORD_SHADOWS_SCREEN},
    [LIGHT_POINT] = {"SHADOWS_CUBE", KEYWORD_POINT, KEYWORD_POINT_COOKIE, KEYWORD_SHADOWS_CUBE | KEYWORD_SHADOWS_SOFT},
    [LIGHT_SPOT] = {"SHADOWS_DEPTH", KEYWORD_SPOT, KEYWORD_SPOT, KEYWORD_SHADOWS_DEPTH | KEYWORD_SHADOWS_SOFT},
};

static unsigned surface_keywords(const Scene *scene, const Item *item, const ShaderPass *pass) {
    const Lightmap *lightmap = item_lightmap(scene, item);
    unsigned keywords = KEYWORD_DIRECTIONAL;
    if (probes_project_boxes(item->object)) keywords |= KEYWORD_BOX_PROJECTION;
    if (item->object->probes[0] && item->object->probe_weight < 1) keywords |= KEYWORD_PROBE_BLENDING;
    if (lightmap && shaderlab_pass_declares(pass, "LIGHTMAP_ON"))
        return keywords | KEYWORD_LIGHTMAP | (lightmap->direction ? KEYWORD_DIRECTIONAL_LIGHTMAP : 0);
    if (pass->role == ROLE_LIT && item_has_vertex_lights(item)) keywords |= KEYWORD_VERTEXLIGHT_ON;
    return keywords | KEYWORD_LIGHTPROBE_SH;
}

static void add_draw(Pipeline *pipeline, Item *item, size_t index, LightPlan *light) {
    const ShaderPass *pass = &item->material->shader->passes.items[index];
    const typeof(*LIGHT_KEYWORDS) *kind = &LIGHT_KEYWORDS[light->light->type];
    unsigned keywords = pass->role != ROLE_EXTRA_LIGHT ? surface_keywords(pipeline->scene, item, pass)
                        : light->light->cookie.texture ? kind->with_cookie
                                                       : kind->plain;
    if (light->shadow.side && item->queue <= LAST_OPAQUE_QUEUE && !item->object->object->ignores_shadows &&
        shaderlab_pass_declares(pass, kind->shadow_name)) {
        keywords |= kind->shadows;
        if (keywords & KEYWORD_SHADOWS_SCREEN && pipeline->scene->quality.given) keywords |= KEYWORD_SHADOW_MASK;
        light->shadow.wanted = true;
    }
    const Program *program = item_program(pipeline, item, (int)index, keywords);
    *LIST_PUSH(&pipeline->arena, item->steps) = (ItemStep){.program = program, .light = light, .role = pass->role};
}

// Important lights always have a pass. The brightest of the rest fill the quality's count, of which the main light is
// one.
static uint32_t count_pixel_lights(const Pipeline *pipeline, const ObjectPlan *object) {
    const Quality *quality = &pipeline->scene->quality;
    uint32_t count = 0, has_main = object->main_light != pipeline_black_light(pipeline);
    for (; count < object->lights.count; count++) {
        LightImportance importance = object->lights.items[count]->light->importance;
        bool full = quality->given && has_main + count >= quality->pixel_lights;
        if (importance == IMPORTANCE_VERTEX || (importance == IMPORTANCE_AUTO && full)) break;
    }
    return count;
}

static bool add_grab(Pipeline *pipeline, Item *item, const ShaderPass *pass, Error *error) {
    SourceId grab = {.source = *pass->target ? SOURCE_NAMED_GRAB : SOURCE_GRAB};
    if (*pass->target) {
        TextList *names = &pipeline->grab_names;
        while (grab.number < names->count && strcmp(names->items[grab.number], pass->target) != 0) grab.number++;
        if (grab.number == MOST_NAMED_GRABS)
            return error_set(error, ERROR_CONTENT, "a scene may have at most %d differently named GrabPasses",
                             MOST_NAMED_GRABS);
        if (grab.number == names->count) *LIST_PUSH(&pipeline->arena, *names) = pass->target;
    }
    *LIST_PUSH(&pipeline->arena, item->steps) = (ItemStep){.grab = grab};
    return true;
}

static bool add_steps(Pipeline *pipeline, Item *item, Error *error) {
    const Shader *shader = item->material->shader;
    const ObjectPlan *object = item->object;
    bool adds_lights = material_find_pass(item->material, ROLE_EXTRA_LIGHT) >= 0;
    // ForwardBase has no cookie, so such a main light gets a pass of its own.
    bool adds_main = adds_lights && object->main_light->light->cookie.texture;
    item->pixel_lights = adds_lights ? count_pixel_lights(pipeline, object) : 0;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (!role_is_seen(pass->role) || material_disables(item->material, pass)) continue;
        if (pass->kind == PASS_GRAB) {
            if (!add_grab(pipeline, item, pass, error)) return false;
        } else if (pass->role == ROLE_EXTRA_LIGHT) {
            if (adds_main) add_draw(pipeline, item, i, object->main_light);
            for (size_t l = 0; l < item->pixel_lights; l++) add_draw(pipeline, item, i, object->lights.items[l]);
        } else {
            add_draw(pipeline, item, i, adds_main ? pipeline_black_light(pipeline) : object->main_light);
        }
    }
    return true;
}

static void add_shadow_casters(Pipeline *pipeline) {
    bool flat = false, cube = false;
    for (const LightPlan *light = pipeline->lights; light < pipeline->lights + pipeline->scene->lights.count; light++) {
        flat |= light->shadow.wanted && light->light->type != LIGHT_POINT;
        cube |= light->shadow.wanted && light->light->type == LIGHT_POINT;
    }
    for (size_t n = 0; n < pipeline->items.count; n++) {
        Item *item = &pipeline->items.items[n];
        if (!item_casts(item)) continue;
        if (flat) item->duties[DUTY_SHADOW] = item_program(pipeline, item, item->caster_pass, KEYWORD_SHADOWS_DEPTH);
        if (cube)
            item->duties[DUTY_OTHER_SHADOW] = item_program(pipeline, item, item->caster_pass, KEYWORD_SHADOWS_CUBE);
    }
}

// Our includes read a fitted map itself. With cascades, or to any other reader, _ShadowMapTexture is a screen mask.
static bool reads_mask(const ItemStep *step) {
    return step->program && step->program->keywords & KEYWORD_SHADOWS_SCREEN &&
           program_samples(step->program, SOURCE_SHADOW);
}

static bool add_shadow_mask(Pipeline *pipeline, Error *error) {
    bool any = false;
    for (size_t i = 0; i < pipeline->items.count; i++)
        for (size_t s = 0; s < pipeline->items.items[i].steps.count; s++) {
            const ItemStep *step = &pipeline->items.items[i].steps.items[s];
            if (reads_mask(step)) any = step->light->shadow.masked = true;
        }
    if (!any) return true;
    const Material *material = plan_own_material(pipeline, "ShadowMask.shader", error);
    ForwardPlan *plan = pipeline->own;
    if (!material) return false;
    for (const LightPlan *light = pipeline->lights; light < pipeline_black_light(pipeline); light++) {
        if (!light->shadow.masked) continue;
        MaskPass pass = mask_pass_of(pipeline, light);
        plan->masks[pass] = plan_program(pipeline, (Program){.material = material, .pass = pass});
    }
    return true;
}

// As in Unity, a replacement shader draws the normals, choosing its pass by the RenderType tag.
static bool add_depth_programs(Pipeline *pipeline, Error *error) {
    const Material *normals = NULL;
    if (pipeline_samples(pipeline, SOURCE_NORMALS) &&
        !(normals = plan_own_material(pipeline, "DepthNormals.shader", error)))
        return false;
    for (size_t n = 0; n < pipeline->items.count; n++) {
        Item *item = &pipeline->items.items[n];
        if (item->queue > LAST_OPAQUE_QUEUE || !item->object->seen) continue;
        if (pipeline_samples(pipeline, SOURCE_DEPTH))
            item->duties[DUTY_DEPTH] = item_program(pipeline, item, item->caster_pass, KEYWORD_SHADOWS_DEPTH);
        const char *type = shaderlab_tag(&item->material->shader->tags, "RenderType");
        bool cutout = strcasecmp(type, "TransparentCutout") == 0;
        if (normals && (cutout || strcasecmp(type, "Opaque") == 0))
            item->duties[DUTY_DEPTH_NORMALS] =
                plan_program(pipeline, (Program){.material = item->material, .owner = normals, .pass = cutout});
    }
    return true;
}

static bool add_lookups(Pipeline *pipeline, Error *error) {
    static const Source LOOKED_UP[] = {SOURCE_COOKIE, SOURCE_FALLOFF, SOURCE_DITHER, SOURCE_DITHER_2D};
    ForwardPlan *plan = pipeline->own;
    for (size_t i = 0; i < COUNT_OF(LOOKED_UP); i++) {
        if (!pipeline_samples(pipeline, LOOKED_UP[i])) continue;
        CacheEntry **held = LIST_PUSH(&pipeline->arena, pipeline->held);
        return (plan->lookups = *held = lookups_acquire(error));
    }
    return true;
}

bool forward_plan(Pipeline *pipeline, Error *error) {
    pipeline->own = ARENA_NEW(&pipeline->arena, ForwardPlan, 1);
    shadows_plan(pipeline);
    forward_size_shadows(pipeline);
    for (size_t i = 0; i < pipeline->items.count; i++)
        if (pipeline->items.items[i].object->seen && !add_steps(pipeline, &pipeline->items.items[i], error))
            return false;
    add_shadow_casters(pipeline);
    if (!effects_plan(pipeline, error) || !background_plan(pipeline, error) || !plan_compile(pipeline, error))
        return false;
    if (!add_shadow_mask(pipeline, error) || !plan_compile(pipeline, error)) return false;
    if (!add_depth_programs(pipeline, error) || !effects_plan_copy(pipeline, error) || !plan_compile(pipeline, error))
        return false;
    return probes_plan(pipeline, error) && background_plan_lighting(pipeline, error) && plan_compile(pipeline, error) &&
           add_lookups(pipeline, error);
}
