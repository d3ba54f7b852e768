// Sums up a material's programs.
#include "renderer/pipeline/usage.h"

#include "renderer/pipeline/shared/plan.h"

#include <string.h>

static bool reads_time(const StageBinding *stage) {
    for (size_t i = 0; i < stage->uniforms.count; i++) {
        const UniformLink *link = &stage->uniforms.items[i];
        if (link->global ? link->global->uses & USE_TIME : link->animated.given != NULL) return true;
    }
    return false;
}

static void add_unset(MaterialUsage *usage, const char *name) {
    for (size_t i = 0; i < usage->unset_count; i++)
        if (!strcmp(usage->unset[i], name)) return;
    if (usage->unset_count < COUNT_OF(usage->unset)) usage->unset[usage->unset_count++] = name;
}

static void add_program(MaterialUsage *usage, const Program *program) {
    const RenderState *state = &program->state;
    CompareFunction stencil = state->stencil.front.compare, depth = state->depth_test;
    bool colours = state->colour_mask, tests_stencil = stencil != COMPARE_ALWAYS && stencil != COMPARE_DISABLED;
    bool needs_depth =
        depth == COMPARE_NEVER || depth == COMPARE_EQUAL || depth == COMPARE_GREATER || depth == COMPARE_GREATER_EQUAL;
    usage->is_drawn = true;
    usage->colours |= colours;
    usage->stands_alone |= colours && !tests_stencil && !needs_depth;
    usage->overwrites |= !needs_depth && state->cull != CULL_FRONT && program_overwrites(program);
    usage->needs_stencil |= colours && tests_stencil;
    usage->is_foreign |= !shader_pass_is_built_in(program->owner->shader, program->pass);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const StageBinding *binding = &program->stages[stage];
        if (stage == STAGE_FRAGMENT || !binding->kernel) continue;
        usage->may_displace |= !binding->kernel->interface.is_rigid;
        usage->vertices_move |= reads_time(binding);
    }
    for (size_t i = 0; i < program->unset.count; i++) add_unset(usage, program->unset.items[i]);
}

MaterialUsage pipeline_usage(const Pipeline *pipeline, const Material *material) {
    MaterialUsage usage = {};
    const MaterialPlan *plan = table_get(&pipeline->materials, (uintptr_t)material);
    for (size_t i = 0; plan && i < plan->programs.count; i++) {
        const Program *program = plan->programs.items[i];
        if (program->owner != material) continue;
        if (program->image_effect || role_is_seen(material->shader->passes.items[program->pass].role))
            add_program(&usage, program);
    }
    return usage;
}
