// A grammar as tables of templates. In a template, $ and a letter stands for a random choice from that letter's table.
// Every function has the same variables, so any template is valid anywhere.
#include "tests/hlsl/generator.h"

#include "renderer/base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS = 3, DEPTH = 4, NESTING = 3 };

typedef struct Generator {
    Buffer *text;
    unsigned short random[3];
    int function; // Those before it may be called.
    int loops, blocks, calls;
    // Kernels without these take other paths.
    bool has_arrays, has_loops;
} Generator;

// Each table of expressions begins with its leaves.
// clang-format off
static const char *const FLOATS[] = {
    "a.$c", "b.$c", "x", "y", "s.f", "total", "$k", "$k",
    "($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "($f * $f + $f)", "($f - $f * $f)", "(-$f)", "($f % $f)",
    "($b ? $f : $f)", "(float)$i", "(float)$b", "($v).$c", "dot($v, $v)", "length($v.xyz)", "abs($f)", "floor($f)",
    "frac($f)", "ceil($f)", "round($f)", "trunc($f)", "sqrt($f)", "rsqrt($f)", "sin($f)", "cos($f)", "exp2($f)",
    "log($f)", "atan2($f, $f)", "pow($f, 3)", "pow($f, $f)", "min($f, $f)", "max($f, $f)", "saturate($f)",
    "step($f, $f)", "lerp($f, $f, $f)", "smoothstep($f, $f, $f)", "clamp($f, -2, 2)", "array[$x & 7]", "TABLE[$u % 6]",
    "a[$x & 3]", "s.pair[$x & 1].y", "m[$x & 1][$x & 1]", "determinant(m)", "frac(sin(dot(floor($v.xy), $k)) * 437.5)",
    "($f * 0)", "($f * 1)", "($f + 0)", "($f / 4)", "ECHO($v.xy).x", "ECHO($v.zw).y", "ECHO(float2($f, $f)).x",
};
static const char *const VECTORS[] = {
    "a", "b", "v", "a.wzyx", "b.xxzz", "s.v", "v.yzxw", "float4($k, $k, $k, $k)",
    "($v + $v)", "($v * $f)", "($v * $v - $v)", "float4($f, $f, $v.zw)", "($v < $v ? $v : $v)", "normalize($v)",
    "floor($v)", "frac($v)", "abs($v)", "max($v, $f)", "lerp($v, $v, $f)", "reflect($v, $v)",
    "cross($v.xyz, $v.xyz).xyzx", "mul(m, $v.xy).xyxy", "((float4)mul(m, transpose(m)))", "((float4)(int4)$v)",
    "ECHO($v.xy).xyyx", "(ECHO($v.xw).yxxy + $v)",
};
static const char *const INTEGERS[] = {
    "i", "j", "s.i", "(int)a.$c", "(int)(b.$c * 3)", "$n", "$n", "(-$n)",
    "($i + $i)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "($i & $i)", "($i | $i)", "($i ^ $i)", "(~$i)",
    "($i << $i)", "($i >> $i)", "(int)$f", "(int)$u", "(int)$b", "min($i, $i)", "abs($i)", "sign($f)", "($b ? $i : $i)",
    "($i / 4)", "($i % 8)",
};
static const char *const UNSIGNED[] = {
    "(uint)i", "(uint)j", "(uint)a.$c", "(uint)b.$c", "$nu", "$nu", "747796405u", "0x80000000u",
    "($u * $u + $u)", "($u / $u)", "($u % $u)", "($u >> $u)", "($u ^ $u)", "(uint)$i", "(uint)$f", "max($u, $u)",
    "countbits($u)", "reversebits($u)", "firstbithigh($u)", "($u / 8)", "($u % 4)",
};
static const char *const BOOLS[] = {
    "(a.$c > b.$c)", "(x < $k)", "((shared_word & 7) < $n)", "(j > i)", "(y >= b.$c)", "(a.$c > 0)", "true", "flag",
    "($f < $f)", "($f >= $f)", "($f == $f)", "($f != $f)", "($i <= $i)", "($i != $i)", "($u > $u)", "($b && $b)",
    "($b || $b)", "(!$b)", "any($v > $f)", "all($v < $v)", "isnan($f)",
};
// Those that assign come first, then those with blocks, then those that need a loop round them.
static const char *const STATEMENTS[] = {
    "x = $f;", "y += $f * $f;", "x -= $f;", "v = $v;", "v.zx = $v.xy;", "a.$c = $f;", "v[$x & 3] = $f;", "i = $i;",
    "j++;", "flag = $b;", "array[$x & 7] = $f;", "array[$n & 7] += $f;", "s.pair[$x & 1] = $v.xy;", "s.v *= $f;",
    "s.i ^= $i;", "m[$x & 1] = $v.zw;", "total += $f;", "$C", "$C", "if ($b) return $v;", "s = swapped(s);",
    "if ($b) $B", "if ($b) $B else $B", "if ($b) $B else if ($b) $B else $B",
    "switch ($i & 3) { case 0: $B break; case 1: $B default: $B break; case 3: if ($b) break; $B }",
    "for (int k$l = 0; k$l < $n; k$l++) { j += k$l; $L }", "for (int k$l = $i & 3; k$l < 5; k$l++) { x += k$l; $L }",
    "for (int k$l = 0; k$l <= (shared_word & 3); k$l++) { v.xy += ECHO(v.yz); $L }",
    "{ int k$l = 0; while (k$l++ < 4 && $b) $L }", "{ int k$l = 0; do $L while (++k$l < 3); }",
    "if ($b) break;", "if ($b) continue;", "if ($b) { $S break; }",
};
// clang-format on
enum { LEAVES = 8, PLAIN_STATEMENTS = 21, LOOP_STATEMENTS = 3 };

