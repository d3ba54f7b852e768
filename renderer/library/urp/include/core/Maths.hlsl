// Arithmetic on numbers, bits, vectors and matrices. Part of Common.hlsl.
#pragma once

// Bits

uint BitFieldExtract(uint bits, uint first, uint count) { return bits >> first & ~(~0u << count); }
int BitFieldExtractSignExtend(int bits, uint first, uint count) { return bits << (32 - first - count) >> (32 - count); }
uint BitFieldInsert(uint mask, uint inside, uint outside) { return outside ^ (mask & (inside ^ outside)); }
bool IsBitSet(uint bits, uint index) { return bits >> index & 1; }
void SetBit(inout uint bits, uint index) { bits |= 1u << index; }
void ClearBit(inout uint bits, uint index) { bits &= ~(1u << index); }
void ToggleBit(inout uint bits, uint index) { bits ^= 1u << index; }
bool HasFlag(uint bits, uint flags) { return bits & flags; }
bool IsPower2(uint number) { return countbits(number) < 2; }
uint FastLog2(uint number) { return firstbithigh(number); }

// Numbers

TEMPLATE_1_FLT(Sq, x, return x * x)
TEMPLATE_3_FLT(Min3, a, b, c, return min(a, min(b, c)))
TEMPLATE_3_FLT(Max3, a, b, c, return max(a, max(b, c)))
TEMPLATE_3_FLT(Avg3, a, b, c, return (a + b + c) * (1.0 / 3))
TEMPLATE_2_FLT(PositivePow, x, power, return pow(abs(x), power))
TEMPLATE_2_FLT(SafePositivePow, x, power, return pow(max(FLT_EPS, abs(x)), power))
TEMPLATE_2_FLT(SafePositivePow_half, x, power, return pow(max(HALF_EPS, abs(x)), power))
TEMPLATE_1_FLT(ClampToFloat16Max, x, return min(HALF_MAX, x))
TEMPLATE_SWAP(Swap)
#define SafePositivePow_float SafePositivePow
#define WaveReadLaneFirst(value) (value)
#define Mul24(a, b) ((a) * (b))
#define Mad24(a, b, c) ((a) * (b) + (c))

int Sq(int x) { return x * x; }
int Min3(int a, int b, int c) { return min(a, min(b, c)); }
int Max3(int a, int b, int c) { return max(a, max(b, c)); }
float Pow4(float x) { return Sq(x * x); }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float SafeDiv(float a, float b) { return a == b ? 1 : a / b; }
bool NearlyEqual(float a, float b, float tolerance) { return abs(a - b) < tolerance * (abs(a) + abs(b)); }

float CopySign(float size, float sign_of, bool zero_is_positive = true) {
    bool negative = zero_is_positive ? !(sign_of >= 0) : asint(sign_of) < 0;
    return negative ? -abs(size) : abs(size);
}

float FastSign(float x, bool zero_is_positive = true) { return CopySign(1, x, zero_is_positive); }

float Eps_float() { return FLT_EPS; }
float Min_float() { return FLT_MIN; }
float Max_float() { return FLT_MAX; }
float Eps_half() { return HALF_EPS; }
float Min_half() { return HALF_MIN; }
float Max_half() { return HALF_MAX; }

bool IsNaN(float x) { return isnan(x); }
bool IsInf(float x) { return isinf(x); }
bool IsFinite(float x) { return isfinite(x); }
bool IsPositiveFinite(float x) { return isfinite(x) && asint(x) >= 0; }
float SanitizeFinite(float x) { return isfinite(x) ? x : 0; }
float SanitizePositiveFinite(float x) { return IsPositiveFinite(x) ? x : 0; }
#define SHADERCAST_ANY(T, name, test) bool name(T x) { return any(test(x)); }
SHADERCAST_WIDTHS(SHADERCAST_ANY, float, AnyIsNaN, isnan)
SHADERCAST_WIDTHS(SHADERCAST_ANY, float, AnyIsInf, isinf)

// Ranges and easing

TEMPLATE_3_FLT(Remap01, x, slope, start, return saturate(slope * x - start))
TEMPLATE_3_FLT(Remap10, x, slope, end, return saturate(end - slope * x))
TEMPLATE_3_FLT(RangeRemap, low, high, x, return saturate((x - low) / (high - low)))

float Remap(float low, float high, float new_low, float new_high, float x) {
    return lerp(new_low, new_high, (x - low) / (high - low));
}

