// Built-in functions, against values worked out from their definitions.
float4 roundings(float4 v) { float x = -v.z / 2; return float4(floor(x), ceil(x), trunc(x), frac(x)); } // => -2, -1, -1, 0.5
float4 halves_go_to_even(float4 v) { return round(v + 0.5); } // => 2, 2, 4, 4
float4 signs(float4 v) { return sign(v - 2) + 10 * sign(int4(v) - 3) + 100 * abs(1 - (int)v.z); } // => 189, 190, 201, 211
float4 ranges(float4 v) { return float4(clamp(v.w, 0, 3), saturate(v.x / 4), min((uint)v.y, -1), max((int)v.y, -1)); } // => 3, 0.25, 2, 2
float4 nan_loses(float4 v) { float nan = sqrt(-v.x); return float4(saturate(nan), min(nan, 2), max(3, nan), isnan(nan)); } // => 0, 2, 3, 1
float4 classes(float4 v) { float inf = v.x / (v.x - 1); return float4(isinf(-inf), isfinite(inf), isfinite(v.x), isnan(inf)); } // => 1, 0, 1, 0
float4 blends(float4 v) { return float4(lerp(v.y, v.w, 0.25), smoothstep(0, v.w, v.x), step(v.y, 2), mad(v.y, v.z, v.w)); } // => 2.5, 0.15625, 1, 10
float4 equal_edges(float4 v) { return smoothstep(v.y, 2, v); } // => 0, 0, 1, 1
float4 circular(float4 v) { return float4(sin(v.x), cos(v.y), tan(v.z), atan(v.w)); } // => 0.84147098, -0.41614684, -0.14254654, 1.32581766
float4 inverses(float4 v) { return float4(asin(v.x / 2), acos(-v.x / 2), atan2(v.x, -v.x), radians(degrees(v.y) + 180)); } // => 0.52359878, 2.0943951, 2.35619449, 5.14159265
float4 hyperbolic(float4 v) { return float4(sinh(v.x), cosh(v.y), tanh(-v.x), tanh(v.w * 1000)); } // => 1.17520119, 3.76219569, -0.76159416, 1
float4 exponentials(float4 v) { return float4(exp(v.x), exp2(-v.z), ldexp(v.z, v.w), pow(v.w, 1.5)); } // => 2.71828183, 0.125, 48, 8
float4 logarithms(float4 v) { return float4(log(v.y), log2(v.w), log10(v.x * 1000), rsqrt(v.w) + rcp(v.w)); } // => 0.69314718, 2, 3, 0.75
float4 literal_powers(float4 v) { return float4(pow(-v.y, 3), pow(-v.y, 2.0), pow(v.x - 1, 0), isnan(pow(-v.y, v.y))); } // => -8, 4, 1, 1
float4 named_powers(float4 v) { const float cube = 3; return float4(pow(-v.xy, float2(2, 2)), pow(-v.zw, cube)); } // => 1, 4, -27, -64
float4 splitting(float4 v) { float whole, power; return float4(modf(-v.z * 1.25, whole), whole, frexp(v.z * 4, power), power); } // => -0.75, -3, 0.75, 4
float4 sine_and_cosine(float4 v) { float4 r; sincos(v.xy, r.xz, r.yw); return r; } // => 0.84147098, 0.54030231, 0.90929743, -0.41614684
float4 lengths(float4 v) { return float4(length(v.zw), distance(v.xy, v.wy), normalize(v.zw)); } // => 5, 3, 0.6, 0.8
float4 products(float4 v) { return float4(cross(v.xyz, v.yzw), dot(int2(v.xy), int2(3, 2)) / 2); } // => -1, 2, -1, 3
float4 bounces(float4 v) { return float4(reflect(v.xy, float2(0, -1)), faceforward(v.zw, v.xy, v.xy)); } // => 1, -2, -3, -4
float4 bends(float4 v) { float2 ray = v.wz * float2(0.2, -0.2), up = {0, 1}; return float4(refract(ray, up, 0.75), refract(ray, up, 1.5)); } // => 0.6, -0.8, 0, 0
float4 lighting(float4 v) { return lit(v.x / 2, v.x / 2, v.y) + lit(-v.x, v.x, v.x); } // => 2, 0.5, 0.25, 2
float4 distances(float4 v) { return dst(v, v + 1); } // => 1, 6, 3, 5
float4 colour_bytes(float4 v) { return D3DCOLORtoUBYTE4(v / 4); } // => 191, 127, 63, 255
float4 reductions(float4 v) { return float4(any(v > 3), all(v > 1), all(float2x2(v)), any(v.x - 1)); } // => 1, 0, 1, 0
float4 bit_casts(float4 v) { return float4(asuint(v.x) >> 23, asint(-v.y) < 0, asfloat(asint(v.z) + (1 << 23)), 0); } // => 127, 1, 6, 0
float4 bit_counts(float4 v) { uint n = v.z * 4; return float4(countbits(n), firstbitlow(n), firstbithigh(n), reversebits(n) >> 28); } // => 2, 2, 3, 3
float4 no_bits(float4 v) { uint n = v.x - 1; return int4(firstbitlow(n), firstbithigh(n), firstbithigh(-(int)v.z), firstbithigh(-(int)v.x)); } // => -1, -1, 1, -1
float4 byte_differences(float4 v) { return msad4(0x0500 + v.x, uint2(0x04030201, 9), v * 10); } // => 13, 23, 33, 47
float4 to_halves(float4 v) { return f32tof16(v * float4(1, -1, 1e9, 1.0 / 16777216)); } // => 15360, 49152, 31743, 4
float4 from_halves(float4 v) { return f16tof32(uint4(15360, 49152, 31743, 4) * (uint)v.x) * float4(1, 1, 1, 16777216); } // => 1, -2, 65504, 4
