// Literals, implicit conversions, casts and operators.
float4 longer_vector_is_cut(float4 v) { return float4(v.wzyx + v.xy, v.zw * v); } // => 5, 5, 3, 8
float4 scalar_takes_first(float4 v) { float a = v.wzy; a -= v.yz; return a; } // => 2, 2, 2, 2
float4 floats_truncate(float4 v) { return int4(v * -0.9); } // => 0, -1, -2, -3
float4 unsigned_saturates(float4 v) { return (uint2(-v.x, v.z * 1.5)).xyxy; } // => 0, 4, 0, 4
float4 bools_count(float4 v) { bool4 b = v - 2; return b + b - true; } // => 1, -1, 1, 1
float4 integer_division(float4 v) { int n = v.z + 4; return float4(n / 2, -n / 2, n / 2.0, -n % 4); } // => 3, -3, 3.5, -3
float4 mixed_signs(float4 v) { int n = -v.x; uint u = v.y; return float4(n < u, n >> 1, (uint)n >> 31, n < 2); } // => 0, -1, 1, 1
float4 integer_orders(float4 v) { int4 n = v; return (n <= 2) + 2 * (n >= 2) + 4 * (n != 3) + 8 * (n > 3); } // => 5, 7, 2, 14
float4 bit_operations(float4 v) { int4 n = v; return (n & 1 | n << 2) ^ ~0; } // => -6, -9, -14, -17
float4 wrapping(float4 v) { uint n = v.y; return (n * 0x80000001u + 4294967295).xxxx; } // => 1, 1, 1, 1
float4 number_forms(float4 v) { return float4(010, 0x1F, 1e1, .5e-1f) * v.x; } // => 8, 31, 10, 0.05
float4 number_swizzles(float4 v) { return float4(2.xx, 0.5.r, 3.0f.x) + 0 * v; } // => 2, 2, 0.5, 3
float4 huge_whole_literal(float4 v) { return v * 8589934592 / 4294967296; } // => 2, 4, 6, 8
float4 infinity(float4 v) { return min(1.#INF, v); } // => 1, 2, 3, 4
float4 float_remainders(float4 v) { return float4(7.5, -7.5, 7.5, 0) % (v * float4(2, 1, -1, 1)); } // => 1.5, -1.5, 1.5, 0
float4 precedence(float4 v) { return -v.x + v.y * v.z > 4 == true ? v.w - v.z - v.x : 9; } // => 0, 0, 0, 0
float4 steps(float4 v) { float a = v.x, b = a++, c = ++a; v.zw--; return float4(a, b, c, v.w); } // => 3, 1, 3, 3
float4 chained_assignment(float4 v) { int n; float a = n = v.z / 2; return (a += 1, a * v); } // => 2, 4, 6, 8
float4 swizzled_write(float4 v) { v.wx = v.xw; v.zy.x += 10; return v; } // => 4, 2, 13, 1
float4 swizzle_subscript(float4 v) { return float4(v.wzy[0], v.wzy[v.y], v[v.z], v.x[0]); } // => 4, 2, 4, 1
float4 cast_is_assignable(float4 v) { (float2)v = 7; return v; } // => 7, 7, 3, 4
float4 both_sides_run(float4 v) { float a = 0; bool b = v.x > 0 || (a += 1) > 0; v.x < 0 ? a++ : a++; return a; } // => 3, 3, 3, 3
float4 select_each(float4 v) { return v % 2 ? v.wzyx : -1; } // => 4, -1, 2, -1
float4 generic_names(float4 v) { vector<int, 2> a = v.zw; Matrix m = 2; Float f = m._44; Vector b = f; return b + a.xyxy; } // => 5, 6, 5, 6
float4 precision_names(float4 v) { min16float2 a = v; fixed2 b = 1000 * v; unsigned int n = 3; return float4(a * n, b); } // => 3, 6, 1000, 2000

// 2^-24 survives only if the product is not rounded first.
float4 fusing_follows_syntax(float4 v) { // => 1, 1, 0, 1
    float a = v.x + 1.0 / 4096, square = a * a, c = -square;
    c += a * a;
    return float4(a * a - square, -(square - a * a), square - square, c) * 16777216;
}
