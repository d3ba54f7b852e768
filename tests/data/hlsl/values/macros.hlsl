// The preprocessor. The test makes every #include find this file again.
#pragma once
#include "this file"

#define SQUARE(x) ((x) * (x))
#define APPLY(f, x) f(x)
#define ALIAS SQUARE
#define EMPTY
#define SPACED (1 + 1)
float4 nested_macros(float4 v) { return float4(SQUARE(SQUARE(v.y)), APPLY(SQUARE, v.z), ALIAS(EMPTY SPACED), 0); } // => 16, 9, 4, 0

static const float own = 5, SQUARE = 7;
#define own (own + 1)
float4 no_recursion(float4 v) { return float4(own, APPLY(+, own), SQUARE, 0); } // => 6, 6, 7, 0

static const float map_ST = 3, map2 = 4;
#define TILING(name) name##_ST
#define JOIN(a, b) a ## b
#define MAP map
#define PART(value, name) value.##name
float4 pasting(float4 v) { return float4(TILING(map), TILING(MAP), JOIN(map, 2) JOIN(,), PART(v, y) + JOIN(1, 0)); } // => 3, 3, 4, 12

#define MAKE(type, ...) type(__VA_ARGS__)
#define LONG(a, /* comment */ b) \
    a + /* one that
    spans lines */ b // and one that ends it
float4 lines(float4 v) { // => 3, 2, 1, 0
    return MAKE(float4, LONG(1,
#ifdef EMPTY
        2
#else
        it's not "read
#endif
    ), v.yx, 0);
}

#if defined EMPTY && !defined(MISSING) && SPACED * 3 == 6 && (MISSING || 1 << 4 == 0x10) && (0 ? 1 / 0 : -1 < 0)
#define FIRST 1
#endif
#if 0
#if 1
#error never
#else
#unknown
#endif
/*
#endif
*/
#elif SQUARE(2) == 4
#define SECOND 2
#elif 1
#error never
#else
#error never
#endif trailing words
#define HAS_EMPTY defined(EMPTY)
#undef SPACED
  #  if HAS_EMPTY && !SPACED
#define THIRD 3
#endif
#line 40
float4 conditions(float4 v) { return float4(FIRST, SECOND, THIRD, __LINE__); } // => 1, 2, 3, 40
