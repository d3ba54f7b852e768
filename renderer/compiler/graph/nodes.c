// The node library: for each kind of node, a formula in HLSL for each output. A slot's type is in the graph's file.
// Functions named Graph* are in renderer/library/urp/include/graph/Nodes.hlsl.
//
//   $1           the input whose id is 1      {m_Field}      the number or vector in a field of the node
//   %1           the same, as a float4        {m_Field|a|b}  a if that is 0, and b if it is more
//   @1           the output whose id is 1     {m_Field=1...  with 1 where the file lacks the field, in place of 0
//
// A choice may also be by `^`, the file's Era; `~1`, whether that input is connected; `?1`, whether the
// file has it; `#`, the dynamic width less one; or `*`, how many inputs are matrices.
#include "renderer/compiler/graph/translation.h"

#include <string.h>

#define SPACE "{m_Space=2|object|view|world|tangent|world}"
#define CHANNEL(name) "IN.uv[{" name "|0|1|2|3|4|5|6|7}]"
#define SCREEN                                                                                                         \
    "{m_ScreenSpaceType|float4(IN.on_screen, 0, 0)|IN.raw_screen|float4(2 * IN.on_screen - 1, 0, "                     \
    "0)|GraphTiledScreen(IN)|float4(IN.pixel, 0, 0)}"
#define SPACE_NAME(name) "{" name "|GRAPH_OBJECT|GRAPH_VIEW|GRAPH_WORLD|GRAPH_TANGENT|GRAPH_ABSOLUTE|GRAPH_SCREEN}"
#define CHANNELS "float4({m_RedChannel}, {m_GreenChannel}, {m_BlueChannel}, {m_AlphaChannel})"
#define ANGLE "{m_Unit|$2|radians($2)}"
#define LINES(matrix) "{m_Axis|" matrix "|transpose(" matrix ")}"
// A sampler that is not connected is the texture's own.
#define SAMPLER(texture, sampler) "{~" #sampler "|$" #texture "|$" #sampler "}.samplerstate"
#define MAP(texture, sampler) "$" #texture ", " SAMPLER(texture, sampler)
#define UNPACKED(texel) "{m_TextureType|" texel "|GraphUnpack{m_NormalMapSpace|Tangent|Object}Normal(" texel ")}"
#define MIP_METHOD "Sample{m_MipSamplingMode||Level|Grad|Bias}"
#define PARTS_FROM(first) [first] = "@0.r", "@0.g", "@0.b", "@0.a"
#define OCCLUSION_MAPPING                                                                                              \
    "GraphParallaxOcclusion(IN, " MAP(2, 3) ", {m_Channel}, $4, $5, $6, {?10|1|$10}, $11, {?12|1|$12}, $7, $8)"
#define VORONOI "GraphVoronoi($0 * $2, $1, {^|2|2|{m_SGVersion|1|{m_HashType|0|1}}})"

