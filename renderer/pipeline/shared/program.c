// A name means, in this order: what the material was given, what Unity sets, and the shader's default.
#include "renderer/pipeline/shared/program.h"

#include <stdio.h>
#include <string.h>

// Values in a .mat file do not hide Unity's own, which would replace them before any draw.
static bool is_overridden(const Program *program, const char *name) {
    const Property *given = material_find(program->material, name);
    return given && !given->saved;
}

static SourceId find_source(const Binder *binder, const char *name) {
    if (binder->program->image_effect && strcmp(name, "_MainTex") == 0) return (SourceId){.source = SOURCE_IMAGE};
    if (is_overridden(binder->program, name)) return (SourceId){};
    for (uint32_t i = 0; i < binder->grab_names->count; i++)
        if (strcmp(binder->grab_names->items[i], name) == 0)
            return (SourceId){.source = SOURCE_NAMED_GRAB, .number = i};
    const GlobalTexture *global = global_texture(binder->names, name);
    return (SourceId){.source = global ? global->source : SOURCE_NONE};
}

static TextureValue find_texture(const Program *program, const char *name) {
    TextureValue value;
    if (!material_texture(program->material, name, &value)) material_texture(program->owner, name, &value);
    return value;
}

// For what only the decoded texture can tell.
static TextureValue await(TextureValue value) {
    if (value.is_awaited) *value.is_awaited = true;
    return value;
}

static SamplerState state_of_texture(const Binder *binder, const char *name) {
    if (find_source(binder, name).source == SOURCE_NONE) return await(find_texture(binder->program, name)).sampler;
    const GlobalTexture *global = global_texture(binder->names, name);
    TextureWrap wrap = global && global->repeats ? WRAP_REPEAT : WRAP_CLAMP;
    return (SamplerState){.wrap = {wrap, wrap, wrap}, .filter = global ? global->filter : FILTER_BILINEAR};
}

// A SamplerState is named after its settings, or "sampler" and the texture whose settings it borrows.
static SamplerState state_of_slot(const Binder *binder, const TextureSlot *slot) {
    static const char PREFIX[] = "sampler";
    SamplerState state;
    if (sampler_state_from_name(slot->sampler, &state)) return state;
    bool borrows = strncmp(slot->sampler, PREFIX, strlen(PREFIX)) == 0;
    return state_of_texture(binder, borrows ? slot->sampler + strlen(PREFIX) : slot->name);
}

static void bind_texture(const Binder *binder, const TextureSlot *slot, TextureLink *link) {
    Program *program = binder->program;
    link->id = find_source(binder, slot->name);
    link->sampler.state = state_of_slot(binder, slot);
    if (link->id.source != SOURCE_NONE) {
        program->sources |= 1u << link->id.source;
        if (link->id.source == SOURCE_REFLECTION || link->id.source == SOURCE_SECOND_REFLECTION ||
            link->id.source == SOURCE_SKY_REFLECTION)
            program->uses |= USE_AMBIENT;
        return;
    }
    TextureValue value;
    if (!material_texture(program->material, slot->name, &value) &&
        !material_texture(program->owner, slot->name, &value))
        *LIST_PUSH(binder->arena, program->unset) = slot->name;
    if (await(value).texture) {
        texture_bind(&link->sampler, value.texture, slot->shape, link->sampler.state, program->linear);
    } else {
        float colour[4];
        texture_default_colour(value.default_name, program->linear, colour);
        texture_bind_colour(&link->sampler, colour);
    }
}

static void write_vector(Vec4 vector, const Uniform *uniform, uint32_t *words) {
    global_uniform_write(&(GlobalUniform){.constant = vector}, NULL, uniform, words);
}

static Vec4 texel_size(SourceTexture source) {
    if (!source.target && !source.texture) return vec4(0.25f, 0.25f, 4, 4); // The size of Unity's default textures.
    TextureLayout layout = source.target ? target_layout(source.target) : texture_layout(source.texture);
    Vec2 size = {(float)layout.width, (float)layout.height};
    return vec2_join(1 / size, size);
}

// Binds T_ST, T_TexelSize and T_HDR for any texture T. False for other names.
static bool bind_texture_uniform(const Binder *binder, StageBinding *stage, const Uniform *uniform) {
    const char *suffix = strrchr(uniform->name, '_');
    if (!suffix || suffix == uniform->name) return false;
    char name[sizeof uniform->name];
    snprintf(name, sizeof name, "%.*s", (int)(suffix - uniform->name), uniform->name);
    uint32_t *words = stage->constants + uniform->offset;

    if (strcmp(suffix, "_HDR") == 0) {
        write_vector(vec4(1, 1, 0, 0), uniform, words);
        return true;
    }
    bool wants_size = strcmp(suffix, "_TexelSize") == 0;
    if (!wants_size && strcmp(suffix, "_ST") != 0) return false;
    SourceId id = find_source(binder, name);
    TextureValue value = id.source == SOURCE_NONE ? find_texture(binder->program, name) : TEXTURE_VALUE_DEFAULT;
    if (!wants_size)
        write_vector(vec2_join(value.tiling, value.offset), uniform, words);
    else if (id.source == SOURCE_NONE)
        write_vector(texel_size((SourceTexture){.texture = await(value).texture}), uniform, words);
    else
        *LIST_PUSH(binder->arena, stage->uniforms) = (UniformLink){.uniform = uniform, .texel_size_of = id};
    return true;
}

