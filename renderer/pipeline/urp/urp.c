// The names that shaders know URP by.
#include "renderer/pipeline/urp/urp.h"

#include "renderer/pipeline/urp/universal.h"

static const LightMode LIGHT_MODES[] = {
    {"SRPDefaultUnlit", ROLE_UNLIT},
    {"", ROLE_UNLIT},
    {"UniversalForward", ROLE_LIT},
    {"UniversalForwardOnly", ROLE_LIT},
    {"LightweightForward", ROLE_LIT},
    {"ShadowCaster", ROLE_SHADOW_CASTER, "UNITY_PASS_SHADOWCASTER"},
    {"DepthOnly", ROLE_DEPTH},
    {"DepthNormals", ROLE_DEPTH_NORMALS},
    {"DepthNormalsOnly", ROLE_DEPTH_NORMALS},
    // A shader for the 2D renderer alone is better drawn than not.
    {"Universal2D", ROLE_UNLIT, NULL, ROLE_LIT},

    {.tag = "Always", .rejected = true},
    {.tag = "ForwardBase", .rejected = true},
    {.tag = "PrepassBase", .rejected = true},
    {.tag = "Vertex", .rejected = true},
    {.tag = "VertexLM", .rejected = true},
    {.tag = "VertexLMRGBM", .rejected = true},

    // No renderer feature is needed to explain these.
    {"ForwardAdd"},
    {"Deferred"},
    {"PrepassFinal"},
    {"ShadowCollector"},
    {"Meta"},
    {"MotionVectors"},
    {"XRMotionVectors"},
    {"NormalsRendering"},
    {"SceneSelectionPass"},
    {"ScenePickingPass"},
    {"Picking"},
    {"Never"},
};

static const char *const MACROS[] = {"UNITY_LIGHTMAP_FULL_HDR"};

static const char *const KEYWORDS[] = {
    "_MAIN_LIGHT_SHADOWS",
    "_MAIN_LIGHT_SHADOWS_CASCADE",
    "_ADDITIONAL_LIGHTS",
    "_ADDITIONAL_LIGHTS_VERTEX",
    "_ADDITIONAL_LIGHT_SHADOWS",
    "_SHADOWS_SOFT",
    "_SHADOWS_SOFT_LOW",
    "_SHADOWS_SOFT_MEDIUM",
    "_SHADOWS_SOFT_HIGH",
    "_LIGHT_COOKIES",
    "LIGHTMAP_ON",
    "DIRLIGHTMAP_COMBINED",
    "_REFLECTION_PROBE_BOX_PROJECTION",
    "_REFLECTION_PROBE_BLENDING",
    "_CASTING_PUNCTUAL_LIGHT_SHADOW",
};

#define FIELD(field) GLOBAL_FIELD(UniversalGlobals, field)
// The float whose bits, as asuint reads them, are the number 1: the default rendering layer.
#define FIRST_LAYER 0x1p-149f

