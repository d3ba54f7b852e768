// Studies a surface shader's functions and structs, and defines the macros that surface-stages.hlsl is written in.
#include "renderer/compiler/surface/surface.h"

#include <ctype.h>
#include <string.h>

typedef struct Generator {
    const SurfaceOptions *options;
    HlslUnit *unit;
    Arena *arena;
    TextList *defines;
    Error *error;
    HlslFields appdata;
    bool vertex_writes_input;
    // Each is the statements of one macro.
    TextList uniforms, varyings, writes, reads;
} Generator;

#define ADD(generator, list, ...) (*LIST_PUSH((generator)->arena, list) = arena_format((generator)->arena, __VA_ARGS__))
#define DEFINE(generator, ...) ADD(generator, *(generator)->defines, __VA_ARGS__)

void surface_define_options(const SurfaceOptions *options, Arena *arena, TextList *defines) {
    static const struct {
        SurfaceFlag flags;
        const char *define;
    } MACROS[] = {
        {SURFACE_ALPHA_FADE, "_ALPHABLEND_ON"},
        {SURFACE_ALPHA_PREMULTIPLY, "_ALPHAPREMULTIPLY_ON"},
        {SURFACE_BLENDED, "SURFACE_BLENDS"},
        {SURFACE_NO_FOG, "SURFACE_NO_FOG"},
        {SURFACE_HALF_AS_VIEW, "SURFACE_HALF_AS_VIEW"},
    };
    for (size_t i = 0; i < COUNT_OF(MACROS); i++)
        if (options->flags & MACROS[i].flags) *LIST_PUSH(arena, *defines) = MACROS[i].define;
    if (!(options->flags & (SURFACE_BLENDED | SURFACE_KEEP_ALPHA)) && !options->alpha_cutoff)
        *LIST_PUSH(arena, *defines) = "SURFACE_OPAQUE";
}

static void define_statements(Generator *generator, const char *name, const TextList *statements) {
    size_t size = strlen(name) + sizeof "=";
    for (size_t i = 0; i < statements->count; i++) size += strlen(statements->items[i]);
    char *text = arena_allocate(generator->arena, size, 1), *at = stpcpy(stpcpy(text, name), "=");
    for (size_t i = 0; i < statements->count; i++) at = stpcpy(at, statements->items[i]);
    *LIST_PUSH(generator->arena, *generator->defines) = text;
}

static const HlslField *find_member(const HlslFields *members, const char *name) {
    for (size_t i = 0; i < members->count; i++)
        if (!strcmp(members->items[i].name, name)) return &members->items[i];
    return NULL;
}

// The last overload that has a fitting number of parameters.
static const HlslFunction *find_function(Generator *generator, const char *role, const char *name, size_t fewest,
                                         size_t most) {
    const HlslFunction *last = hlsl_find_function(generator->unit, name);
    for (const HlslFunction *function = last; function; function = function->next)
        if (function->parameters.count >= fewest && function->parameters.count <= most) return function;
    error_set(generator->error, ERROR_CONTENT, "the surface shader's %s function '%s' %s", role, name,
              last ? "has the wrong number of parameters" : "is not defined");
    return NULL;
}

static bool find_parameter_struct(Generator *generator, const HlslFunction *function, size_t index, const char *name,
                                  HlslFields *members) {
    return hlsl_find_struct(generator->unit, function->parameters.items[index].type, members) ||
           error_set(generator->error, ERROR_CONTENT, "parameter %zu of '%s' must be a struct", index + 1, name);
}

static void declare_uniform(Generator *generator, const char *type, const char *name) {
    if (!hlsl_has_global(generator->unit, name)) ADD(generator, generator->uniforms, "%s %s;", type, name);
}

// A member of the mesh's vertex, widened to four components. A vertex struct of the author's may leave it out.
static const char *vertex_member(Generator *generator, const char *name, const char *otherwise) {
    static const char *const PADDING[] = {"", ", 0, 0, 1", ", 0, 1", ", 1", ""};
    const HlslField *member = find_member(&generator->appdata, name);
    if (!member || member->rows != 1) return otherwise;
    return arena_format(generator->arena, "float4(v.%s%s)", name, PADDING[member->columns]);
}

