// `#pragma surface`: its options, and the state and keywords of the passes that it stands for.
#include "renderer/compiler/shaderlab/grammar.h"

#include <string.h>

// Options for realtime lightmaps, deferred shading and instancing change nothing here, so they have no row.
static const Choice FLAGS[] = {
    {"alpha", SURFACE_ALPHA_AUTO},
    {"alpha:auto", SURFACE_ALPHA_AUTO},
    {"alpha:blend", SURFACE_ALPHA_FADE},
    {"alpha:fade", SURFACE_ALPHA_FADE},
    {"alpha:premul", SURFACE_ALPHA_PREMULTIPLY},
    {"decal:add", SURFACE_DECAL_ADD},
    {"decal:blend", SURFACE_DECAL_BLEND},
    {"keepalpha", SURFACE_KEEP_ALPHA},
    {"addshadow", SURFACE_ADD_SHADOW},
    {"fullforwardshadows", SURFACE_FULL_SHADOWS},
    {"noshadow", SURFACE_NO_SHADOW},
    {"noambient", SURFACE_NO_AMBIENT},
    {"novertexlights", SURFACE_NO_VERTEX_LIGHTS},
    {"noforwardadd", SURFACE_NO_FORWARD_ADD},
    {"exclude_path:forward", SURFACE_NO_FORWARD},
    {"nofog", SURFACE_NO_FOG},
    {"nolightmap", SURFACE_NO_LIGHTMAP | SURFACE_NO_DIRECTIONAL_LIGHTMAP},
    {"nodirlightmap", SURFACE_NO_DIRECTIONAL_LIGHTMAP},
    {"halfasview", SURFACE_HALF_AS_VIEW},
    {},
};

static const char *value_of(const char *option, const char *start) {
    size_t size = strlen(start);
    return !strncasecmp(option, start, size) && option[size] ? option + size : NULL;
}

// Editors that format code put spaces round the colon in `vertex:vert`.
static const char *take_option(Arena *arena, const TextList *words, size_t *next) {
    const char *option = words->items[(*next)++];
    for (int piece = 0; piece < 2 && *next < words->count && *option; piece++) {
        if (option[strlen(option) - 1] != ':' && words->items[*next][0] != ':') break;
        option = arena_format(arena, "%s%s", option, words->items[(*next)++]);
    }
    return option;
}

void read_surface_pragma(Arena *arena, const Directive *directive, SurfaceOptions *options, ShaderPass *pass) {
    const TextList *words = &directive->words;
    *options = (SurfaceOptions){{words->items[2], directive->line}, words->count > 3 ? words->items[3] : ""};
    for (size_t next = 4; next < words->count;) {
        const char *option = take_option(arena, words, &next), *value;
        for (const Choice *flag = FLAGS; flag->name; flag++)
            if (!strcasecmp(option, flag->name)) options->flags |= (unsigned)flag->value;
        if ((value = value_of(option, "vertex:"))) options->vertex = value;
        if ((value = value_of(option, "finalcolor:"))) options->final_color = value;
        if ((value = value_of(option, "alphatest:"))) options->alpha_cutoff = value;
        if ((value = value_of(option, "tessellate:"))) options->tessellate = value;
        if ((value = value_of(option, "tessphong:"))) options->phong = value;
    }
    if ((options->flags & SURFACE_ALPHA_AUTO) && !(options->flags & SURFACE_BLENDED)) {
        bool physical = !strcmp(options->lighting, "Standard") || !strcmp(options->lighting, "StandardSpecular");
        options->flags |= physical ? SURFACE_ALPHA_PREMULTIPLY : SURFACE_ALPHA_FADE;
    }
    if (options->flags & SURFACE_NO_FORWARD) refuse_pass(pass, (Refusal){"deferred shading", directive->line});
}

static void set_forward_state(const SurfaceOptions *options, bool additive, StateValue *state) {
    bool blended = options->flags & SURFACE_BLENDED;
    int source = options->flags & (SURFACE_ALPHA_FADE | SURFACE_DECAL_BLEND) ? UNITY_SOURCE_ALPHA : UNITY_ONE;
    int destination = additive || (options->flags & SURFACE_DECAL_ADD) ? UNITY_ONE : UNITY_ONE_MINUS_SOURCE_ALPHA;
    if (blended || additive) {
        state_set_blend(state, source, destination);
        state[STATE_Z_WRITE] = (StateValue){0};
    }
    if (options->flags & (SURFACE_ALPHA_FADE | SURFACE_ALPHA_PREMULTIPLY) || options->alpha_cutoff)
        state[STATE_COLOR_MASK] = (StateValue){UNITY_MASK_RGB};
}

bool make_surface_pass(Arena *arena, const SurfaceOptions *options, SurfacePass kind, ShaderPass *pass) {
    unsigned flags = options->flags;
    bool receives_shadows = !(flags & (SURFACE_NO_SHADOW | SURFACE_ALPHA_FADE | SURFACE_ALPHA_PREMULTIPLY));
    const char *tag;
    pass->surface = true;
    pass->name = "FORWARD";
    if (kind == SURFACE_BASE) {
        tag = "ForwardBase";
        set_forward_state(options, false, pass->state);
        add_pipeline_keywords(arena, pass, "multi_compile_fwdbase");
        if (!receives_shadows) remove_keyword(pass, "SHADOWS_SCREEN");
        if (flags & SURFACE_NO_AMBIENT) remove_keyword(pass, "LIGHTPROBE_SH");
        if (flags & SURFACE_NO_VERTEX_LIGHTS) remove_keyword(pass, "VERTEXLIGHT_ON");
        if (flags & SURFACE_NO_LIGHTMAP) remove_keyword(pass, "LIGHTMAP_ON");
        if (flags & SURFACE_NO_DIRECTIONAL_LIGHTMAP) remove_keyword(pass, "DIRLIGHTMAP_COMBINED");
    } else if (kind == SURFACE_ADD) {
        if (flags & SURFACE_NO_FORWARD_ADD) return false;
        tag = "ForwardAdd";
        set_forward_state(options, true, pass->state);
        bool shadows = receives_shadows && (flags & SURFACE_FULL_SHADOWS);
        add_pipeline_keywords(arena, pass, shadows ? "multi_compile_fwdadd_fullshadows" : "multi_compile_fwdadd");
    } else {
        if (!(flags & SURFACE_ADD_SHADOW)) return false;
        tag = "ShadowCaster";
        pass->name = "SHADOWCASTER";
        pass->state[STATE_Z_WRITE] = (StateValue){1};
        pass->state[STATE_Z_TEST] = (StateValue){UNITY_LESS_EQUAL};
        add_pipeline_keywords(arena, pass, "multi_compile_shadowcaster");
    }
    if (kind != SURFACE_CASTER && !(flags & SURFACE_NO_FOG)) add_pipeline_keywords(arena, pass, "multi_compile_fog");
    *LIST_PUSH(arena, pass->tags) = (ShaderTag){"LightMode", tag};
    return true;
}
