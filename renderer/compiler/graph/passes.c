// A target's surface options as ShaderLab: its tags, state, keywords and passes.
#include "renderer/compiler/graph/target.h"

#include <string.h>

#define NAME_IN(names, index) ((names)[(size_t)(index) < COUNT_OF(names) ? (index) : 0])

static const char *const FACTORS[] = {"Zero",
                                      "One",
                                      "DstColor",
                                      "SrcColor",
                                      "OneMinusDstColor",
                                      "SrcAlpha",
                                      "OneMinusSrcColor",
                                      "DstAlpha",
                                      "OneMinusDstAlpha",
                                      "SrcAlphaSaturate",
                                      "OneMinusSrcAlpha"};
static const char *const TESTS[] = {"Always",  "Never",    "Less",   "Equal", "LEqual",
                                    "Greater", "NotEqual", "GEqual", "Always"};
static const char *const CULLS[] = {"Off", "Front", "Back"};
// Shader Graph numbers the factors in its own order.
#define FACTOR_CHOICES                                                                                                 \
    "|One|Zero|SrcColor|SrcAlpha|DstColor|DstAlpha|OneMinusSrcColor|OneMinusSrcAlpha|OneMinusDstColor|"                \
    "OneMinusDstAlpha"

// What a material has when it may override the graph.
static const char *add_setting(Translation *translation, const GraphTarget *target, const char *name,
                               const char *keyword, int value) {
    name = arena_format(translation->arena, "%s%s", target->is_built_in ? "_BUILTIN" : "", name);
    if (is_first(translation, &translation->listed, name))
        write_text(translation, &translation->properties, "[HideInInspector] %s%s (\"\", Float) = %d\n",
                   keyword ? arena_format(translation->arena, "[Toggle(%s)] ", keyword) : "", name, value);
    return name;
}

static void add_options(Translation *translation, const GraphTarget *target) {
    const struct {
        const char *keyword, *setting;
        bool on;
    } OPTIONS[] = {
        {"_SURFACE_TYPE_TRANSPARENT", "_Surface", target->is_transparent},
        {"_ALPHATEST_ON", "_AlphaClip", target->clips},
        {"_ALPHAPREMULTIPLY_ON", "_Premultiply", target->premultiplies},
        {"_ALPHAMODULATE_ON", "_Modulate", target->modulates},
        {"_SPECULAR_SETUP", "_SpecularSetup", target->is_specular},
        {"_RECEIVE_SHADOWS_OFF", "_IgnoreShadows", !target->receives_shadows},
    };
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        if (!target->materials_choose) {
            if (OPTIONS[i].on) declare_macro(translation, OPTIONS[i].keyword);
            continue;
        }
        const char *keyword =
            arena_format(translation->arena, "%s%s", target->is_built_in ? "_BUILTIN" : "", OPTIONS[i].keyword);
        write_text(translation, &translation->listing.keywords, "#pragma shader_feature _ %s\n", keyword);
        add_setting(translation, target, OPTIONS[i].setting, keyword, OPTIONS[i].on);
    }
    if (target->is_coated) declare_macro(translation, "_CLEARCOAT");
    if (target->is_tinted) declare_macro(translation, "GRAPH_TINTED");
}

static const char *setting(Translation *translation, const GraphTarget *target, const char *name, int value,
                           const char *word) {
    return target->materials_choose
               ? arena_format(translation->arena, "[%s]", add_setting(translation, target, name, NULL, value))
               : word;
}

static const char *source_factor(Translation *translation, const GraphTarget *target) {
    return setting(translation, target, "_SrcBlend", target->source_factor, FACTORS[target->source_factor]);
}

static const char *surface_state(Translation *translation, const GraphTarget *target) {
    const char *source = source_factor(translation, target);
    const char *destination =
        setting(translation, target, "_DstBlend", target->target_factor, FACTORS[target->target_factor]);
    const char *writes =
        setting(translation, target, "_ZWrite", target->writes_depth, target->writes_depth ? "On" : "Off");
    const char *test = setting(translation, target, "_ZTest", target->depth_test, NAME_IN(TESTS, target->depth_test));
    bool keeps_alpha = target->is_transparent && target->blend == GRAPH_BLEND_MULTIPLY && !target->materials_choose;
    return arena_format(translation->arena, "    Blend %s %s, %s %s\n    ZWrite %s\n    ZTest %s\n", source,
                        destination, keeps_alpha ? "Zero" : "One", keeps_alpha ? "One" : destination, writes, test);
}

static const char *fullscreen_state(Translation *translation, const cJSON *settings) {
    static const char FORMULA[] = "    Blend {m_BlendMode|Off|SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha|One "
                                  "OneMinusSrcAlpha|SrcAlpha One, One One|DstColor Zero|"
                                  "{m_SrcColorBlendMode" FACTOR_CHOICES "} {m_DstColorBlendMode" FACTOR_CHOICES
                                  "}, {m_SrcAlphaBlendMode" FACTOR_CHOICES "} {m_DstAlphaBlendMode" FACTOR_CHOICES
                                  "}}\n    ZWrite Off\n    ZTest Always\n";
    return expand_formula(translation, FORMULA, settings, NULL);
}