static const GlobalUniform UNIFORMS[] = {
    {"_TimeParameters", FIELD(time_parameters), USE_TIME},
    {"_LastTimeParameters", FIELD(time_parameters), USE_TIME},
    {"_ScaledScreenParams", FIELD(shared.camera.screen_params)},
    {"_BlitTextureSize", FIELD(shared.camera.screen_params)},
    {"_ScreenSize", FIELD(screen_size)},
    {"unity_MatrixInvP", FIELD(shared.view.inverse_projection)},
    {"unity_MatrixInvVP", FIELD(shared.view.inverse_view_projection)},
    {"unity_MatrixPreviousM", FIELD(shared.object.to_world)},
    {"unity_MatrixPreviousMI", FIELD(shared.object.from_world)},
    {"unity_RendererBounds_Min", FIELD(bounds_low)},
    {"unity_RendererBounds_Max", FIELD(bounds_high)},
    {"_AlphaToMaskAvailable", FIELD(alpha_to_mask)},
    {"_DrawObjectPassData", FIELD(pass_data)},
    {"_GlossyEnvironmentColor", FIELD(environment_colour), USE_AMBIENT},
    {"_GlossyEnvironmentCubeMap_HDR", FIELD(shared.sky_decoding)},

    {"_MainLightPosition", FIELD(shared.light_vector)},
    {"_MainLightColor", FIELD(shared.light_colour)},
    {"_MainLightWorldToShadow", FIELD(sun.to_shadow)},
    {"_MainLightShadowParams", FIELD(sun.shadow_params)},
    {"_MainLightShadowData", FIELD(sun.shadow_params)},
    {"_MainLightShadowmapSize", FIELD(sun.atlas.size)},
    {"_MainLightShadowOffset0", FIELD(sun.atlas.offsets[0])},
    {"_MainLightShadowOffset1", FIELD(sun.atlas.offsets[1])},
    {"_CascadeShadowSplitSpheres0", FIELD(sun.spheres[0])},
    {"_CascadeShadowSplitSpheres1", FIELD(sun.spheres[1])},
    {"_CascadeShadowSplitSpheres2", FIELD(sun.spheres[2])},
    {"_CascadeShadowSplitSpheres3", FIELD(sun.spheres[3])},
    {"_CascadeShadowSplitSphereRadii", FIELD(sun.radii)},
    {"_MainLightWorldToLight", FIELD(sun.to_cookie)},
    {"_MainLightCookieTextureFormat", FIELD(sun.cookie_format)},

    {"unity_LightData", FIELD(lights.data)},
    {"unity_LightIndices", FIELD(indices)},
    {"_AdditionalLightsCount", FIELD(lights.count)},
    {"_AdditionalLightsPosition", FIELD(lights.position)},
    {"_AdditionalLightsColor", FIELD(lights.colour)},
    {"_AdditionalLightsAttenuation", FIELD(lights.attenuation)},
    {"_AdditionalLightsSpotDir", FIELD(lights.direction)},
    {"_AdditionalShadowParams", FIELD(lights.shadow_params)},
    {"_AdditionalLightsWorldToShadow", FIELD(lights.to_shadow)},
    {"_AdditionalShadowFadeParams", FIELD(lamp_fade)},
    {"_AdditionalShadowmapSize", FIELD(lamp_atlas.size)},
    {"_AdditionalShadowOffset0", FIELD(lamp_atlas.offsets[0])},
    {"_AdditionalShadowOffset1", FIELD(lamp_atlas.offsets[1])},
    {"_AdditionalLightsCookieEnableBits", FIELD(lights.cookie_bits)},
    {"_AdditionalLightsCookieAtlasUVRects", FIELD(lights.cookie_place)},
    {"_AdditionalLightsLightTypes", FIELD(lights.type)},
    {"_AdditionalLightsWorldToLights", FIELD(lights.to_cookie)},

    {"_ShadowBias", FIELD(shadow_bias), USE_SHADOW_BIAS},
    {"_LightDirection", FIELD(caster_direction)},
    {"_LightPosition", FIELD(caster_position)},

    {.name = "_ScaleBiasRt", .constant = {-1, 1, -1, 1}},
    {.name = "_BlitScaleBias", .constant = {1, 1, 0, 0}},
    {.name = "_BlitScaleBiasRt", .constant = {1, 1, 0, 0}},
    {.name = "_RTHandleScale", .constant = {1, 1, 1, 1}},
    {.name = "_GlobalMipBias", .constant = {0, 1}},
    {.name = "unity_RenderingLayer", .constant = {FIRST_LAYER}},
    {.name = "_MainLightLayerMask", .constant = {1}},
    {.name = "unity_SpriteColor", .constant = {1, 1, 1, 1}},
    {.name = "unity_SpriteProps", .constant = {1, 1, -1, 0}},
};

static const GlobalTexture TEXTURES[] = {
    {"_CameraNormalsTexture", SOURCE_NORMALS, FILTER_POINT},
    {"_CameraOpaqueTexture", SOURCE_OPAQUE},
    {"_MainLightShadowmapTexture", SOURCE_DIRECTIONAL_SHADOW},
    {"_AdditionalLightsShadowmapTexture", SOURCE_SHADOW},
    {"_MainLightCookieTexture", SOURCE_COOKIE},
    {"_AdditionalLightsCookieAtlasTexture", SOURCE_OTHER_COOKIES},
    {"_GlossyEnvironmentCubeMap", SOURCE_SKY_REFLECTION, FILTER_TRILINEAR},
    {"_BlitTexture", SOURCE_IMAGE},
    {"_SourceTex", SOURCE_IMAGE},
    {"_CameraColorTexture", SOURCE_IMAGE},
};

const PipelineDescriptor URP_PIPELINE = {
    .dialect = {.name = "urp",
                .title = "URP",
                .light_modes = LIGHT_MODES,
                .light_mode_count = COUNT_OF(LIGHT_MODES),
                .rejection = "in URP, a shader for the built-in pipeline",
                .has_features = true,
                .macros = MACROS,
                .macro_count = COUNT_OF(MACROS),
                .shadow_keywords = {"_MAIN_LIGHT_SHADOWS", "_SHADOWS_SOFT_LOW", "_SHADOWS_SOFT"}},
    .keywords = KEYWORDS,
    .keyword_count = COUNT_OF(KEYWORDS),
    .globals = {.uniforms = UNIFORMS,
                .uniform_count = COUNT_OF(UNIFORMS),
                .textures = TEXTURES,
                .texture_count = COUNT_OF(TEXTURES)},
    .globals_size = sizeof(UniversalGlobals),
    .linear_intensity = true,
    .plan = universal_plan,
    .record = universal_record,
};