static void expand(Generator *generator, const char *template, int depth);

static int below(Generator *generator, size_t limit) { return (int)(nrand48(generator->random) % (long)limit); }

static void pick(Generator *generator, const char *const *table, size_t count, int depth) {
    bool leaf = depth <= 0 || below(generator, 4) == 0;
    expand(generator, table[below(generator, leaf ? LEAVES : count)], depth - 1);
}

static void statement(Generator *generator) {
    size_t count = COUNT_OF(STATEMENTS) - (generator->loops ? 0 : LOOP_STATEMENTS);
    int row = below(generator, generator->blocks < NESTING ? count : PLAIN_STATEMENTS);
    if (!generator->has_loops && strstr(STATEMENTS[row], "$L")) row = PLAIN_STATEMENTS;
    generator->blocks++;
    expand(generator, STATEMENTS[row], below(generator, DEPTH));
    generator->blocks--;
    buffer_format(generator->text, "\n");
}

static void block(Generator *generator, int statements) {
    buffer_format(generator->text, "{\n");
    while (statements--) statement(generator);
    buffer_format(generator->text, "}");
}

static void call(Generator *generator, int depth) {
    if (!generator->function || generator->calls++ >= 2) return expand(generator, "y = $f;", depth);
    buffer_format(generator->text, "v += function%d", below(generator, generator->function));
    expand(generator, "($v, $v, y, s);", depth);
}

static void substitute(Generator *generator, char letter, int depth) {
    Buffer *text = generator->text;
    switch (letter) {
    case 'f': return pick(generator, FLOATS, COUNT_OF(FLOATS), depth);
    case 'v': return pick(generator, VECTORS, COUNT_OF(VECTORS), depth);
    case 'i': return pick(generator, INTEGERS, COUNT_OF(INTEGERS), depth);
    case 'x': return expand(generator, generator->has_arrays ? "$i" : "$n", depth);
    case 'u': return pick(generator, UNSIGNED, COUNT_OF(UNSIGNED), depth);
    case 'b': return pick(generator, BOOLS, COUNT_OF(BOOLS), depth);
    case 'c': return buffer_format(text, "%c", "xyzw"[below(generator, 4)]);
    case 'k': return buffer_format(text, "(%.2f)", (below(generator, 41) - 20) * 0.15);
    case 'n': return buffer_format(text, "%d", below(generator, 7));
    case 'l': return buffer_format(text, "%d", generator->blocks);
    case 'C': return call(generator, depth);
    case 'S': return statement(generator);
    default:
        generator->loops += letter == 'L';
        block(generator, 1 + below(generator, 3));
        generator->loops -= letter == 'L';
    }
}

static void expand(Generator *generator, const char *template, int depth) {
    for (const char *at = template; *at; at++)
        if (*at == '$')
            substitute(generator, *++at, depth);
        else
            buffer_append(generator->text, at, 1);
}

// A result that is not finite would hide every difference before it, so each term is tamed alone.
static const char PROLOGUE[] =
    "struct State { float f; float4 v; int i; float2 pair[2]; };\n"
    "static const float TABLE[6] = {$k, $k, $k, $k, $k, $k};\n"
    "static float total;\n"
    "int shared_word;\n"
    "State swapped(State s) { State t = s; t.pair[0] = s.pair[1]; t.pair[1] = s.pair[0]; return t; }\n"
    "float4 tame(float4 v) { return abs(v) < 1000 ? v : 0.5; }\n";

void generate_program(uint32_t seed, Buffer *text) {
    Generator generator = {
        .text = text, .random = {0x330E, seed, seed >> 16}, .has_arrays = seed % 3 == 0, .has_loops = seed % 4 != 1};
    expand(&generator, PROLOGUE, 0);
    for (; generator.function < FUNCTIONS; generator.function++) {
        generator.calls = 0;
        buffer_format(text, "float4 function%d(float4 a, float4 b, inout float y, inout State s) {\n",
                      generator.function);
        expand(&generator,
               "float x = b.y, array[8]; float4 v = a * b; int i = a.x, j = $n; bool flag; float2x2 m = b;\n", 0);
        block(&generator, 6);
        expand(&generator,
               "return tame(v) + tame(x) + tame(array[$x & 7]) + (i + j) % 64 + flag + tame((float4)m);\n}\n", 1);
    }
    buffer_format(text,
                  "float4 program(float4 a, float4 b) {\n"
                  "State s = {a.z, b, a.w, a}; float y = a.y; float4 v = function%d(a, b, y, s);\n"
                  "return tame(v) + tame(y) + tame(total) + tame(s.v) + tame(float4(s.pair)) + s.i %% 64;\n}\n",
                  FUNCTIONS - 1);
}
