// The functions behind Shader Graph's nodes. renderer/compiler/graph/nodes.c says how each node calls them.
// Those that work on each component take a float4, whatever the node's width.
#pragma once

#include "core/Hashes.hlsl"
#include "core/ParallaxMapping.hlsl"

// Colours

#ifdef UNITY_COLORSPACE_GAMMA
float3 GraphFromSrgb(float3 color) { return color; }
float4 GraphFromLinear(float4 color) { return float4(LinearToSRGB(color.rgb), color.a); }
#else
float3 GraphFromSrgb(float3 color) { return SRGBToLinear(color); }
float4 GraphFromLinear(float4 color) { return color; }
#endif
float4 GraphFromSrgb(float4 color) { return float4(GraphFromSrgb(color.rgb), color.a); }

// Finer near grey than RgbToHsv is.
float3 GraphToHsv(float3 color) {
    float value = Max3(color.r, color.g, color.b), chroma = value - Min3(color.r, color.g, color.b);
    float3 sixths = float3(color.g < color.b ? 6 : 0, 2, 4) + (color.gbr - color.brg) / (chroma + 1e-10);
    return float3((color.r == value ? sixths.r : color.g == value ? sixths.g : sixths.b) / 6, chroma / (value + 1e-10), value);
}

// 0 within `range` of the other colour, rising to 1 over `fuzziness`.
float GraphColorGap(float3 color, float3 other, float range, float fuzziness) {
    return saturate((distance(color, other) - range) / max(fuzziness, 1e-5));
}

float4 GraphChannels(int mask) { return (mask & int4(1, 2, 4, 8)) != 0; }

// Von Kries adaptation to a white that is moved along the daylight locus, and across it.
float3 GraphWhiteBalance(float3 color, float temperature, float tint) {
    float x = 0.31271 - temperature / (temperature < 0 ? 6 : 12), y = (2.87 - 3 * x) * x - 0.27509507 + tint / 12;
    float3x3 cat02 = {0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834};
    float3x3 to_cones = {0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245};
    float3x3 from_cones = {2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867};
    float3 gain = float3(0.949237, 1.03542, 1.08728) / mul(cat02, float3(x, y, 1 - x - y) / y);
    return mul(from_cones, gain * mul(to_cones, color));
}

// Curves fitted to the colour of a black body, in levels of 255.
float3 GraphBlackbody(float kelvin) {
    float2 falling = float2(56.1e6, 35.2e6) * pow(kelvin, -1.5) + float2(148, 184);
    float2 rising = float2(100.04, 194.18) * log(kelvin) - float2(623.6, 1448.6);
    return saturate(float3(falling.x, kelvin > 6500 ? falling.y : rising.x, rising.y) / 255) * min(kelvin / 1000, 1);
}

// Bayer's 4 by 4 matrix, in seventeenths: each bit of the place gives two of the rank.
float GraphDitherThreshold(float2 on_screen) {
    uint2 place = on_screen * _ScreenParams.xy;
    uint differing = place.x ^ place.y;
    return (1 + 8 * (differing & 1) + 4 * (place.x & 1) + (differing & 2) + (place.x >> 1 & 1)) / 17.0;
}

// Blend modes: `a` is the base, and `b` is laid over it.

#define GRAPH_BLEND(name, result) float4 GraphBlend##name(float4 a, float4 b) { return result; }
GRAPH_BLEND(Burn, 1 - (1 - b) / (a + 1e-12))
GRAPH_BLEND(Darken, min(a, b))
GRAPH_BLEND(Difference, abs(a - b))
GRAPH_BLEND(Dodge, a / (1 - clamp(b, 1e-6, 0.999999)))
GRAPH_BLEND(Divide, a / (b + 1e-12))
GRAPH_BLEND(Exclusion, a + b - 2 * a * b)
GRAPH_BLEND(Overlay, a <= 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b))
GRAPH_BLEND(HardLight, GraphBlendOverlay(b, a))
GRAPH_BLEND(HardMix, b >= 1 - a)
GRAPH_BLEND(Lighten, max(a, b))
GRAPH_BLEND(LinearBurn, a + b - 1)
GRAPH_BLEND(LinearDodge, a + b)
GRAPH_BLEND(LinearLight, b < 0.5 ? max(a + 2 * b - 1, 0) : min(a + 2 * b - 1, 1))
GRAPH_BLEND(LinearLightAddSub, 2 * a + b - 1)
GRAPH_BLEND(Multiply, a * b)
GRAPH_BLEND(Negation, 1 - abs(1 - a - b))
GRAPH_BLEND(PinLight, b < 0.5 ? min(2 * a, b) : max(2 * a - 1, b))
GRAPH_BLEND(Screen, a + b - a * b)
GRAPH_BLEND(SoftLight, a + (2 * b - 1) * (b < 0.5 ? a - a * a : sqrt(a) - a))
GRAPH_BLEND(Subtract, a - b)
GRAPH_BLEND(VividLight, a < 0.5 ? 1 - (1 - b) / (2 * max(a, 1e-6)) : b / (2 - 2 * min(a, 0.999999)))
GRAPH_BLEND(Overwrite, b)