static bool define_vertex(Generator *generator) {
    const char *name = generator->options->vertex, *appdata = "appdata_full", *call = "";
    if (name) {
        const HlslFunction *function = find_function(generator, "vertex", name, 1, 2);
        if (!function || !find_parameter_struct(generator, function, 0, name, &generator->appdata)) return false;
        appdata = function->parameters.items[0].type;
        generator->vertex_writes_input = function->parameters.count == 2;
        call = arena_format(generator->arena, "%s(v%s);", name, generator->vertex_writes_input ? ", surfIN" : "");
    } else {
        hlsl_find_struct(generator->unit, appdata, &generator->appdata);
    }
    if (!find_member(&generator->appdata, "vertex"))
        return error_set(generator->error, ERROR_CONTENT, "the struct '%s' needs a member named 'vertex'", appdata);
    DEFINE(generator, "SURFACE_APPDATA=%s", appdata);
    DEFINE(generator, "SURFACE_MODIFY_VERTEX=%s", call);
    DEFINE(generator, "SURFACE_NORMAL=%s.xyz", vertex_member(generator, "normal", "float4(0, 0, 1, 0)"));
    DEFINE(generator, "SURFACE_LIGHTMAP_UV=%s.xy", vertex_member(generator, "texcoord1", "float2(0, 0)"));
    DEFINE(generator, "SURFACE_TANGENT=%s", vertex_member(generator, "tangent", "float4(1, 0, 0, -1)"));
    return true;
}

// The function takes a triangle's three vertices, or nothing.
static bool define_tessellation(Generator *generator) {
    const SurfaceOptions *options = generator->options;
    const HlslFunction *function = find_function(generator, "tessellate", options->tessellate, 0, 3);
    if (!function) return false;
    DEFINE(generator, "SURFACE_TESSELLATE=%s(%s)", options->tessellate,
           function->parameters.count ? "corners[0], corners[1], corners[2]" : "");
    TextList blends = {};
    for (size_t i = 0; i < generator->appdata.count; i++) {
        const HlslField *member = &generator->appdata.items[i];
        if (member->scalar == SCALAR_FLOAT && member->rows && !member->elements)
            ADD(generator, blends, "SURFACE_BLEND(%s);", member->name);
    }
    define_statements(generator, "SURFACE_BLEND_MEMBERS", &blends);
    if (!options->phong || !find_member(&generator->appdata, "normal")) return true;
    if (!isdigit((unsigned char)options->phong[0])) declare_uniform(generator, "float", options->phong);
    DEFINE(generator, "SURFACE_PHONG=%s", options->phong);
    return true;
}

// Carries `value` from the vertex stage into a member of the surface function's input.
static void add_varying(Generator *generator, const HlslField *member, const char *value) {
    static const char *const MODIFIERS[] = {[INTERPOLATE_PERSPECTIVE] = "",
                                            [INTERPOLATE_LINEAR] = "noperspective ",
                                            [INTERPOLATE_FLAT] = "nointerpolation "};
    size_t index = generator->varyings.count;
    const char *length = member->elements ? arena_format(generator->arena, "[%d]", member->elements) : "";
    ADD(generator, generator->varyings, "%s%s%s carried%zu%s : SURFACE_%zu_INPUT0;", MODIFIERS[member->interpolation],
        member->centroid ? "centroid " : "", member->type, index, length, index);
    ADD(generator, generator->writes, "o.carried%zu = %s;", index, value);
    ADD(generator, generator->reads, "surfIN.%s = IN.carried%zu;", member->name, index);
}

// uv_X is the first UV set through X's tiling and offset, uv2_X the second, and so on.
static const char *transformed_uv(Generator *generator, const char *name) {
    static const char *const SETS[] = {"texcoord", "texcoord1", "texcoord2", "texcoord3"};
    const char *texture = name + strlen("uv");
    size_t set = *texture >= '2' && *texture <= '4' ? (size_t)(*texture++ - '1') : 0;
    const char *uv = vertex_member(generator, SETS[set], "float4(0, 0, 0, 1)");
    if (*texture != '_') return uv;
    declare_uniform(generator, "float4", arena_format(generator->arena, "%s_ST", texture));
    return arena_format(generator->arena, "float4(%s.xy * %s_ST.xy + %s_ST.zw, 0, 0)", uv, texture, texture);
}

// What the fragment stage works out for a member with one of Unity's names or semantics, or NULL.
static const char *supplied_value(const HlslField *member) {
    static const struct {
        const char *name, *value;
    } VALUES[] = {
        {"worldPos", "float4(IN.position, 1)"},
        {"viewDir", "float4(view_direction, 0)"},
        {"worldNormal", "float4(world_normal, 0)"},
        {"worldRefl", "float4(world_reflection, 0)"},
        {"screenPos", "IN.screen"},
        {"internalSurfaceTtoW0", "to_world[0]"},
        {"internalSurfaceTtoW1", "to_world[1]"},
        {"internalSurfaceTtoW2", "to_world[2]"},
    };
    if (!strcmp(member->semantic, "VFACE")) return "facing";
    if (!strcmp(member->semantic, "SV_ISFRONTFACE")) return "(facing > 0)";
    for (size_t i = 0; i < COUNT_OF(VALUES); i++)
        if (!strcmp(member->name, VALUES[i].name)) return VALUES[i].value;
    return NULL;
}

