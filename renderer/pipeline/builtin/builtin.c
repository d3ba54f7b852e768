// The names that shaders know the built-in pipeline by.
#include "renderer/pipeline/builtin/builtin.h"

#include "renderer/pipeline/builtin/forward.h"

static const LightMode LIGHT_MODES[] = {
    {"Always", ROLE_UNLIT},
    {"", ROLE_UNLIT},
    {"SRPDefaultUnlit", ROLE_UNLIT},
    {"ForwardBase", ROLE_LIT, "UNITY_PASS_FORWARDBASE"},
    {"ForwardAdd", ROLE_EXTRA_LIGHT, "UNITY_PASS_FORWARDADD"},
    {"ShadowCaster", ROLE_SHADOW_CASTER, "UNITY_PASS_SHADOWCASTER"},
    {"Vertex", ROLE_VERTEX_LIT, NULL, ROLE_LIT},
};

// The default graphics tier's.
static const char *const MACROS[] = {
    "UNITY_PBS_USE_BRDF1",
    "UNITY_SPECCUBE_BOX_PROJECTION",
    "UNITY_SPECCUBE_BLENDING",
    "UNITY_ENABLE_DETAIL_NORMALMAP",
    "UNITY_ENABLE_REFLECTION_BUFFERS",
    "UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS",
    "UNITY_LIGHTMAP_FULL_HDR",
};

static const char *const KEYWORDS[] = {
    "DIRECTIONAL",
    "POINT",
    "SPOT",
    "LIGHTPROBE_SH",
    "VERTEXLIGHT_ON",
    "SHADOWS_SCREEN",
    "SHADOWS_DEPTH",
    "SHADOWS_CUBE",
    "SHADOWS_SOFT",
    "DIRECTIONAL_COOKIE",
    "POINT_COOKIE",
    "LIGHTMAP_ON",
    "DIRLIGHTMAP_COMBINED",
    "SHADERCAST_SHADOW_MASK",
    "SHADERCAST_BOX_PROJECTION",
    "SHADERCAST_PROBE_BLENDING",
};

#define FIELD(field) GLOBAL_FIELD(ForwardGlobals, field)

static const GlobalUniform UNIFORMS[] = {
    {"_LightPositionRange", FIELD(light.position_range)},
    {"_LightProjectionParams", FIELD(light.projection_params)},
    {"unity_WorldToLight", FIELD(light.from_world)},
    {"_LightMatrix0", FIELD(light.from_world)},
    {"unity_WorldToShadow", FIELD(light.to_shadow)},
    {"_LightShadowData", FIELD(light.shadow_data)},
    {"unity_ShadowFadeCenterAndType", FIELD(light.fade_centre)},
    {"unity_ShadowSplitSpheres", FIELD(light.cascade_spheres)},
    {"unity_ShadowSplitSqRadii", FIELD(light.cascade_radii)},
    {"unity_LightShadowBias", FIELD(shadow_bias), USE_SHADOW_BIAS},

    {"unity_4LightPosX0", FIELD(vertex_lights.x), USE_LESSER_LIGHTS},
    {"unity_4LightPosY0", FIELD(vertex_lights.y), USE_LESSER_LIGHTS},
    {"unity_4LightPosZ0", FIELD(vertex_lights.z), USE_LESSER_LIGHTS},
    {"unity_4LightAtten0", FIELD(vertex_lights.falloff), USE_LESSER_LIGHTS},
    {"unity_LightColor", FIELD(vertex_lights.colour), USE_LESSER_LIGHTS},
    {"unity_LightPosition", FIELD(vertex_lights.position), USE_LESSER_LIGHTS},
    {"unity_LightAtten", FIELD(vertex_lights.attenuation), USE_LESSER_LIGHTS},
    {"unity_SpotDirection", FIELD(vertex_lights.direction), USE_LESSER_LIGHTS},
    {"unity_VertexLightParams", FIELD(vertex_lights.count), USE_LESSER_LIGHTS},
};

static const GlobalTexture TEXTURES[] = {
    {"_LastCameraDepthTexture", SOURCE_DEPTH, FILTER_POINT},
    {"_CameraDepthNormalsTexture", SOURCE_NORMALS, FILTER_POINT},
    {"_DirectionalShadowMap", SOURCE_DIRECTIONAL_SHADOW},
    {"_ShadowMapTexture", SOURCE_SHADOW},
    {"_LightTexture0", SOURCE_COOKIE},
    {"_LightTextureB0", SOURCE_FALLOFF},
    {"_DitherMaskLOD", SOURCE_DITHER, FILTER_POINT, true},
    {"_DitherMaskLOD2D", SOURCE_DITHER_2D, FILTER_POINT, true},
    {"_GrabTexture", SOURCE_GRAB},
};

const PipelineDescriptor BUILTIN_PIPELINE = {
    .dialect = {.name = "builtin",
                .title = "the built-in pipeline",
                .light_modes = LIGHT_MODES,
                .light_mode_count = COUNT_OF(LIGHT_MODES),
                .macros = MACROS,
                .macro_count = COUNT_OF(MACROS),
                .usual_keywords = {"DIRECTIONAL", "LIGHTPROBE_SH"},
                .shadow_keywords = {"SHADOWS_SCREEN"}},
    .keywords = KEYWORDS,
    .keyword_count = COUNT_OF(KEYWORDS),
    .globals = {.uniforms = UNIFORMS,
                .uniform_count = COUNT_OF(UNIFORMS),
                .textures = TEXTURES,
                .texture_count = COUNT_OF(TEXTURES)},
    .globals_size = sizeof(ForwardGlobals),
    .plan = forward_plan,
    .record = forward_record,
};