float2 Remap01ToHalfTexelCoord(float2 uv, float2 texels) { return (0.5 + uv * (texels - 1)) / texels; }
float2 RemapHalfTexelCoordTo01(float2 uv, float2 texels) { return saturate((uv * texels - 0.5) / (texels - 1)); }
float Smoothstep01(float t) { return t * t * (3 - 2 * t); }
float Smootherstep01(float t) { return t * t * t * (10 + t * (6 * t - 15)); }
float Smootherstep(float low, float high, float x) { return Smootherstep01(RangeRemap(low, high, x)); }

// Angles. The fast inverses are Sébastien Lagarde's polynomials, whose errors show in pictures.

float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float SinFromCos(float cosine) { return sqrt(saturate(1 - Sq(cosine))); }
float FastACosPos(float x) { return sqrt(1 - abs(x)) * (1.570796 + abs(x) * (0.0468878 * abs(x) - 0.203471)); }
float FastACos(float x) { return x < 0 ? PI - FastACosPos(x) : FastACosPos(x); }
float FastASin(float x) { return HALF_PI - FastACos(x); }

float FastATanPos(float x) {
    float slope = min(x, 1 / abs(x)), squared = slope * slope;
    float angle = slope * (1 + squared * (0.0872929 * squared - 0.301895));
    return x < 1 ? angle : HALF_PI - angle;
}

float FastATan(float x) { return FastSign(x) * FastATanPos(abs(x)); }
float FastAtan2(float y, float x) { return FastATan(y / x) + (x < 0 ? CopySign(PI, y) : 0); }

float SphericalDot(float height_a, float turn_a, float height_b, float turn_b) {
    return height_a * height_b + cos(turn_a - turn_b) * SinFromCos(height_a) * SinFromCos(height_b);
}

// Vectors

float Length2(float3 v) { return dot(v, v); }
float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
bool IsNormalized(float3 v) { return abs(length(v) - 1) < 1e-4; }
float3 NLerp(float3 a, float3 b, float t) { return normalize(lerp(a, b, t)); }
float3 Orthonormalize(float3 v, float3 axis) { return normalize(v - axis * dot(v, axis)); }

float2 DirectionToLatLongCoordinate(float3 v) {
    v = normalize(v);
    return float2(1 - INV_TWO_PI * atan2(v.x, -v.z), 0.5 + INV_PI * asin(v.y));
}

float3 LatlongToDirectionCoordinate(float2 uv) {
    float height = -cos(PI * uv.y), turn = TWO_PI * uv.x, radius = SinFromCos(height);
    return float3(-radius * sin(turn), height, -radius * cos(turn));
}

#define CUBEMAPFACE_POSITIVE_X 0
#define CUBEMAPFACE_NEGATIVE_X 1
#define CUBEMAPFACE_POSITIVE_Y 2
#define CUBEMAPFACE_NEGATIVE_Y 3
#define CUBEMAPFACE_POSITIVE_Z 4
#define CUBEMAPFACE_NEGATIVE_Z 5

float CubeMapFaceID(float3 v) {
    float3 size = abs(v), faces = float3(0, 2, 4) + (v < 0);
    return size.z >= max(size.x, size.y) ? faces.z : size.y >= size.x ? faces.y : faces.x;
}

// An octahedral map continues past each edge as its mirror image, turned about that edge's middle.
float2 RepeatOctahedralUV(float u, float v) {
    float2 uv = float2(u, v);
    bool2 outside = uv < 0 || uv >= 1;
    float2 folded = uv < 1 ? abs(uv) : 2 - uv;
    return outside.yx ? 1 - folded : folded;
}

// Matrices

static const float3x3 k_identity3x3 = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
static const float4x4 k_identity4x4 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// The vector square to three others in four dimensions.
float4 ShadercastCross4(float4 a, float4 b, float4 c) {
    return float4(dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
                  dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)));
}

float4x4 Inverse(float4x4 m) {
    float4x4 cofactors = float4x4(ShadercastCross4(m[1], m[2], m[3]), -ShadercastCross4(m[0], m[2], m[3]),
                                  ShadercastCross4(m[0], m[1], m[3]), -ShadercastCross4(m[0], m[1], m[2]));
    return transpose(cofactors) / dot(m[0], cofactors[0]);
}

// Premultiplied colours, and terrain heights

float4 CompositeOver(float4 front, float4 back) { return front + back * (1 - front.a); }

void CompositeOver(float3 front, float3 front_alpha, float3 back, float3 back_alpha, out float3 color, out float3 alpha) {
    color = front + back * (1 - front_alpha);
    alpha = front_alpha + back_alpha * (1 - front_alpha);
}

float4 PackHeightmap(float height) { return float4(height, 0, 0, 0); }
float UnpackHeightmap(float4 texel) { return texel.r; }