// Gradients

// Björn Ottosson's Oklab is a linear map of these, so blending them is blending in it.
float3 GraphToPerceptual(float3 color) {
    float3x3 to_cones = {0.41222147, 0.53633254, 0.05144599, 0.2119035, 0.68069955, 0.10739696, 0.08830246, 0.28171884, 0.6299787};
    return pow(max(mul(to_cones, color), 0), 1.0 / 3);
}

float3 GraphFromPerceptual(float3 roots) {
    float3x3 from_cones = {4.0767417, -3.3077116, 0.23096993, -1.268438, 2.6097574, -0.3413194, -0.00419609, -0.7034186, 1.7076147};
    return mul(from_cones, roots * roots * roots);
}

float GraphKeyWeight(int type, float time, float before, float at) {
    float share = saturate((time - before) / (at - before));
    return type == 1 ? share >= 0.01 : share;
}

float4 GraphSampleGradient(Gradient keys, float time) {
    bool is_perceptual = keys.type == 2;
    float4 mixed = float4(is_perceptual ? GraphToPerceptual(keys.colors[0].rgb) : keys.colors[0].rgb, keys.alphas[0].x);
    [unroll] for (int i = 1; i < 8; i++) {
        if (i < keys.colorsLength)
            mixed.rgb = lerp(mixed.rgb, is_perceptual ? GraphToPerceptual(keys.colors[i].rgb) : keys.colors[i].rgb,
                             GraphKeyWeight(keys.type, time, keys.colors[i - 1].w, keys.colors[i].w));
        if (i < keys.alphasLength)
            mixed.a = lerp(mixed.a, keys.alphas[i].x, GraphKeyWeight(keys.type, time, keys.alphas[i - 1].y, keys.alphas[i].y));
    }
    return float4(is_perceptual ? GraphFromPerceptual(mixed.rgb) : mixed.rgb, mixed.a);
}

// Spaces

static const int GRAPH_OBJECT = 0, GRAPH_VIEW = 1, GRAPH_WORLD = 2, GRAPH_TANGENT = 3, GRAPH_ABSOLUTE = 4, GRAPH_SCREEN = 5;
static const int GRAPH_POSITION = 0, GRAPH_DIRECTION = 1, GRAPH_NORMAL = 2;

float3 GraphIntoWorld(GraphPoint IN, float3 v, int from, int kind) {
    float w = kind == GRAPH_POSITION;
    if (from == GRAPH_OBJECT) return kind == GRAPH_NORMAL ? TransformObjectToWorldNormal(v, false) : mul(UNITY_MATRIX_M, float4(v, w)).xyz;
    if (from == GRAPH_VIEW) return mul(UNITY_MATRIX_I_V, float4(v, w)).xyz;
    if (from == GRAPH_TANGENT && kind == GRAPH_NORMAL) return mul(v, GraphFrame(IN));
    if (from == GRAPH_TANGENT) return TransformTangentToWorldDir(v, GraphFrame(IN)) + w * IN.position.world;
    if (from != GRAPH_SCREEN) return v;
    float4 world = mul(UNITY_MATRIX_I_VP, float4(ComputeClipSpacePosition(v.xy, v.z).xyz, w));
    return w ? world.xyz / world.w : world.xyz;
}

float3 GraphOutOfWorld(GraphPoint IN, float3 v, int to, int kind) {
    float w = kind == GRAPH_POSITION;
    if (to == GRAPH_OBJECT) return kind == GRAPH_NORMAL ? TransformWorldToObjectNormal(v, false) : mul(UNITY_MATRIX_I_M, float4(v, w)).xyz;
    if (to == GRAPH_VIEW) return mul(UNITY_MATRIX_V, float4(v, w)).xyz;
    if (to == GRAPH_TANGENT && kind == GRAPH_NORMAL) return TransformWorldToTangent(v, GraphFrame(IN), false);
    if (to == GRAPH_TANGENT) return mul(GraphFrame(IN), v - w * IN.position.world);
    if (to != GRAPH_SCREEN) return v;
    float4 projected = mul(UNITY_MATRIX_VP, float4(v, w));
    float4 screen = ComputeScreenPos(w ? projected : float4(projected.xyz, 1));
    return screen.xyz / screen.w;
}