const char *target_state(Translation *translation, const GraphTarget *target) {
    static const char *const KIND_TAGS[] = {
        [SHADING_LIT] = "",
        [SHADING_UNLIT] = "",
        [SHADING_SPRITE] = " \"PreviewType\" = \"Plane\" \"CanUseSpriteAtlas\" = \"True\"",
        [SHADING_FULLSCREEN] = " \"ShaderGraphTargetId\" = \"UniversalFullscreenSubTarget\""};
    add_options(translation, target);
    const char *cull = setting(translation, target, target->is_built_in ? "_CullMode" : "_Cull", target->cull,
                               NAME_IN(CULLS, target->cull));
    return arena_format(translation->arena, "Tags { %s\"RenderType\" = \"%s\" \"Queue\" = \"%s\"%s }\nCull %s\n",
                        target->is_built_in ? "" : "\"RenderPipeline\" = \"UniversalPipeline\" ",
                        target->is_transparent ? "Transparent" : "Opaque",
                        target->is_transparent ? "Transparent"
                        : target->clips        ? "AlphaTest"
                                               : "Geometry",
                        target->is_card ? " \"PreviewType\" = \"Plane\"" : KIND_TAGS[target->shading], cull);
}

typedef struct GeneratedPass {
    const char *name, *light_mode, *state, *vertex, *fragment, *pragmas;
} GeneratedPass;

static void write_pass(Translation *translation, Writing *passes, GeneratedPass pass) {
    write_text(translation, passes, "Pass {\n    Name \"%s\"\n", pass.name);
    if (pass.light_mode) write_text(translation, passes, "    Tags { \"LightMode\" = \"%s\" }\n", pass.light_mode);
    write_text(translation, passes,
               "%s    HLSLPROGRAM\n    #pragma vertex %s\n    #pragma fragment %s\n%s    ENDHLSL\n}\n", pass.state,
               pass.vertex, pass.fragment, pass.pragmas);
}

static void write_universal_passes(Translation *translation, const GraphTarget *target, Writing *passes) {
    static const char LIGHTS[] = "    #pragma multi_compile_fog\n    #include_with_pragmas "
                                 "\"Packages/com.unity.render-pipelines.universal/Shaders/LightKeywords.hlsl\"\n";
    static const char CASTING[] =
        "    #pragma multi_compile GRAPH_SHADOW_PASS\n    #pragma multi_compile _ _CASTING_PUNCTUAL_LIGHT_SHADOW\n";
    static const char DEPTH[] = "    #pragma multi_compile GRAPH_DEPTH_PASS\n";
    const char *state = surface_state(translation, target);
    write_pass(translation, passes,
               target->shading == SHADING_LIT
                   ? (GeneratedPass){"Universal Forward", "UniversalForward", state, "GraphPlace", "GraphLit", LIGHTS}
                   : (GeneratedPass){"Universal Forward", NULL, state, "GraphPlace", "GraphUnlit",
                                     "    #pragma multi_compile_fog\n"});
    if (target->casts_shadows || target->materials_choose)
        write_pass(
            translation, passes,
            (GeneratedPass){"ShadowCaster", "ShadowCaster", "    ColorMask 0\n", "GraphCast", "GraphDepth", CASTING});
    if (!target->writes_depth && !target->materials_choose) return;
    write_pass(translation, passes,
               (GeneratedPass){"DepthOnly", "DepthOnly", "    ColorMask 0\n", "GraphPlace", "GraphDepth", DEPTH});
    write_pass(translation, passes,
               (GeneratedPass){"DepthNormals", "DepthNormals", "", "GraphPlace", "GraphNormal", DEPTH});
}

static void write_built_in_passes(Translation *translation, const GraphTarget *target, Writing *passes) {
    static const char BASE[] = "    #pragma multi_compile_fwdbase\n    #pragma multi_compile_fog\n";
    static const char ADDED[] = "    #pragma multi_compile_fwdadd_fullshadows\n    #pragma multi_compile_fog\n";
    static const char CASTING[] =
        "    #pragma multi_compile GRAPH_SHADOW_PASS\n    #pragma multi_compile_shadowcaster\n";
    bool is_lit = target->shading == SHADING_LIT;
    write_pass(translation, passes,
               (GeneratedPass){"BuiltIn Forward", "ForwardBase", surface_state(translation, target), "GraphPlace",
                               is_lit ? "GraphLit" : "GraphUnlit", is_lit ? BASE : ""});
    const char *adding = arena_format(translation->arena, "    Blend %s One, Zero One\n    ZWrite Off\n",
                                      source_factor(translation, target));
    if (is_lit)
        write_pass(translation, passes,
                   (GeneratedPass){"BuiltIn ForwardAdd", "ForwardAdd", adding, "GraphPlace", "GraphLit", ADDED});
    if (target->casts_shadows)
        write_pass(
            translation, passes,
            (GeneratedPass){"ShadowCaster", "ShadowCaster", "    ColorMask 0\n", "GraphCast", "GraphDepth", CASTING});
}

const char *target_passes(Translation *translation, const GraphTarget *target) {
    Writing passes = {};
    if (target->shading == SHADING_FULLSCREEN)
        write_pass(translation, &passes,
                   (GeneratedPass){"DrawProcedural", NULL, fullscreen_state(translation, target->fullscreen),
                                   "GraphCover", "GraphFullscreen", ""});
    else if (target->is_built_in)
        write_built_in_passes(translation, target, &passes);
    else
        write_universal_passes(translation, target, &passes);
    return written(&passes);
}
