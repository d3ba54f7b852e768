// 縞模様: a comment that is not ASCII.
#pragma multi_compile RED GREEN
#ifdef RED
#define STRIPE_COLOR \
    float3(1, 0, 0)
#else
#define STRIPE_COLOR float3(0, 1, 0)
#endif
float stripes(float at) { return frac(at * 4); }