static void add_input_member(Generator *generator, const HlslField *member) {
    const char *supplied = supplied_value(member), *name = member->name, *value = NULL;
    if (supplied) {
        ADD(generator, generator->reads, "surfIN.%s = (%s)%s;", name, member->type, supplied);
        return;
    }
    if (!strcmp(member->semantic, "COLOR") || !strcmp(member->semantic, "COLOR0")) {
        value = vertex_member(generator, "color", NULL);
    } else if (!strncmp(name, "uv", strlen("uv")) && (strchr(name, '_') || !generator->vertex_writes_input)) {
        value = transformed_uv(generator, name);
    }
    if (value && member->rows == 1 && !member->elements) {
        add_varying(generator, member, arena_format(generator->arena, "(%s)%s", member->type, value));
    } else if (generator->vertex_writes_input) {
        add_varying(generator, member, arena_format(generator->arena, "surfIN.%s", name));
    }
}

static bool define_surface(Generator *generator) {
    static const char *const OUTPUTS[] = {"Albedo", "Normal", "Emission", "Occlusion"};
    const char *name = generator->options->function.name;
    const HlslFunction *function = find_function(generator, "surface", name, 2, 2);
    HlslFields inputs, outputs;
    if (!function || !find_parameter_struct(generator, function, 0, name, &inputs) ||
        !find_parameter_struct(generator, function, 1, name, &outputs))
        return false;
    DEFINE(generator, "SURFACE_FUNCTION=%s", name);
    DEFINE(generator, "SURFACE_INPUT=%s", function->parameters.items[0].type);
    DEFINE(generator, "SURFACE_OUTPUT=%s", function->parameters.items[1].type);
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++)
        if (find_member(&outputs, OUTPUTS[i])) DEFINE(generator, "SURFACE_HAS_%s", OUTPUTS[i]);
    if (!find_member(&outputs, "Normal") || !(hlsl_member_use(generator->unit, function, 1, "Normal") & HLSL_WRITTEN))
        DEFINE(generator, "SURFACE_KEEPS_NORMAL");
    for (size_t i = 0; i < inputs.count; i++) add_input_member(generator, &inputs.items[i]);
    return true;
}

// (surface, [to_eye,] gi), or the older (surface, to_light, [to_eye,] attenuation).
static bool define_lighting(Generator *generator) {
    const char *name = arena_format(generator->arena, "Lighting%s", generator->options->lighting);
    const HlslFunction *function = find_function(generator, "lighting", name, 2, 4);
    if (!function) return false;
    size_t count = function->parameters.count;
    if (strcmp(function->parameters.items[count - 1].type, "UnityGI") != 0) {
        DEFINE(generator, "SURFACE_LIGHT=%s(o, to_light, %sattenuation)", name, count == 4 ? "to_eye, " : "");
        return true;
    }
    const char *gather = arena_format(generator->arena, "%s_GI", name);
    DEFINE(generator, "SURFACE_TAKES_GI");
    DEFINE(generator, "SURFACE_GATHER_LIGHT=%s", gather);
    DEFINE(generator, "SURFACE_LIGHT=%s(o, %sgi)", name, count == 3 ? "to_eye, " : "");
    return find_function(generator, "lighting", gather, 3, 3);
}

bool surface_define_code(const SurfaceOptions *options, HlslUnit *unit, Arena *arena, TextList *defines, Error *error) {
    Generator *generator = &(Generator){options, unit, arena, defines, error};
    if (!define_vertex(generator) || !define_surface(generator) || !define_lighting(generator)) return false;
    if (options->tessellate && !define_tessellation(generator)) return false;
    if (options->final_color) {
        if (!find_function(generator, "finalcolor", options->final_color, 3, 3)) return false;
        DEFINE(generator, "SURFACE_FINAL_COLOR=%s", options->final_color);
    }
    if (options->alpha_cutoff) {
        declare_uniform(generator, "float", options->alpha_cutoff);
        DEFINE(generator, "SURFACE_CUTOFF=%s", options->alpha_cutoff);
    }
    define_statements(generator, "SURFACE_UNIFORMS", &generator->uniforms);
    define_statements(generator, "SURFACE_VARYINGS", &generator->varyings);
    define_statements(generator, "SURFACE_WRITE_VARYINGS", &generator->writes);
    define_statements(generator, "SURFACE_READ_VARYINGS", &generator->reads);
    return true;
}

const char *const *surface_entries(const SurfaceOptions *options) {
    static const char *const PLAIN[STAGE_COUNT] = {
        [STAGE_VERTEX] = "shadercast_surface_vertex", [STAGE_FRAGMENT] = "shadercast_surface_fragment"};
    static const char *const TESSELLATED[STAGE_COUNT] = {[STAGE_VERTEX] = "shadercast_surface_corner",
                                                         [STAGE_HULL] = "shadercast_surface_hull",
                                                         [STAGE_DOMAIN] = "shadercast_surface_domain",
                                                         [STAGE_FRAGMENT] = "shadercast_surface_fragment"};
    return options->tessellate ? TESSELLATED : PLAIN;
}