float3 GraphTransform(GraphPoint IN, float3 v, int from, int to, int kind, bool unit) {
    if (from != to) v = GraphOutOfWorld(IN, GraphIntoWorld(IN, v, from, kind), to, kind);
    return unit && kind != GRAPH_POSITION && to != GRAPH_SCREEN ? SafeNormalize(v) : v;
}

// Versions 0 and 1 treat all in tangent space as a normal, and the spaces decide what is normalised.
float3 GraphOldTransform(GraphPoint IN, float3 v, int from, int to, int kind) {
    if (from == to) return v;
    bool is_moved = from == GRAPH_VIEW && (to == GRAPH_TANGENT || to == GRAPH_ABSOLUTE);
    v = GraphIntoWorld(IN, v, from, from == GRAPH_TANGENT ? GRAPH_NORMAL : is_moved ? GRAPH_POSITION : kind);
    if (kind != GRAPH_POSITION && (from == GRAPH_OBJECT || (from == GRAPH_TANGENT && to == GRAPH_WORLD))) v = SafeNormalize(v);
    v = GraphOutOfWorld(IN, v, to, to == GRAPH_TANGENT ? GRAPH_NORMAL : kind);
    return to == GRAPH_TANGENT || (to == GRAPH_OBJECT && kind != GRAPH_POSITION) ? SafeNormalize(v) : v;
}

float3 GraphObjectScale() {
    float3x3 axes = transpose((float3x3)UNITY_MATRIX_M);
    return float3(length(axes[0]), length(axes[1]), length(axes[2]));
}

// Vectors

float2 GraphTurn(float2 v, float angle) { return v * cos(angle) + float2(-v.y, v.x) * sin(angle); }

float3 GraphRotateAboutAxis(float3 v, float3 axis, float angle) {
    float3 along = axis * dot(axis, v);
    return along + (v - along) * cos(angle) + cross(axis, v) * sin(angle);
}

// The direction and, in w, its intensity. Past the critical angle the ray is either reflected or lost.
float4 GraphRefract(float3 incident, float3 normal, float outside, float inside, bool reflects) {
    float ratio = max(outside, 1) / max(inside, 1), facing = -dot(incident, normal);
    float leaving_squared = 1 - Sq(ratio) * (1 - Sq(facing)), leaving = sqrt(max(leaving_squared, 0));
    float3 direction = ratio * incident + (ratio * facing - leaving) * normal;
    if (ratio <= 1) return float4(direction, saturate((1 - Sq((1 - ratio) / (1 + ratio))) * (1 - Sq(Sq(1 - facing)) * (1 - facing))));
    if (leaving_squared < 0) return reflects ? float4(reflect(incident, normal), 1) : float4(direction, 0);
    float2 amplitudes = float2(ratio * facing - leaving, facing - ratio * leaving) / float2(ratio * facing + leaving, facing + ratio * leaving);
    return float4(direction, dot(amplitudes, amplitudes) / 2);
}

float4 GraphNoisySine(float4 x, float2 range) {
    return sin(x) + lerp(range.x, range.y, frac(43758.5453 * sin((sin(x) - sin(x + 1)) * (12.9898 + 78.233))));
}

// Normals

float4 GraphUnpackTangentNormal(float4 texel) { return float4(UnpackNormal(texel), texel.a); }
float4 GraphUnpackObjectNormal(float4 texel) { return float4(2 * texel.rgb - 1, texel.a); }
float3 GraphAddNormals(float3 a, float3 b) { return SafeNormalize(float3(a.xy + b.xy, a.z * b.z)); }

// Barré-Brisebois and Hill's: the detail is turned as the flat normal would be to become the base.
float3 GraphReorientNormal(float3 base, float3 detail) {
    base.z += 1;
    detail.xy = -detail.xy;
    return base * (dot(base, detail) / base.z) - detail;
}

