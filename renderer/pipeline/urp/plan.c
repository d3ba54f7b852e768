// Chooses the passes that draw a scene. An item's lights all go into one pass. What those programs turn out to read
// decides the others: a depth or normals prepass, the atlas of cookies, and last the sky when it only gives light.
#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/effects.h"
#include "renderer/pipeline/shared/items.h"
#include "renderer/pipeline/shared/probes.h"
#include "renderer/pipeline/urp/universal.h"

#include <string.h>
#include <strings.h>

// Whether a variant can have only one of the two.
static bool are_rivals(const ShaderPass *pass, const char *keyword, const char *other) {
    for (size_t i = 0; i < pass->keyword_sets.count; i++) {
        const KeywordSet *set = &pass->keyword_sets.items[i];
        if (!strcmp(shaderlab_pick_keyword(set, &keyword, 1), keyword) &&
            !strcmp(shaderlab_pick_keyword(set, &other, 1), other))
            return true;
    }
    return false;
}

// Up to URP 10 cascades had both keywords on, and since then they exclude each other. One map can be read as a cascade.
static unsigned sun_shadow_keywords(const ShaderPass *pass, const ShadowPlan *shadow) {
    static const char PLAIN[] = "_MAIN_LIGHT_SHADOWS", CASCADES[] = "_MAIN_LIGHT_SHADOWS_CASCADE";
    bool has_plain = shaderlab_pass_declares(pass, PLAIN);
    if (!shaderlab_pass_declares(pass, CASCADES)) return has_plain ? URP_MAIN_SHADOWS : 0;
    if (shadow->slices == 1 && has_plain) return URP_MAIN_SHADOWS;
    return URP_MAIN_CASCADES | (are_rivals(pass, PLAIN, CASCADES) ? 0 : URP_MAIN_SHADOWS);
}

// A keyword for one softness spares the shader the code for the others.
static unsigned softness_keywords(const UniversalPlan *plan, const ShaderPass *pass) {
    static const struct {
        const char *name;
        unsigned keyword;
    } EXACT[] = {
        [SOFTNESS_LOW] = {"_SHADOWS_SOFT_LOW", URP_SOFT_LOW},
        [SOFTNESS_MEDIUM] = {"_SHADOWS_SOFT_MEDIUM", URP_SOFT_MEDIUM},
        [SOFTNESS_HIGH] = {"_SHADOWS_SOFT_HIGH", URP_SOFT_HIGH},
    };
    if (plan->softness == SOFTNESS_HARD) return 0;
    bool exact = !plan->softness_varies && shaderlab_pass_declares(pass, EXACT[plan->softness].name);
    return exact ? EXACT[plan->softness].keyword : URP_SOFT;
}

static unsigned shadow_keywords(const Pipeline *pipeline, const Item *item, const ShaderPass *pass) {
    const ObjectPlan *object = item->object;
    ShadowPlan *sun = &object->main_light->shadow;
    unsigned keywords = sun->side ? sun_shadow_keywords(pass, sun) : 0;
    sun->wanted |= keywords != 0;
    for (size_t i = 0; i < item->pixel_lights; i++) {
        ShadowPlan *lamp = &object->lights.items[i]->shadow;
        if (!lamp->side || !shaderlab_pass_declares(pass, "_ADDITIONAL_LIGHT_SHADOWS")) continue;
        keywords |= URP_LAMP_SHADOWS;
        lamp->wanted = true;
    }
    return keywords ? keywords | softness_keywords(pipeline->own, pass) : 0;
}

static unsigned light_keywords(const Scene *scene, const Item *item) {
    const ObjectPlan *object = item->object;
    const Lightmap *lightmap = item_lightmap(scene, item);
    unsigned keywords = object->main_light->light->cookie.texture ? URP_COOKIES : 0;
    for (size_t i = 0; i < item->pixel_lights; i++) {
        keywords |= scene->quality.vertex_lights ? URP_VERTEX_LIGHTS : URP_PIXEL_LIGHTS;
        if (object->lights.items[i]->light->cookie.texture) keywords |= URP_COOKIES;
    }
    if (lightmap) keywords |= URP_LIGHTMAP | (lightmap->direction ? URP_DIRECTIONAL_LIGHTMAP : 0);
    if (probes_project_boxes(object) && (scene->quality.box_projection || !scene->quality.given))
        keywords |= URP_BOX_PROJECTION;
    if (object->probes[0] && (scene->quality.probe_blending || !scene->quality.given)) keywords |= URP_PROBE_BLENDING;
    return keywords;
}

// Where a pass comes among an item's. Passes with the tag that a renderer feature would draw come last.
static size_t turn_of(const ShaderPass *pass) {
    static const char *const TAGS[] = {"UniversalForward", "UniversalForwardOnly", "LightweightForward"};
    size_t turn = 0;
    while (turn < COUNT_OF(TAGS) && strcasecmp(pass->light_mode, TAGS[turn]) != 0) turn++;
    return pass->role == ROLE_LIT ? turn + 1 : 0;
}

