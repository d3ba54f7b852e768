// Matrices, arrays, structs and methods.
float4 rows_and_columns(float4 v) { float2x3 m = {v, 5, 6}; return float4(m[1].x, m._m02, m._23, transpose(m)[1].y); } // => 4, 3, 6, 5
float4 matrix_products(float4 v) { float2x2 m = float2x2(v); return float4(mul(m, v.xy), mul(v.xy, m)); } // => 5, 11, 7, 10
float4 matrix_by_matrix(float4 v) { float2x2 m = v; return (float4)mul(m, float2x2(0, 1, 1, 1)); } // => 2, 3, 4, 7
float4 outer_product(float4 v) { return (float4)mul(float2x1(v.xy), float1x2(v.zw)); } // => 3, 4, 6, 8
float4 matrix_is_cut(float4 v) { float2x2 m = float3x3(v, v + 4, 9); return float4(m); } // => 1, 2, 4, 5
float4 matrix_writes(float4 v) { float2x2 m = 0; m[v.x] = v.zw; m._12_11 = v.xy; m[v.x][v.x] *= 2; return float4(m); } // => 2, 1, 3, 8
float4 determinants(float4 v) { // => -2, -3, 24, 1
    float4x4 triangular = {v, 0, 2, 7, 7, 0, 0, 3, 7, 0, 0, 0, 4};
    return float4(determinant(float2x2(v)), determinant(float3x3(v, 5, 6, 7, 8, 10)), determinant(triangular), 1);
}

static const int COUNT = 2 * 3;
static const float SQUARES[COUNT] = {0, 1, 4, 9, 16, 25};
static const float2 PAIRS[] = {float2(1, 2), 3, 4, {5, 6}};
float4 tables(float4 v) { return float4(SQUARES[v.w], SQUARES[COUNT - 1], PAIRS[v.y].y, PAIRS.Length); } // => 16, 25, 6, 3
float4 long_array(float4 v) { float2 a[9]; for (int i = 0; i < 9; i++) a[i] = i * v.xy; a[v.z].y = 7; return float4(a[3], a[v.w * 2]); } // => 3, 7, 8, 16
float4 nested_arrays(float4 v) { // => 5, 6, 0, 0
    float wide[2][6], tall[6][2];
    wide[v.x][v.w] = 5;
    tall[v.w][v.x] = 6;
    return float4(wide[1][4], tall[4][v.x], wide[0][v.w], tall[v.z][1]);
}
float4 arrays_copy(float4 v) { float a[] = {v}, b[4] = a; a[0] = 9; return float4(b[0], a[0], ((float2[2])v)[1]); } // => 1, 9, 3, 4
float4 local_length(float4 v) { const uint n = 3; float a[n > 2 ? n + 1 : 1] = {v.wzyx}; return a[n]; } // => 1, 1, 1, 1

// A uniform's words count from 1.
float2 _Points[6];
float2x3 _Frame;
cbuffer Settings : register(b0) {
    int _Whole : packoffset(c0);
    struct { float a; float2 b; } _Lights[2];
}
float4 uniforms(float4 v) { return float4(_Points[v.w].y, _Frame[v.x].z, _Whole / 2, _Lights[v.x].b.y); } // => 10, 6, 0, 2
float _Ignored = 5, _Written;
void double_it() { _Written *= 2; }
float4 uniform_writes(float4 v) { _Written += v.z; double_it(); return float4(_Ignored, _Written, 0, 0); } // => 1, 8, 0, 0

struct Inner { int n; float2 p[2]; };
typedef struct { Inner inner; bool on; float many[5]; } Outer;
float4 struct_lists(float4 v) { Outer o = {v.z / 2, v, 7, 1, 2, 3, 4, 5}; return float4(o.inner.n, o.inner.p[v.x].x, o.on, o.many[v.w]); } // => 1, 3, 1, 5
float4 struct_fill(float4 v) { Outer o = (Outer)(v.z / 2); return float4(o.inner.n, o.inner.p[1].y, o.on, o.many[v.x]); } // => 1, 1.5, 1, 1.5
float4 struct_arrays(float4 v) { Outer o[5]; o[v.w].many[v.y] = 8; o[v.w].inner.p[v.x] = v.zw; return float4(o[4].many[2], o[4].inner.p[1], o[3].many[2]); } // => 8, 3, 4, 0
float4 unset_is_zero(float4 v) { float sum = 0; for (int i = 0; i < v.z; i++) { Inner fresh; fresh.n++; sum += fresh.n; } return sum; } // => 3, 3, 3, 3

interface Shape { float area(); };
struct Counter {
    static const int STEP = 2;
    void advance() { value += STEP * scale(); }
    float scale() { return 10; }
    float peek();
    static Counter from(float start) { Counter counter; counter.value = start; return counter; }
    float value;
};
float Counter::peek() { return this.value; }
class Square : Counter, Shape {
    float side;
    float area() { return side * side + value; }
};
float measure(Shape shape) { return shape.area(); }
float value_of(Counter counter) { return counter.value; }
float4 methods(float4 v) { Counter c = Counter::from(v.x); c.advance(); return float4(c.peek(), Counter::from(v.y).peek(), Counter::STEP, 0); } // => 21, 2, 2, 0
struct Reader { void read(float a, out float b) { b = a; } };
float4 method_outputs(float4 v) { Reader reader; float got = 0; reader.read(v.z, got); return got; } // => 3, 3, 3, 3
float4 inheritance(float4 v) { Square s = {v.x, v.z}; s.advance(); return float4(s.area(), measure(s), value_of(s), ((Counter)s).value); } // => 30, 30, 21, 21

float4 local_struct(float4 v) { struct Twice { float a; float get() { if (a < 0) return 0; return 2 * a; } } t = {v.z}; return t.get(); } // => 6, 6, 6, 6

namespace outer { static float k = 5; namespace inner { float times(float x) { return x * k; } } }
float4 namespaces(float4 v) { float k = 1; return outer::inner::times(v.y) + outer::k + k; } // => 16, 16, 16, 16
