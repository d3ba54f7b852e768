// Elementary functions that give the same bits on every machine, which libm's do not. Use them for anything that can
// reach a pixel. Errors are below 1e-14, relative for exp2, log2 and pow and absolute for the rest.
#pragma once

#include <math.h>

#define MATHS_PI 3.14159265358979323846

// Angles are in radians.
double maths_sin(double x);
double maths_cos(double x);
double maths_tan(double x);
double maths_atan2(double y, double x);
double maths_asin(double x);
// Exact at multiples of 90 degrees, however many turns away.
double maths_sin_degrees(double degrees);
double maths_cos_degrees(double degrees);

double maths_exp2(double x);
double maths_log2(double x);
// NaN for a negative x.
double maths_pow(double x, double y);

// Unity's curves: the sRGB standard's from 0 to 1, and a power of 2.2 above.
double maths_srgb_to_linear(double value);
double maths_linear_to_srgb(double value);

static inline double maths_clamp(double x, double low, double high) { return fmin(fmax(x, low), high); }
static inline double maths_lerp(double a, double b, double t) { return a + (b - a) * t; }
