#include "renderer/compiler/fixed_function.h"

#include <string.h>

#define DEFINE(...) (*LIST_PUSH(arena, *defines) = arena_format(arena, __VA_ARGS__))

static const char *or_black(const char *color) { return color ? color : "float4(0, 0, 0, 1)"; }

static const char *declare(Arena *arena, const char *declarations, const char *type, const char *name) {
    const char *ending = arena_format(arena, " %s;", name);
    return strstr(declarations, ending) ? declarations : arena_format(arena, "%s %s%s", declarations, type, ending);
}

static void define_lighting(const FixedFunction *fixed, Arena *arena, TextList *defines) {
    bool colored = fixed->color_material == VERTEX_COLOR_DIFFUSE;
    DEFINE("FIXED_LIGHTING");
    DEFINE("FIXED_DIFFUSE=%s", colored ? "v.color" : or_black(fixed->diffuse));
    DEFINE("FIXED_AMBIENT=%s", colored ? "v.color" : or_black(fixed->ambient));
    DEFINE("FIXED_EMISSION=%s", fixed->color_material == VERTEX_COLOR_EMISSION ? "v.color" : or_black(fixed->emission));
    DEFINE("FIXED_SPECULAR=%s", or_black(fixed->specular));
    DEFINE("FIXED_SHININESS=%s", fixed->shininess ? fixed->shininess : "0");
    if (fixed->separate_specular) DEFINE("FIXED_SEPARATE_SPECULAR");
}

void fixed_function_define(const FixedFunction *fixed, Arena *arena, TextList *defines) {
    const char *uniforms = "", *coordinates = "", *stages = "";
    for (size_t i = 0; i < fixed->uniforms.count; i++)
        uniforms = declare(arena, uniforms, "float4", fixed->uniforms.items[i]);
    for (size_t i = 0; i < fixed->stage_count; i++) {
        const TextureStage *stage = &fixed->stages[i];
        bool cube = stage->type == PROPERTY_CUBE;
        const char *tiling = arena_format(arena, "%s_ST", stage->texture);
        const char *at = cube ? "reflection" : fixed->second_uv[i] ? "v.texcoord1" : "v.texcoord";
        uniforms = declare(arena, declare(arena, uniforms, "float4", tiling), cube ? "samplerCUBE" : "sampler2D",
                           stage->texture);
        if (stage->matrix) {
            uniforms = declare(arena, uniforms, "float4x4", stage->matrix);
            at = arena_format(arena, "mul(%s, %s)", stage->matrix, at);
        }
        coordinates = arena_format(arena, "%s o.at[%zu] = Tile(%s, %s);", coordinates, i, at, tiling);
        stages = arena_format(arena, "%s STAGE(%s(%s, i.at[%zu].%s), %s, %s, %s)", stages, cube ? "texCUBE" : "tex2D",
                              stage->texture, i, cube ? "xyz" : "xy", stage->constant, stage->color, stage->alpha);
    }
    DEFINE("FIXED_UNIFORMS=%s", uniforms);
    DEFINE("FIXED_COORDINATES=%s", coordinates);
    DEFINE("FIXED_STAGES=%s", stages);
    DEFINE("FIXED_COLOR=%s", fixed->color ? fixed->color : "v.color");
    DEFINE("FIXED_FOG_COLOR=%s", fixed->fog_color ? fixed->fog_color : "unity_FogColor");
    if (fixed->alpha_test) DEFINE("FIXED_ALPHA_TEST=%s", fixed->alpha_test);
    if (fixed->lighting) define_lighting(fixed, arena, defines);
}