// Only the first pass with each tag is drawn.
static void add_steps(Pipeline *pipeline, Item *item) {
    enum { TURNS = 5 };
    const Quality *quality = &pipeline->scene->quality;
    const Shader *shader = item->material->shader;
    size_t most =
        quality->given && quality->pixel_lights < MOST_OBJECT_LIGHTS ? quality->pixel_lights : MOST_OBJECT_LIGHTS;
    item->pixel_lights = (uint32_t)(item->object->lights.count < most ? item->object->lights.count : most);
    const ShaderPass *passes[TURNS] = {};
    for (size_t i = shader->passes.count; i-- > 0;) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (role_draws_surface(pass->role) && !material_disables(item->material, pass)) passes[turn_of(pass)] = pass;
    }
    for (size_t turn = 0; turn < TURNS; turn++) {
        const ShaderPass *pass = passes[turn];
        if (!pass) continue;
        unsigned keywords = light_keywords(pipeline->scene, item);
        if (!item->object->object->ignores_shadows) keywords |= shadow_keywords(pipeline, item, pass);
        const Program *program = item_program(pipeline, item, (int)(pass - shader->passes.items), keywords);
        *LIST_PUSH(&pipeline->arena, item->steps) =
            (ItemStep){.program = program, .light = item->object->main_light, .role = pass->role};
    }
}

static void add_shadow_casters(Pipeline *pipeline) {
    const UniversalPlan *plan = pipeline->own;
    EACH_ITEM(item, pipeline->items) {
        if (!item_casts(item)) continue;
        if (pipeline->main_light->shadow.wanted)
            item->duties[DUTY_SHADOW] = item_program(pipeline, item, item->caster_pass, 0);
        if (plan->lamp_squares)
            item->duties[DUTY_OTHER_SHADOW] = item_program(pipeline, item, item->caster_pass, URP_LAMP_CASTER);
    }
}

// Unity shows such an item the last frame's copy, which holds the sky and the other opaque items. We have no last
// frame, so it waits for this one's.
static void delay_readers_of_the_opaque_texture(Pipeline *pipeline) {
    EACH_ITEM(item, pipeline->items)
        if (item->queue <= LAST_OPAQUE_QUEUE && item_samples(item, SOURCE_OPAQUE)) item->queue = LAST_OPAQUE_QUEUE + 1;
}

static bool is_in_prepass(const Item *item) { return item->object->seen && item->queue <= LAST_OPAQUE_QUEUE; }

// Depth is copied after the opaque items, unless one of them needs it. An item with no pass for that prepass lends its
// first, since it would be in the copy that Unity kept from the last frame.
static void add_prepasses(Pipeline *pipeline) {
    UniversalPlan *plan = pipeline->own;
    EACH_ITEM(item, pipeline->items) plan->has_depth_prepass |= is_in_prepass(item) && item_samples(item, SOURCE_DEPTH);
    EACH_ITEM(item, pipeline->items) {
        if (!is_in_prepass(item)) continue;
        if (pipeline_samples(pipeline, SOURCE_NORMALS))
            item->duties[DUTY_DEPTH_NORMALS] =
                item_program(pipeline, item, material_find_pass(item->material, ROLE_DEPTH_NORMALS), 0);
        if (!plan->has_depth_prepass) continue;
        const Program **depth = &item->duties[DUTY_DEPTH];
        *depth = item_program(pipeline, item, material_find_pass(item->material, ROLE_DEPTH), 0);
        if (!*depth && item->steps.count && !item_samples(item, SOURCE_DEPTH)) *depth = item->steps.items[0].program;
    }
}

bool universal_plan(Pipeline *pipeline, Error *error) {
    pipeline->own = ARENA_NEW(&pipeline->arena, UniversalPlan, 1);
    shadows_plan(pipeline);
    universal_choose_shadows(pipeline);
    for (size_t i = 0; i < pipeline->items.count; i++)
        if (pipeline->items.items[i].object->seen) add_steps(pipeline, &pipeline->items.items[i]);
    universal_size_shadows(pipeline);
    add_shadow_casters(pipeline);
    if (!effects_plan(pipeline, error) || !background_plan(pipeline, error) || !plan_compile(pipeline, error))
        return false;
    delay_readers_of_the_opaque_texture(pipeline);
    add_prepasses(pipeline);
    UniversalPlan *plan = pipeline->own;
    plan->shrinks_opaque_texture =
        pipeline->scene->quality.opaque_downsampling > 1 && pipeline_samples(pipeline, SOURCE_OPAQUE);
    if (plan->shrinks_opaque_texture && !effects_need_copy(pipeline, error)) return false;
    return universal_plan_cookies(pipeline, error) && effects_plan_copy(pipeline, error) &&
           probes_plan(pipeline, error) && background_plan_lighting(pipeline, error) && plan_compile(pipeline, error);
}