// Mikkelsen's surface gradient, from how the height and the position change between pixels.
float3 GraphNormalFromHeight(GraphPoint IN, float height, float strength, int space) {
    float3 normal = IN.normal.world, along_x = ddx(IN.position.world);
    float3 across_y = cross(ddy(IN.position.world), normal), across_x = cross(normal, along_x);
    float area = dot(along_x, across_y);
    float3 gradient = (ddx(height) * across_y + ddy(height) * across_x) * ((area < 0 ? -1 : 1) / max(abs(area), 1.192093e-15));
    return GraphTransform(IN, normal - strength * gradient, GRAPH_WORLD, space, GRAPH_NORMAL, true);
}

float3 GraphNormalFromTexture(UnityTexture2D map, SamplerState filter, float2 uv, float offset, float strength) {
    uv = map.GetTransformedUV(uv);
    float reach = 0.1 * offset * offset * offset;
    float2 beside = float2(map.tex.Sample(filter, uv + float2(reach, 0)).r, map.tex.Sample(filter, uv + float2(0, reach)).r);
    return normalize(float3((map.tex.Sample(filter, uv).r - beside) * strength, 1));
}

// Textures

UnityTexture2D GraphUntiled(UnityTexture2D map) {
    map.scaleTranslate = float4(1, 1, 0, 0);
    return map;
}

float GraphLevelOfDetail(UnityTexture2D map, float2 uv, bool is_clamped) {
    float2 texels = uv * map.texelSize.zw;
    float level = log2(max(dot(ddx(texels), ddx(texels)), dot(ddy(texels), ddy(texels)))) / 2;
    return is_clamped ? map.tex.CalculateLevelOfDetail(map.samplerstate, uv) : level;
}

// Past this sharpness all three weights could be too small for a float.
float3 GraphPlaneWeights(float3 normal, float sharpness) {
    float3 weights = pow(max(abs(normal), FLT_EPS), min(sharpness, 158));
    return weights / (weights.x + weights.y + weights.z);
}

float4 GraphTriplanar(UnityTexture2D map, SamplerState filter, float3 at, float3 normal, float sharpness) {
    float3x4 texels = {map.tex.Sample(filter, at.zy), map.tex.Sample(filter, at.xz), map.tex.Sample(filter, at.xy)};
    return mul(GraphPlaneWeights(normal, sharpness), texels);
}

// A "whiteout" blend. The normal is given with the plane's own axis last.
float3 GraphPlaneNormal(float4 texel, float3 normal) {
    float3 bump = UnpackNormal(texel);
    return float3(bump.xy + normal.xy, abs(bump.z) * normal.z);
}

float4 GraphTriplanarNormal(GraphPoint IN, int from, int to, UnityTexture2D map, SamplerState filter, float3 at, float3 normal, float sharpness) {
    float3x3 normals = {GraphPlaneNormal(map.tex.Sample(filter, at.zy), normal.zyx).zyx,
                        GraphPlaneNormal(map.tex.Sample(filter, at.xz), normal.xzy).xzy,
                        GraphPlaneNormal(map.tex.Sample(filter, at.xy), normal)};
    return float4(GraphTransform(IN, mul(GraphPlaneWeights(normal, sharpness), normals), from, to, GRAPH_NORMAL, true), 1);
}

// Texture coordinates

// Shader Graph's turn is 6.28.
float2 GraphPolar(float2 v) { return float2(2 * length(v), atan2(v.x, v.y) / 6.28); }
float2 GraphShear(float2 v) { return float2(v.y, -v.x) * dot(v, v); }

float2 GraphFlipbook(float2 uv, float2 grid, float tile, bool2 reversed) {
    tile = floor(fmod(tile + 1e-5, grid.x * grid.y));
    float row = floor((tile + 0.5) / grid.x);
    float2 cell = float2(tile - row * grid.x, row);
    return (uv + (reversed ? grid - 1 - cell : cell)) / grid;
}

// Both amplitudes are in centimetres.
float2 GraphParallax(GraphPoint IN, UnityTexture2D map, SamplerState filter, int channel, float amplitude, float2 uv) {
    uv = map.GetTransformedUV(uv);
    return uv + ParallaxMappingChannel(map.tex, filter, IN.view_direction.tangent, amplitude / 100, uv, channel);
}

struct GraphRelief {
    Texture2D map;
    SamplerState filter;
    float2 uv;
    int channel;
};

float GraphReliefHeight(float2 shift, float level, GraphRelief relief) {
    return relief.map.SampleLevel(relief.filter, relief.uv + shift, level)[relief.channel];
}

