// Statements, scopes and calls.
float4 loops(float4 v) { // => 4, 3, 1, 8
    float4 n = 0;
    for (int i = 0; i < 9; i++) { if (i % 2 == 0) continue; if (i > v.w) break; n.x += i; }
    while (n.y < v.z) n.y++;
    do n.z++; while (n.z < -v.x);
    [loop] for (;;) { if ((n.w += v.w) > 5) break; }
    return n;
}
float4 unroll_caps_rounds(float4 v) { float n = 0; [unroll(3)] while (v.x > 0) n++; [unroll] for (int i = 0; i < 5; i++) n++; return n; } // => 8, 8, 8, 8
float4 do_continues_at_its_test(float4 v) { float n = 0; do { n++; if (n < 9) continue; n = 100; } while (n < v.z); return n; } // => 3, 3, 3, 3
float4 loop_variable_lives_on(float4 v) { for (int i = 0; i < v.y; i++); float a = i; for (int i = 5; i < 7; i++); return float4(a, i, 0, 0); } // => 2, 7, 0, 0
float4 shadowing(float4 v) { float a = v.y; { float a = a * 10; v.x = a; } float b = b + 1; return float4(v.x, a, b, 0); } // => 20, 2, 1, 0
float4 borrowed_names(float4 v) { float point = v.x, line = v.y, this = v.z, min = min(v.w, 9); return float4(point, line, this, min); } // => 1, 2, 3, 4

float classify(int n) {
    float result = 0;
    [branch] switch (n) {
    case 1: float shared_local = 5; result += 1;
    case 2: shared_local += 2; result += shared_local; break;
    default: { result = 50; break; }
    case 1 + 2: if (n == 3) return -1; break;
    }
    return result;
}
float4 switches(float4 v) { return float4(classify(v.x), classify(v.y), classify(v.z), classify(v.w)); } // => 8, 2, -1, 50
float4 switch_in_loop(float4 v) { float n = 0; for (int i = 0; i < v.w; i++) { switch (i) { case 0: continue; case 2: break; default: n += 10; } n++; } return n; } // => 23, 23, 23, 23

float first_above(float limit) {
    if (limit < 2) return -1;
    else if (limit < 3) return -2;
    for (int i = 0; i < 4; i++)
        for (int k = 0; k < 4; k++)
            if (i * k > limit) return 10 * i + k;
    return 0;
}
float4 early_returns(float4 v) { return float4(first_above(v.x), first_above(v.y), first_above(v.z), first_above(v.w * 3)); } // => -1, -2, 22, 0
void maybe_set(inout float x, bool skip) { if (skip) return; x = 9; }
float4 void_returns(float4 v) { maybe_set(v.x, v.w > 3); maybe_set(v.y, v.w > 4); return v; } // => 1, 9, 3, 4

void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void halve(float x, out float half_of) { half_of = x / 2; x = 0; }
float4 out_parameters(float4 v) { int n; swap(v.x, v[v.y]); halve(v.x, n); return float4(v.xyz, n); } // => 3, 2, 1, 1
struct Box { float a; };
float old_value(Box before, inout Box after) { after.a = 9; return before.a; }
static float counter = 1;
float sees_global(inout float x) { x = 7; return counter; }
float4 arguments_are_copied(float4 v) { Box b = {v.y}; return float4(old_value(b, b), b.a, sees_global(counter), counter); } // => 2, 9, 1, 7
float sum_of(float values[6]) { float sum = 0; for (int i = 0; i < 6; i++) sum += values[i]; values[0] = 0; return sum; }
float4 arrays_are_copied(float4 v) { float a[6] = {v, v.xy}; return sum_of(a) + a[0]; } // => 14, 14, 14, 14
float next() { static float calls = 10; return ++calls; }
float4 static_locals(float4 v) { for (int i = 0; i < v.z; i++) next(); return next(); } // => 14, 14, 14, 14

float kind(int x) { return 1; }
float kind(half x) { return 2; }
float kind(float x) { return 3; }
float kind(float2 x) { return 4; }
float kind(float3 x) { return 5; }
float4 overloads(float4 v) { half h = v.x; return float4(kind(1), kind(h * 2.0), kind(h * v.x), kind(0.5)); } // => 1, 2, 3, 3
float4 overloads_by_shape(float4 v) { return float4(kind(v.xy), kind(int3(v.xyz)), kind(v), kind(v.x > 0)); } // => 4, 5, 5, 1
float later(float a, float b = 10);
float calls_later(float a) { return later(a); }
float later(float a, float b) { return a + b; }
float4 prototypes(float4 v) { return calls_later(v.x) + later(v.y, 100); } // => 113, 113, 113, 113
float version() { return 1; }
float early_caller() { return version(); }
float version() { return 2; }
float4 redefinition(float4 v) { return float4(early_caller(), version(), 0, 0); } // => 1, 2, 0, 0
float2 frac(float2 x) { return frac(x.xyx).xy + 10; }
float4 own_intrinsic(float4 v) { return float4(frac(v.xy / 4), frac(v.z / 4), 0); } // => 10.25, 10.5, 0.75, 0