static const GraphNodeKind KINDS[] = {
    // Artistic
    {"Blend",
     {[2] = "lerp($0, "
            "GraphBlend{m_BlendMode=15|Burn|Darken|Difference|Dodge|Divide|Exclusion|HardLight|HardMix|Lighten|"
            "LinearBurn|LinearDodge|LinearLight|LinearLightAddSub|Multiply|Negation|Overlay|PinLight|Screen|SoftLight|"
            "Subtract|VividLight|Overwrite}(%0, %1).{#|x|xy|xyz|xyzw}, {?3|1|$3})"}},
    {"ChannelMask", {[1] = "$0 * GraphChannels({m_ChannelMask=-1}).{#|x|xy|xyz|xyzw}"}},
    {"ChannelMixer",
     {[1] = "mul(float3x3({m_ChannelMixer.outRed}, {m_ChannelMixer.outGreen}, {m_ChannelMixer.outBlue}), $0)"}},
    {"ColorMask", {[3] = "1 - GraphColorGap($0, $1, $2, $4)"}},
    {"ColorspaceConversion",
     {[1] = "{m_Conversion.from|{m_Conversion.to|$0|SRGBToLinear($0)|GraphToHsv($0)}|{m_Conversion.to|LinearToSRGB($0)|"
            "$0|GraphToHsv(LinearToSRGB($0))}|{m_Conversion.to|HsvToRgb($0)|SRGBToLinear(HsvToRgb($0))|$0}}"}},
    {"Contrast", {[2] = "lerp(pow(0.5, 2.2), $0, $1)"}},
    {"Dither", {[2] = "$0 - GraphDitherThreshold($1.xy)"}},
    {"FadeTransition", {"saturate($2 + $3 * ($1 + $2 - 1))"}},
    {"Hue", {[2] = "HsvToRgb(GraphToHsv($0) + float3($1{m_HueMode| / 360|}, 0, 0))"}},
    {"InvertColors", {[1] = "abs(" CHANNELS ".{#|x|xy|xyz|xyzw} - $0)"}},
    {"NormalBlend", {[2] = "{m_BlendMode|GraphAddNormals|GraphReorientNormal}($0, $1)"}},
    {"NormalFromHeight",
     {[1] = "GraphNormalFromHeight(IN, $0, {?2|0.01|$2}, {m_OutputSpace|GRAPH_TANGENT|GRAPH_WORLD})"}},
    {"NormalFromTexture", {[5] = "GraphNormalFromTexture(" MAP(0, 2) ", $1, $3, $4)"}},
    {"NormalReconstructZ", {[2] = "normalize(float3($0, sqrt(saturate(1 - dot($0, $0)))))"}},
    {"NormalStrength", {[2] = "float3($0.xy * $1, lerp(1, $0.z, saturate($1)))"}},
    {"NormalUnpack", {[1] = "GraphUnpack{m_NormalMapSpace|Tangent|Object}Normal($0).xyz"}},
    {"ReplaceColor", {[4] = "lerp($2, $0, GraphColorGap($0, $1, $3, $5))"}},
    {"Saturation", {[2] = "lerp(Luminance($0), $0, $1)"}},
    {"WhiteBalance", {[3] = "GraphWhiteBalance($0, $1, $2)"}},

    // Channels
    {"AppendVector", .rule = append_rule},
    {"Combine", {[4] = "float4($0, $1, $2, $3)", "float3($0, $1, $2)", "float2($0, $1)"}},
    {"Flip", {[1] = "$0 * (1 - 2 * " CHANNELS ".{#|x|xy|xyz|xyzw})"}},
    {"Split", {[1] = "{#|$0|$0.x}", "{#|0|$0.y}", "{#|0|0|$0.z}", "{#|0|0|0|$0.w}"}},
    {"Swizzle", .rule = swizzle_rule},

    // Constants
    {"Boolean", {"{m_Value}"}},
    {"Color", {"{m_SGVersion|GraphFromSrgb|{m_Color.mode|GraphFromSrgb|GraphFromLinear}}({m_Color.color})"}},
    {"Constant", {"{m_constant|3.1415926|6.2831853|1.618034|2.718282|1.414214}"}},
    {"DielectricSpecular",
     {"{m_Material.type|lerp(0.034, 0.048, {m_Material.range})|0.03|0.02|0.018|0.04|Sq(({m_Material.indexOfRefraction} "
      "- 1) / ({m_Material.indexOfRefraction} + 1))}"}},
    {"Integer", {"{m_Value}"}},
    {"Matrix2", {"float2x2({m_Row0}, {m_Row1})"}},
    {"Matrix3", {"float3x3({m_Row0}, {m_Row1}, {m_Row2})"}},
    {"Matrix4", {"float4x4({m_Row0}, {m_Row1}, {m_Row2}, {m_Row3})"}},
    {"MetalReflectance",
     {"float3({m_Material|0.56, 0.57, 0.58|0.972, 0.96, 0.915|0.913, 0.921, 0.925|1, 0.766, 0.336|0.955, 0.637, "
      "0.538|0.55, 0.556, 0.554|0.66, 0.609, 0.526|0.542, 0.497, 0.449|0.662, 0.655, 0.634|0.672, 0.637, 0.585})"}},
    {"Slider", {"{m_Value.x}"}},
    {"Vector1", {"{?1|{m_Value}|$1}"}},
    {"Vector2", {"{?1|{m_Value}|float2($1, $2)}"}},
    {"Vector3", {"{?1|{m_Value}|float3($1, $2, $3)}"}},
    {"Vector4", {"{?1|{m_Value}|float4($1, $2, $3, $4)}"}},

    // Geometry. Meshes arrive already skinned.
    {"BitangentVector", {"IN.bitangent." SPACE}},
    {"ComputeDeform", {"IN.position.object", "IN.normal.object", "IN.tangent.object"}},
    {"CustomInterpolator", .rule = interpolator_rule},
    {"InstanceID", {"0"}},
    {"IsFrontFace", {"IN.is_front"}},
    {"LinearBlendSkinning", {[3] = "$0", "$1", "$2"}},
    {"NormalVector", {"IN.normal." SPACE}},
    {"Position", {"IN.position." SPACE}},
    {"ScreenPosition", {SCREEN}},
    {"TangentVector", {"IN.tangent." SPACE}},
    {"UV", {CHANNEL("m_OutputChannel")}},
    {"VertexColor", {"IN.color"}},
    {"VertexID", {"IN.vertex_id"}},
    // For a while it was as long as the way to the eye.
    {"ViewDirection", {"IN.{^|view_direction|old_view|old_view|view_direction}." SPACE}},
    {"ViewVector", {"IN.view_vector." SPACE}},

    // The scene
    {"Ambient", {"unity_AmbientSky.rgb", "unity_AmbientEquator.rgb", "unity_AmbientGround.rgb"}},
    {"BakedGI", {[1] = "SHADERGRAPH_BAKED_GI($2, $0, $3, $4, {m_ApplyScaling=1|false|true})"}},
    {"Camera",
     {"_WorldSpaceCameraPos", "-UNITY_MATRIX_V[2].xyz", "unity_OrthoParams.w", "_ProjectionParams.y",
      "_ProjectionParams.z", "_ProjectionParams.x", "unity_OrthoParams.x", "unity_OrthoParams.y"}},
    {"EyeIndex", {"0"}},
    {"Fog", {"unity_FogColor", "GraphFogDensity({?2|IN.position.object|$2})"}},
    {"MainLightDirection", {"SHADERGRAPH_MAIN_LIGHT_DIRECTION()"}},
    {"Object",
     {"UNITY_MATRIX_M._14_24_34", "GraphObjectScale()", "unity_RendererBounds_Min.xyz", "unity_RendererBounds_Max.xyz",
      "@3 - @2"}},
    {"ReflectionProbe", {[3] = "SHADERGRAPH_REFLECTION_PROBE($0, $1, $2)"}},
    {"SceneColor", {[1] = "SHADERGRAPH_SAMPLE_SCENE_COLOR($0.xy)"}, "REQUIRE_OPAQUE_TEXTURE"},
    {"SceneDepth", {[1] = "GraphSceneDepth{m_DepthSamplingMode|Linear|Raw|Eye}($0.xy)"}, "REQUIRE_DEPTH_TEXTURE"},
    {"SceneDepthDifference", {"GraphDepthGap{m_DepthSamplingMode|Linear|Raw|Eye}($1.xy, $2)"}, "REQUIRE_DEPTH_TEXTURE"},
    {"Screen", {"_ScreenParams.x", "_ScreenParams.y"}},
    {"Time", {"_Time.y", "_SinTime.w", "_CosTime.w", "unity_DeltaTime.x", "unity_DeltaTime.z"}},
    // The first files have only m_matrix, with other numbers.
    {"TransformationMatrix", {"UNITY_MATRIX_{m_MatrixType=8|M|I_M|V|I_V|P|I_P|VP|I_VP|{m_matrix|M|V|P|VP|M|M|M|I_M}}"}},
    // Nothing moves between frames, so motion vectors are zero.
    {"UniversalSampleBuffer",
     {[2] = "{m_BufferType|SHADERGRAPH_SAMPLE_SCENE_NORMAL($0.xy)|0|GraphBlitSource($0.xy)}"},
     "{m_BufferType|REQUIRE_NORMAL_TEXTURE||REQUIRE_BLIT_TEXTURE}"},

    // Gradients
    {"Blackbody", {[1] = "GraphBlackbody($0)"}},
    {"Gradient", .rule = stored_rule},
    {"SampleGradient", {[2] = "{m_SGVersion|GraphFromSrgb|GraphFromLinear}(GraphSampleGradient($0, $1))"}},

    // Textures
    {"CalculateLevelOfDetailTexture2D", {"GraphLevelOfDetail($1, $2, {m_Clamp=1|false|true})"}},
    {"CubemapAsset", .rule = stored_rule},
    {"GatherTexture2D", {"$1.tex.Gather(" SAMPLER(1, 3) ", $2 + trunc($4) * $1.texelSize.xy)", PARTS_FROM(5)}},
    {"SampleCubemap", {"$1.tex.SampleLevel(" SAMPLER(1, 5) ", reflect(-$2, $3), $4)"}},
    {"SampleRawCubemap", {"$1.tex.SampleLevel(" SAMPLER(1, 3) ", $2, $4)"}},
    {"SampleTexture2D",
     {UNPACKED("$1.tex." MIP_METHOD
               "(" SAMPLER(1, 3) ", $1.GetTransformedUV($2){m_MipSamplingMode||, $9|, $10, $11|, $8})"),
      PARTS_FROM(4)}},
    {"SampleTexture2DArray",
     {"$1.tex." MIP_METHOD "(" SAMPLER(1, 3) ", float3($2, $8){m_MipSamplingMode||, $10|, $11, $12|, $9})",
      PARTS_FROM(4)}},
    {"SampleTexture2DLOD",
     {UNPACKED("$1.tex.SampleLevel(" SAMPLER(1, 3) ", $1.GetTransformedUV($2), $4)"), PARTS_FROM(5)}},
    {"SampleTexture3D", {"$1.tex." MIP_METHOD "(" SAMPLER(1, 3) ", $2{m_MipSamplingMode||, $4})", PARTS_FROM(5)}},
    {"SamplerState", .rule = stored_rule},
    {"SplitTextureTransform", {[1] = "$0.scaleTranslate.xy", "$0.scaleTranslate.zw", "GraphUntiled($0)"}},
    {"Texture2DArrayAsset", .rule = stored_rule},
    {"Texture2DAsset", .rule = stored_rule},
    {"Texture2DProperties", {"$1.texelSize.z", [2] = "$1.texelSize.w", "$1.texelSize.x", "$1.texelSize.y"}},
    {"Texture3DAsset", .rule = stored_rule},

    // Arithmetic
    {"Absolute", {[1] = "abs($0)"}},
    {"Add", {[2] = "$0 + $1"}},
    {"Divide", {[2] = "$0 / $1"}},
    {"Exponential", {[1] = "{m_ExponentialBase|exp|exp2}($0)"}},
    {"Length", {[1] = "length($0)"}},
    {"Log", {[1] = "{m_LogBase|log|log2|log10}($0)"}},
    {"Modulo", {[2] = "fmod($0, $1)"}},
    {"Multiply", {[2] = "{*|$0 * $1|mul($0, $1)}"}},
    {"Negate", {[1] = "-$0"}},
    {"Normalize", {[1] = "normalize($0)"}},
    {"Posterize", {[2] = "floor($0 * $1) / $1"}},
    {"Power", {[2] = "pow($0, $1)"}},
    {"Reciprocal", {[1] = "1 / $0"}},
    {"ReciprocalSquareRoot", {[1] = "rsqrt($0)"}},
    {"SquareRoot", {[1] = "sqrt($0)"}},
    {"Subtract", {[2] = "$0 - $1"}},

    // Derivatives and interpolation
    {"DDX", {[1] = "ddx($0)"}},
    {"DDXY", {[1] = "fwidth($0)"}},
    {"DDY", {[1] = "ddy($0)"}},
    {"InverseLerp", {[3] = "($2 - $0) / ($1 - $0)"}},
    {"Lerp", {[3] = "lerp($0, $1, $2)"}},
    {"Smoothstep", {[3] = "smoothstep($0, $1, $2)"}},

    // Matrices
    {"MatrixConstruction",
     {[4] = LINES("float4x4($0, $1, $2, $3)"),
      LINES("float3x3($0.xyz, $1.xyz, $2.xyz)"),
      LINES("float2x2($0.xy, $1.xy)")}},
    {"MatrixDeterminant", {[1] = "determinant($0)"}},
    {"MatrixSplit",
     {[1] = LINES("$0") "[0]", LINES("$0") "[1]", "{#|0|0|" LINES("$0") "[2]}", "{#|0|0|0|" LINES("$0") "[3]}"}},
    {"MatrixTranspose", {[1] = "transpose($0)"}},

    // Ranges and rounding
    {"Ceiling", {[1] = "ceil($0)"}},
    {"Clamp", {[3] = "clamp($0, $1, $2)"}},
    {"Floor", {[1] = "floor($0)"}},
    {"Fraction", {[1] = "frac($0)"}},
    {"Maximum", {[2] = "max($0, $1)"}},
    {"Minimum", {[2] = "min($0, $1)"}},
    {"OneMinus", {[1] = "1 - $0"}},
    {"RandomRange", {[3] = "lerp($1, $2, ShadercastSineHash($0, 1))"}},
    {"Remap", {[3] = "$2.x + ($0 - $1.x) * ($2.y - $2.x) / ($1.y - $1.x)"}},
    {"Round", {[1] = "round($0)"}},
    {"Saturate", {[1] = "saturate($0)"}},
    {"Sign", {[1] = "sign($0)"}},
    {"Step", {[2] = "step($0, $1)"}},
    {"Truncate", {[1] = "trunc($0)"}},

    // Trigonometry and waves
    {"Arccosine", {[1] = "acos($0)"}},
    {"Arcsine", {[1] = "asin($0)"}},
    {"Arctangent", {[1] = "atan($0)"}},
    {"Arctangent2", {[2] = "atan2($0, $1)"}},
    {"Cosine", {[1] = "cos($0)"}},
    {"DegreesToRadians", {[1] = "radians($0)"}},
    {"HyperbolicCosine", {[1] = "cosh($0)"}},
    {"HyperbolicSine", {[1] = "sinh($0)"}},
    {"HyperbolicTangent", {[1] = "tanh($0)"}},
    // Version 0 reads only the first component.
    {"NoiseSineWave", {[2] = "GraphNoisySine(%0, $1).{m_SGVersion|x|{#|x|xy|xyz|xyzw}}"}},
    {"RadiansToDegrees", {[1] = "degrees($0)"}},
    {"SawtoothWave", {[1] = "2 * ($0 - floor($0 + 0.5))"}},
    {"Sine", {[1] = "sin($0)"}},
    {"SquareWave", {[1] = "frac($0) > 0.5 ? -1 : 1"}},
    {"Tangent", {[1] = "tan($0)"}},
    {"TriangleWave", {[1] = "4 * abs($0 - floor($0 + 0.5)) - 1"}},

    // Vectors
    {"CrossProduct", {[2] = "cross($0, $1)"}},
    {"Distance", {[2] = "distance($0, $1)"}},
    {"DotProduct", {[2] = "dot($0, $1)"}},
    {"Fresnel", {[3] = "pow(1 - saturate(dot(normalize($0), normalize($1))), $2)"}},
    {"Projection", {[2] = "$1 * (dot($0, $1) / dot($1, $1))"}},
    {"Reflection", {[2] = "reflect($0, $1)"}},
    {"Refract",
     {[4] = "GraphRefract($0, $1, $2, $3, {m_RefractMode=1|true|false}).xyz",
      "GraphRefract($0, $1, $2, $3, {m_RefractMode=1|true|false}).w"}},
    {"Rejection", {[2] = "$0 - $1 * (dot($0, $1) / dot($1, $1))"}},
    {"RotateAboutAxis", {[3] = "GraphRotateAboutAxis($0, normalize($1), " ANGLE ")"}},
    {"SphereMask", {[4] = "1 - saturate((distance($0, $1) - $2) / (1 - $3))"}},
    {"Transform",
     {[1] = "{m_SGVersion|GraphOldTransform|GraphOldTransform|GraphTransform}(IN, $0, " SPACE_NAME(
          "m_Conversion.from") ", " SPACE_NAME("m_Conversion.to") ", "
                                                                  "{m_ConversionType|GRAPH_POSITION|GRAPH_DIRECTION|"
                                                                  "GRAPH_NORMAL}{m_SGVersion|||, "
                                                                  "{m_Normalize=1|false|true}})"}},

    // Patterns, noise and shapes. Version 0 of each noise has the older hash.
    {"Checkerboard", {[4] = "lerp($1, $2, GraphCheckerboard($0, $3))"}},
    {"Ellipse", {[4] = "GraphInside(length((2 * $0 - 1) / float2($2, $3)))"}},
    {"GradientNoise", {[2] = "GraphGradientNoise($0 * $1, {m_SGVersion|true|{m_HashType|false|true}})"}},
    {"Noise", {[2] = "GraphSimpleNoise($0, $1, {m_SGVersion|true|{m_HashType|false|true}})"}},
    {"Polygon", {[4] = "GraphPolygon($0, float2($2, $3), $1)"}},
    {"Rectangle", {[3] = "{m_ClampType|GraphRectangle|GraphFineRectangle}($0, float2($1, $2))"}},
    {"RoundedPolygon", {[5] = "GraphRoundedPolygon($0, float2($1, $2), $3, $4)"}},
    {"RoundedRectangle", {[4] = "GraphRoundedRectangle($0, float2($1, $2), $3)"}},
    {"Voronoi", {[3] = VORONOI ".x", VORONOI ".y"}},

    // Texture coordinates
    {"Flipbook", {[4] = "GraphFlipbook($0, float2($1, $2), $3, bool2({m_InvertX}, {m_InvertY=1}))"}},
    {"ParallaxMapping", {"GraphParallax(IN, " MAP(1, 2) ", {m_Channel=1}, $3, $4)"}},
    {"ParallaxOcclusionMapping", {OCCLUSION_MAPPING ".z", OCCLUSION_MAPPING ".xy"}},
    {"PolarCoordinates", {[4] = "GraphPolar($0 - $1) * float2($2, $3)"}},
    {"RadialShear", {[4] = "$0 + GraphShear($0 - $1) * $2 + $3"}},
    {"Rotate", {[3] = "$1 + GraphTurn($0 - $1, -" ANGLE ")"}},
    {"Spherize", {[4] = "$0 + ($0 - $1) * Sq(dot($0 - $1, $0 - $1)) * $2 + $3"}},
    {"TilingAndOffset", {[3] = "$0 * $1 + $2"}},
    {"Triplanar",
     {"{m_TextureType|GraphTriplanar(|GraphTriplanarNormal(IN, " SPACE_NAME("m_InputSpace=4") ", " SPACE_NAME(
         "m_NormalOutputSpace=3") ", }" MAP(1, 2) ", $3 * $5, $4, $6)"}},
    {"Twirl", {[4] = "$1 + GraphTurn($0 - $1, $2 * distance($0, $1)) + $3"}},

    // Logic
    {"All", {[1] = "all($0)"}},
    {"And", {[2] = "$0 && $1"}},
    {"Any", {[1] = "any($0)"}},
    {"Branch", {[3] = "$0 ? $1 : $2"}},
    {"BranchOnInputConnection", .rule = connection_rule},
    {"Comparison", {[2] = "$0 {m_ComparisonType|==|!=|<|<=|>|>=} $1"}},
    {"IsInfinite", {[1] = "isinf($0)"}},
    {"IsNan", {[1] = "isnan($0)"}},
    {"Nand", {[2] = "{^|!$0 && !$1|!$0 && !$1|!$0 && !$1|!($0 && $1)}"}},
    {"Not", {[1] = "!$0"}},
    {"Or", {[2] = "any(float2($0, $1))"}},

    // The graph's own parts
    {"CustomFunction", .rule = custom_function_rule},
    {"Dropdown", .rule = dropdown_rule},
    {"Keyword", .rule = keyword_rule},
    {"Preview", {[1] = "$0"}},
    {"Property", .rule = property_rule},
    {"RedirectNodeData", .rule = redirect_rule},
    {"SubGraph", .rule = subgraph_rule},
};