static bool find_value(const Program *program, const char *name, MaterialValue *value) {
    return material_value(program->material, name, value) || material_value(program->owner, name, value);
}

static bool bind_uniform(const Binder *binder, StageBinding *stage, const Uniform *uniform) {
    Program *program = binder->program;
    uint32_t *words = stage->constants + uniform->offset;
    const GlobalUniform *global =
        is_overridden(program, uniform->name) ? NULL : global_uniform(binder->names, uniform->name);
    if (global && global->size) {
        *LIST_PUSH(binder->arena, stage->uniforms) = (UniformLink){.uniform = uniform, .global = global};
        program->uses |= global->uses;
        return true;
    }
    MaterialValue value;
    if (!find_value(program, uniform->name, &value)) {
        if (global)
            write_vector(global->constant, uniform, words);
        else if (!bind_texture_uniform(binder, stage, uniform))
            *LIST_PUSH(binder->arena, program->unset) = uniform->name;
        return true;
    }
    if (!value.given || value.given->driver == DRIVER_NONE)
        return material_value_write(value, 0, program->linear, uniform, words);
    *LIST_PUSH(binder->arena, stage->uniforms) = (UniformLink){.uniform = uniform, .animated = value};
    program->uses |= USE_TIME;
    return true;
}

static bool is_unset(const Binder *binder, const char *name) {
    const char *suffix = strrchr(name, '_');
    bool of_texture = suffix && (!strcmp(suffix, "_HDR") || !strcmp(suffix, "_TexelSize") || !strcmp(suffix, "_ST"));
    return !of_texture && !global_uniform(binder->names, name) &&
           !find_value(binder->program, name, &(MaterialValue){});
}

static bool known_uniform(const void *context, const Uniform *uniform, uint32_t words[4]) {
    const Binder *binder = context;
    MaterialValue value;
    if (global_uniform(binder->names, uniform->name)) return false;
    if (!find_value(binder->program, uniform->name, &value)) return is_unset(binder, uniform->name);
    return (!value.given || value.given->driver == DRIVER_NONE) &&
           material_value_write(value, 0, binder->program->linear, uniform, words);
}

static bool known_colour(const void *context, const TextureSlot *slot, float rgba[4]) {
    const Binder *binder = context;
    TextureValue value = find_texture(binder->program, slot->name);
    texture_default_colour(value.texture ? "" : value.default_name, binder->program->linear, rgba);
    return !value.texture && !value.is_awaited && find_source(binder, slot->name).source == SOURCE_NONE;
}

KnownValues program_known_values(const Binder *binder) {
    return (KnownValues){.uniform = known_uniform, .colour = known_colour, .context = binder};
}

static const ShaderPass *pass_of(const Program *program) {
    return &program->owner->shader->passes.items[program->pass];
}

typedef struct Moment {
    const Material *material;
    double time;
} Moment;

static bool state_number(const void *context, const char *name, float *value) {
    const Moment *moment = context;
    if (material_number(moment->material, name, moment->time, value)) return true;
    if (strcmp(name, "unity_GUIZTestMode") != 0) return false;
    *value = COMPARE_LESS_EQUAL; // As on a world-space Canvas.
    return true;
}

static RenderState state_at(const Program *program, double time) {
    RenderState state;
    shader_pass_state(pass_of(program), state_number, &(Moment){program->material, time}, &state);
    return state;
}

static bool has_animated_state(const Program *program) {
    for (int field = 0; field < STATE_FIELD_COUNT; field++) {
        const char *name = pass_of(program)->state[field].property;
        const Property *given = name ? material_find(program->material, name) : NULL;
        if (given && given->driver != DRIVER_NONE) return true;
    }
    return false;
}