#define PerPixelHeightDisplacementParam GraphRelief
#define ComputePerPixelHeightDisplacement GraphReliefHeight
#define POM_NAME_ID OfGraph
#include "core/PerPixelDisplacement.hlsl"
#undef PerPixelHeightDisplacementParam
#undef ComputePerPixelHeightDisplacement
#undef POM_NAME_ID
#undef POM_USER_DATA_PARAMETERS
#undef POM_USER_DATA_ARGUMENTS

// The coordinates that the ray meets and, in z, how far behind the surface that is.
float3 GraphParallaxOcclusion(GraphPoint IN, UnityTexture2D map, SamplerState filter, int channel, float amplitude, float steps,
                              float2 uv, float2 tiling, float2 offset, float2 size, float level, float fading_level) {
    float3 to_eye = IN.view_direction.tangent * float3(length(UNITY_MATRIX_I_M[0].xyz), length(UNITY_MATRIX_I_M[2].xyz), 1);
    float depth = amplitude / 50 / (abs(tiling.x) + abs(tiling.y)), height;
    GraphRelief relief;
    relief.map = map.tex;
    relief.filter = filter;
    relief.uv = map.GetTransformedUV(uv * tiling + offset);
    relief.channel = channel;
    float3 ray = float3(to_eye.xy * depth * tiling / size, to_eye.z);
    float2 shift = ParallaxOcclusionMappingOfGraph(level, fading_level, clamp(steps, 1, 256), ray, relief, height);
    return float3(relief.uv + shift, depth * (1 - height) / max(to_eye.z, 1e-4));
}

// Noise

float GraphCellValue(float2 cell, bool is_legacy) {
    float value;
    if (is_legacy) Hash_LegacySine_2_1_float(cell, value); else Hash_Tchou_2_1_float(cell, value);
    return value;
}

// Between the values at (0, 0), (1, 0), (0, 1) and (1, 1).
float GraphMixCorners(float4 corners, float2 share) {
    float2 rows = lerp(corners.xz, corners.yw, share.x);
    return lerp(rows.x, rows.y, share.y);
}

float GraphValueNoise(float2 at, bool is_legacy) {
    float2 cell = floor(at), within = at - cell;
    float4 corners;
    [unroll] for (int i = 0; i < 4; i++) corners[i] = GraphCellValue(cell + float2(i & 1, i >> 1), is_legacy);
    return GraphMixCorners(corners, within * within * (3 - 2 * within));
}

float GraphSimpleNoise(float2 uv, float scale, bool is_legacy) {
    float2 at = uv * scale;
    return GraphValueNoise(at, is_legacy) / 8 + GraphValueNoise(at / 2, is_legacy) / 4 + GraphValueNoise(at / 4, is_legacy) / 2;
}

float2 GraphCellSlope(float2 cell, bool is_legacy) {
    float value;
    if (is_legacy) Hash_LegacyMod_2_1_float(cell, value); else Hash_Tchou_2_1_float(cell, value);
    return normalize(float2(value - floor(value + 0.5), abs(value) - 0.5));
}

float GraphGradientNoise(float2 at, bool is_legacy) {
    float2 cell = floor(at), within = at - cell;
    float4 corners;
    [unroll] for (int i = 0; i < 4; i++) {
        float2 corner = float2(i & 1, i >> 1);
        corners[i] = dot(GraphCellSlope(cell + corner, is_legacy), within - corner);
    }
    return 0.5 + GraphMixCorners(corners, within * within * within * (10 + within * (6 * within - 15)));
}

// `age` counts back from the present hash.
float2 GraphCellPair(float2 cell, int age) {
    float2 pair;
    if (age) Hash_LegacySine_2_2_float(cell, pair); else Hash_Tchou_2_2_float(cell, pair);
    return age < 2 ? pair : frac(46839.32 * sin(float2(dot(cell, float2(15.27, 99.41)), dot(cell, float2(47.63, 89.98)))));
}

// The distance to the nearest cell's point, and a value that is the same all over that cell.
float2 GraphVoronoi(float2 at, float angle, int age) {
    float2 cell = floor(at), within = at - cell, nearest = float2(64, 0);
    [unroll] for (int i = 0; i < 9; i++) {
        float2 neighbour = float2(i % 3, i / 3) - 1, random = GraphCellPair(cell + neighbour, age);
        float2 place = 0.5 + 0.5 * float2(sin(random.y * angle), cos(random.x * angle)), away = neighbour + place - within;
        nearest = dot(away, away) < nearest.x ? float2(dot(away, away), place.x) : nearest;
    }
    return float2(sqrt(nearest.x), nearest.y);
}

// Shapes. Each is centred in the unit square, with an edge one pixel wide.