typedef struct Pairing {
    const char *key, *value;
} Pairing;

static const Pairing FORMER_NAMES[] = {
    {"BakedGAbstractMaterial", "BakedGI"},
    {"BlendNormalRNM", "NormalBlend"},
    {"Cubemap", "SampleCubemap"},
    {"HDRefract", "Refract"},
    {"HDSceneDepthDifference", "SceneDepthDifference"},
    {"LightProbe", "BakedGI"},
    {"Normal", "NormalVector"},
    {"NormalCreate", "NormalFromTexture"},
    {"Texture2D", "SampleTexture2D"},
    {"VoronoAbstractMaterial", "Voronoi"},
    {"WorldPos", "Position"},
};

static const Pairing UNCONNECTED[] = {
    {"Bitangent", "IN.bitangent." SPACE},
    {"ColorRGB", "{m_ColorMode|GraphFromSrgb({m_Value})|{m_Value}}"},
    {"ColorRGBA", "GraphFromSrgb({m_Value})"},
    {"Normal", "IN.normal." SPACE},
    {"Position", "IN.position." SPACE},
    {"ScreenPosition", SCREEN},
    {"Tangent", "IN.tangent." SPACE},
    {"UV", CHANNEL("m_Channel") ".xy"},
    {"VertexColor", "IN.color"},
    {"ViewDirection", "IN.view_direction." SPACE},
};

static const char *paired_with(const Pairing *table, size_t count, const char *key) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(table[i].key, key)) return table[i].value;
    return NULL;
}

const GraphNodeKind *find_node_kind(const char *name) {
    const char *newer = paired_with(FORMER_NAMES, COUNT_OF(FORMER_NAMES), name);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (!strcmp(KINDS[i].name, newer ? newer : name)) return &KINDS[i];
    return NULL;
}

const char *unconnected_formula(const char *slot_kind) {
    return paired_with(UNCONNECTED, COUNT_OF(UNCONNECTED), slot_kind);
}