bool program_bind(const Binder *binder, const ShaderVariant *compiled) {
    Program *program = binder->program;
    Arena *arena = binder->arena;
    const Kernel *const *kernels = compiled->kernels;
    program->state = state_at(program, 0);
    program->animated_state = has_animated_state(program);
    if (program->animated_state) program->uses |= USE_TIME;
    for (int s = 0; s < STAGE_COUNT; s++) {
        if (!kernels[s]) continue;
        const StageInterface *interface = &kernels[s]->interface;
        StageBinding *stage = &program->stages[s];
        if (s == STAGE_VERTEX && has_port(interface->inputs.items, interface->inputs.count, "NORMAL0"))
            program->uses |= USE_NORMALS;
        if (s == STAGE_VERTEX && interface->inputs.count == 1 && has_port(interface->inputs.items, 1, "SV_VERTEXID"))
            program->uses |= USE_ONLY_VERTEX_IDS;
        stage->kernel = kernels[s];
        stage->named = compiled->interfaces[s];
        for (size_t i = 0; stage->named && i < stage->named->uniforms.count; i++)
            if (is_unset(binder, stage->named->uniforms.items[i].name))
                *LIST_PUSH(arena, program->unset) = stage->named->uniforms.items[i].name;
        stage->constants = ARENA_NEW(arena, uint32_t, interface->uniform_words);
        stage->textures = ARENA_NEW(arena, TextureLink, interface->textures.count);
        for (size_t i = 0; i < interface->textures.count; i++)
            bind_texture(binder, &interface->textures.items[i], &stage->textures[i]);
        for (size_t i = 0; i < interface->uniforms.count; i++)
            if (!bind_uniform(binder, stage, &interface->uniforms.items[i])) return false;
    }
    return true;
}

static const uint32_t *fill_uniforms(const StageBinding *stage, bool linear, Globals *globals, Arena *arena) {
    uint32_t *block = arena_allocate(arena, 1, stage->kernel->uniform_size);
    memcpy(block, stage->constants, stage->kernel->interface.uniform_words * sizeof *block);
    for (size_t i = 0; i < stage->uniforms.count; i++) {
        const UniformLink *link = &stage->uniforms.items[i];
        uint32_t *words = block + link->uniform->offset;
        if (link->global)
            global_uniform_write(link->global, globals, link->uniform, words);
        else if (link->texel_size_of.source != SOURCE_NONE)
            write_vector(texel_size(*globals_texture(globals, link->texel_size_of)), link->uniform, words);
        else if (!material_value_write(link->animated, globals->seconds, linear, link->uniform, words))
            return NULL;
    }
    kernel_prepare(stage->kernel, block);
    return block;
}

static const Sampler **fill_samplers(const StageBinding *stage, bool linear, Globals *globals, Graph *graph,
                                     Arena *arena) {
    const StageInterface *interface = &stage->kernel->interface;
    const Sampler **samplers = ARENA_NEW(arena, const Sampler *, interface->textures.count);
    for (size_t i = 0; i < interface->textures.count; i++) {
        const TextureLink *link = &stage->textures[i];
        samplers[i] = &link->sampler.head;
        if (link->id.source == SOURCE_NONE) continue;
        const SourceTexture *source = globals_texture(globals, link->id);
        const Texture *texture = source->target ? graph_read(graph, source->target) : source->texture;
        TextureSampler *sampler = ARENA_NEW(arena, TextureSampler, 1);
        if (texture)
            texture_bind(sampler, texture, interface->textures.items[i].shape,
                         source->state ? *source->state : link->sampler.state, linear);
        else
            texture_bind_colour(sampler, (const float *)&source->colour);
        samplers[i] = &sampler->head;
    }
    return samplers;
}

bool program_prepare_draw(const Program *program, Globals *globals, Graph *graph, Arena *arena, Draw *draw) {
    draw->state = program->animated_state ? state_at(program, globals->seconds) : program->state;
    for (int s = 0; s < STAGE_COUNT; s++) {
        const StageBinding *stage = &program->stages[s];
        if (!stage->kernel) continue;
        draw->stages[s] = (DrawStage){stage->kernel, fill_uniforms(stage, program->linear, globals, arena),
                                      fill_samplers(stage, program->linear, globals, graph, arena)};
        if (!draw->stages[s].uniforms) return false;
    }
    return true;
}

bool program_reads(const Program *program, const char *name) {
    for (int s = 0; s < STAGE_COUNT; s++) {
        const StageBinding *stage = &program->stages[s];
        if (!stage->kernel) continue;
        const StageInterface *interface = stage->named ? stage->named : &stage->kernel->interface;
        for (size_t i = 0; i < interface->uniforms.count; i++)
            if (strcmp(interface->uniforms.items[i].name, name) == 0) return true;
        for (size_t i = 0; i < interface->textures.count; i++)
            if (strcmp(interface->textures.items[i].name, name) == 0) return true;
    }
    return false;
}

bool program_overwrites(const Program *program) {
    const Kernel *fragment = program->stages[STAGE_FRAGMENT].kernel;
    if (!fragment || program->animated_state) return false;
    if (interface_discards(&fragment->interface)) return false;
    const RenderState *state = &program->state;
    CompareFunction stencil = state->stencil.front.compare;
    return state->blend_colour.source == BLEND_ONE && state->blend_colour.destination == BLEND_ZERO &&
           state->blend_colour.operation == BLEND_ADD && state->colour_mask == COLOUR_MASK_ALL &&
           (stencil == COMPARE_ALWAYS || stencil == COMPARE_DISABLED);
}
