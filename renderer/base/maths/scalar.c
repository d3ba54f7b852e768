// Each function reduces its argument to a short range, and sums a Taylor series there.
#include "renderer/base/maths/scalar.h"

static const double LN_2 = 0.69314718055994530942;

// sin(x + quarters * pi / 2) for |x| <= pi / 4.
static double sin_of_quarters(double x, double quarters) {
    if (!isfinite(quarters)) return NAN;
    int quadrant = (int)fmod(quarters, 4) & 3;
    bool cosine = quadrant & 1;
    double sum = 1;
    for (int n = cosine ? 16 : 17; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
    if (!cosine) sum *= x;
    return quadrant & 2 ? 0 - sum : sum;
}

static double shifted_sin(double x, int shift) {
    static const double HALF_PI_REST = 6.123233995736766e-17;
    if (fabs(x) > 1e15) x = fmod(x, 2 * MATHS_PI);
    double quarters = rint(x * (2 / MATHS_PI));
    return sin_of_quarters(fma(-quarters, MATHS_PI / 2, x) - quarters * HALF_PI_REST, quarters + shift);
}

static double shifted_sin_degrees(double degrees, int shift) {
    degrees = fmod(degrees, 360);
    double quarters = rint(degrees / 90);
    return sin_of_quarters((degrees - 90 * quarters) * (MATHS_PI / 180), quarters + shift);
}

double maths_sin(double x) { return shifted_sin(x, 0); }
double maths_cos(double x) { return shifted_sin(x, 1); }
double maths_tan(double x) { return maths_sin(x) / maths_cos(x); }
double maths_sin_degrees(double degrees) { return shifted_sin_degrees(degrees, 0); }
double maths_cos_degrees(double degrees) { return shifted_sin_degrees(degrees, 1); }

// x + sign * x^3 / 3 + x^5 / 5 + ... for |x| <= 0.2: atan for a sign of -1, and atanh for 1.
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) sum = 1.0 / n + sum * (sign * x * x);
    return x * sum;
}

double maths_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0) return 0;
    double tangent = up > across ? across / up : up / across;
    for (int halving = 0; halving < 2; halving++) tangent /= 1 + sqrt(1 + tangent * tangent);
    double angle = 4 * odd_series(tangent, -1);
    if (up > across) angle = MATHS_PI / 2 - angle;
    return copysign(x < 0 ? MATHS_PI - angle : angle, y);
}

double maths_asin(double x) { return maths_atan2(x, sqrt((1 - x) * (1 + x))); }

double maths_exp2(double x) {
    if (isnan(x)) return x;
    x = maths_clamp(x, -2000, 2000);
    double whole = rint(x), rest = (x - whole) * LN_2, sum = 1;
    for (int n = 14; n > 0; n--) sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)whole);
}

double maths_log2(double x) {
    if (!(x > 0)) return x == 0 ? -INFINITY : NAN;
    if (isinf(x)) return x;
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < M_SQRT1_2) {
        mantissa *= 2;
        exponent--;
    }
    return exponent + odd_series((mantissa - 1) / (mantissa + 1), 1) * (2 / LN_2);
}

double maths_pow(double x, double y) { return y == 0 ? 1 : maths_exp2(y * maths_log2(x)); }

double maths_srgb_to_linear(double value) {
    if (value <= 0.04045) return value / 12.92;
    return value < 1 ? maths_pow((value + 0.055) / 1.055, 2.4) : maths_pow(value, 2.2);
}

double maths_linear_to_srgb(double value) {
    if (value <= 0.0031308) return value * 12.92;
    return value < 1 ? 1.055 * maths_pow(value, 1 / 2.4) - 0.055 : maths_pow(value, 1 / 2.2);
}