// `reach` is 1 on the edge.
float GraphInside(float reach) { return saturate((1 - reach) / fwidth(reach)); }

float GraphRectangle(float2 uv, float2 size) {
    float2 beyond = abs(2 * uv - 1) - size, covered = saturate(1 - beyond / fwidth(beyond));
    return min(covered.x, covered.y);
}

float GraphFineRectangle(float2 uv, float2 size) {
    float2 pixel = min(2 * fwidth(uv), 0.5);
    float2 covered = min(saturate(0.5 + (size - abs(2 * uv - 1)) / pixel), 2 * size / pixel);
    return covered.x * covered.y;
}

float GraphRoundedRectangle(float2 uv, float2 size, float radius) {
    radius = max(Min3(2 * abs(radius), abs(size.x), abs(size.y)), 1e-5);
    float reach = length(max(abs(2 * uv - 1) - size + radius, 0)) / radius;
    return saturate((1 - reach) / max(fwidth(reach), 1e-5));
}

// The angle to the middle of the nearest side, where one side faces down.
float GraphSideAngle(float2 at, float sides) {
    float wedge = TWO_PI / sides, angle = atan2(at.x, -at.y);
    return abs(angle - wedge * floor(angle / wedge + 0.5));
}

float GraphPolygon(float2 uv, float2 size, float sides) {
    float2 at = (2 * uv - 1) / (size * cos(PI / sides));
    return GraphInside(length(at) * cos(GraphSideAngle(at, sides)));
}

// In units of the distance to a side. Each corner is an arc about a point on the way to it.
float GraphRoundedPolygon(float2 uv, float2 size, float sides, float roundness) {
    sides = floor(abs(sides));
    float to_corner = PI / sides, rounded = clamp(roundness, 1e-6, 1) * to_corner;
    float2 at = (2 * uv - 1) / ((size == 0 ? 1e-6 : size) * cos(to_corner));
    float angle = GraphSideAngle(at, sides), centre = tan(to_corner - rounded) / sin(to_corner);
    float2 on_arc = float2(centre, 0) + GraphTurn(float2(1 - centre * cos(to_corner), 0), to_corner * (to_corner - angle) / rounded);
    return GraphInside(length(at) * (to_corner - angle < rounded ? 1 / length(on_arc) : cos(angle)));
}

// It fades to an even mix as the squares shrink to a pixel.
float GraphCheckerboard(float2 uv, float2 frequency) {
    float2 at = (uv + 0.5) * frequency, pixel = sqrt(Sq(ddx(at)) + Sq(ddy(at)));
    float2 side = clamp((4 * abs(frac(at + 0.25) - 0.5) - 1) * 0.35 / pixel, -1, 1);
    return 0.5 + 0.5 * side.x * side.y * sqrt(saturate(1.1 - max(pixel.x, pixel.y)));
}

// The scene

float4 GraphTiledScreen(GraphPoint IN) { return float4(frac((2 * IN.on_screen - 1) * float2(_ScreenParams.x / _ScreenParams.y, 1)), 0, 0); }

float GraphFogDensity(float3 position) {
    float4 color;
    float density;
    SHADERGRAPH_FOG(position, color, density);
    return density;
}

float GraphSceneDepthRaw(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv); }
float GraphSceneDepthLinear(float2 uv) { return Linear01Depth(GraphSceneDepthRaw(uv), _ZBufferParams); }

float GraphSceneDepthEye(float2 uv) {
    float stored = GraphSceneDepthRaw(uv);
    return unity_OrthoParams.w ? lerp(_ProjectionParams.z, _ProjectionParams.y, stored) : LinearEyeDepth(stored, _ZBufferParams);
}

// Unity's node measures a position from the world's origin, and not from the camera.
float GraphDepthGapEye(float2 uv, float3 position) { return GraphSceneDepthEye(uv) - length(position); }

float GraphDepthGapLinear(float2 uv, float2 position) {
    return GraphSceneDepthLinear(uv) - Remap01(length(position), _ProjectionParams.y, _ProjectionParams.z);
}

float GraphDepthGapRaw(float2 uv, float3 position) {
    float4 projected = TransformWorldToHClip(position);
    return projected.z / projected.w - GraphSceneDepthRaw(uv);
}

#ifdef REQUIRE_BLIT_TEXTURE
Texture2D _BlitTexture;
float4 GraphBlitSource(float2 uv) { return _BlitTexture.Load(int3(uv * _ScreenParams.xy, 0)); }
#endif
