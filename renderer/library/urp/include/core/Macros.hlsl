// Constants, and the macros that write one function for several types.
#ifndef UNITY_MACROS_INCLUDED
#define UNITY_MACROS_INCLUDED

#define PI 3.141592653589793
#define TWO_PI 6.283185307179586
#define FOUR_PI 12.566370614359172
#define HALF_PI 1.5707963267948966
#define PI_DIV_FOUR 0.7853981633974483
#define INV_PI 0.3183098861837907
#define INV_TWO_PI 0.15915494309189535
#define INV_FOUR_PI 0.07957747154594767
#define INV_HALF_PI 0.6366197723675814
#define INV_SQRT2 0.7071067811865476
#define LOG2_E 1.4426950408889634

#define CENTIMETERS_PER_METER 100
#define MILLIMETERS_PER_METER 1000
#define METERS_PER_CENTIMETER 0.01
#define METERS_PER_MILLIMETER 0.001

// The limits of IEEE 754's formats. An epsilon is half of the step above one.
#define FLT_EPS 5.9604644775390625e-8
#define FLT_MIN 1.17549435e-38
#define FLT_MAX 3.40282347e38
#define FLT_INF asfloat(0x7f800000)
#define FLT_NAN asfloat(0xffffffff)
#define HALF_EPS 0.00048828125
#define HALF_MIN 0.00006103515625
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define INT_MAX 0x7fffffff
#define UINT_MAX 0xffffffffu

#define MERGE_NAME(start, end) start##end
#define CALL_MERGE_NAME(start, end) MERGE_NAME(start, end)
#define TRANSFORM_TEX(at, t) ((at).xy * t##_ST.xy + t##_ST.zw)
#define GET_TEXELSIZE_NAME(t) (t##_TexelSize)
#define COMPARE_DEVICE_DEPTH_CLOSER(a, b) ((a) > (b))
#define COMPARE_DEVICE_DEPTH_CLOSEREQUAL(a, b) ((a) >= (b))

// `write` is given each width of `base`, and then the other arguments.
#define SHADERCAST_WIDTHS(write, base, ...) \
    write(base, __VA_ARGS__) write(base##2, __VA_ARGS__) write(base##3, __VA_ARGS__) write(base##4, __VA_ARGS__)
#define SHADERCAST_UNARY(T, name, a, body) T name(T a) { body; }
#define SHADERCAST_BINARY(T, name, a, b, body) T name(T a, T b) { body; }
#define SHADERCAST_TERNARY(T, name, a, b, c, body) T name(T a, T b, T c) { body; }
#define SHADERCAST_SWAP(T, name) void name(inout T a, inout T b) { T was = a; a = b; b = was; }
#define SHADERCAST_WHOLE_WIDTHS(write, ...) SHADERCAST_WIDTHS(write, int, __VA_ARGS__) SHADERCAST_WIDTHS(write, uint, __VA_ARGS__)

#define TEMPLATE_1_FLT(...) SHADERCAST_WIDTHS(SHADERCAST_UNARY, float, __VA_ARGS__)
#define TEMPLATE_2_FLT(...) SHADERCAST_WIDTHS(SHADERCAST_BINARY, float, __VA_ARGS__)
#define TEMPLATE_3_FLT(...) SHADERCAST_WIDTHS(SHADERCAST_TERNARY, float, __VA_ARGS__)
#define TEMPLATE_1_INT(...) SHADERCAST_WHOLE_WIDTHS(SHADERCAST_UNARY, __VA_ARGS__)
#define TEMPLATE_2_INT(...) SHADERCAST_WHOLE_WIDTHS(SHADERCAST_BINARY, __VA_ARGS__)
#define TEMPLATE_3_INT(...) SHADERCAST_WHOLE_WIDTHS(SHADERCAST_TERNARY, __VA_ARGS__)
#define TEMPLATE_SWAP(name) SHADERCAST_WIDTHS(SHADERCAST_SWAP, float, name) SHADERCAST_WHOLE_WIDTHS(SHADERCAST_SWAP, name)
#define TEMPLATE_1_REAL TEMPLATE_1_FLT
#define TEMPLATE_2_REAL TEMPLATE_2_FLT
#define TEMPLATE_3_REAL TEMPLATE_3_FLT
#define TEMPLATE_1_HALF TEMPLATE_1_FLT
#define TEMPLATE_2_HALF TEMPLATE_2_FLT
#define TEMPLATE_3_HALF TEMPLATE_3_FLT
#define TEMPLATE_1_FLT_HALF TEMPLATE_1_FLT
#define TEMPLATE_2_FLT_HALF TEMPLATE_2_FLT
#define TEMPLATE_3_FLT_HALF TEMPLATE_3_FLT

#endif
