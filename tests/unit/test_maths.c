// Our elementary functions against libm's, and the matrices against Unity's conventions.
#include "renderer/base/maths/bounds.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void assert_near(double got, double want, double tolerance) {
    if (!(fabs(got - want) <= tolerance)) fail_msg("%.17g is not within %g of %.17g", got, tolerance, want);
}

static void assert_vector(Vec3 got, Vec3 want) {
    for (int i = 0; i < 3; i++) assert_near(got[i], want[i], 1e-4);
}

static void circular_functions_match_libm([[maybe_unused]] void **state) {
    for (int i = -20000; i <= 20000; i++) {
        double x = i * fabs((double)i) * 0.0123;
        assert_near(maths_sin(x), sin(x), 1e-14);
        assert_near(maths_cos(x), cos(x), 1e-14);
        assert_near(maths_atan2(sin(x), cos(x) * 3), atan2(sin(x), cos(x) * 3), 1e-14);
        assert_near(maths_asin(i / 20000.0), asin(i / 20000.0), 1e-14);
    }
    assert_true(isnan(maths_sin(INFINITY)));
    assert_true(fabs(maths_sin(1e300)) <= 1);
}

static void right_angles_are_exact([[maybe_unused]] void **state) {
    assert_true(maths_sin_degrees(180) == 0 && maths_cos_degrees(-90) == 0);
    assert_true(maths_sin_degrees(360e6 + 90) == 1 && maths_cos_degrees(540) == -1);
}

static void powers_match_libm([[maybe_unused]] void **state) {
    for (int i = -20000; i <= 20000; i++) {
        double x = i * 0.00317, power = exp2(x);
        assert_near(maths_exp2(x) / power, 1, 1e-14);
        assert_near(maths_log2(power), log2(power), 1e-14 * fabs(x));
        assert_near(maths_pow(fabs(x) + 0.01, 2.4) / pow(fabs(x) + 0.01, 2.4), 1, 1e-14);
    }
    assert_true(maths_pow(0, 2) == 0 && maths_pow(0, 0) == 1 && isnan(maths_pow(-1, 0.5)));
}

static void srgb_follows_the_standard_and_then_a_power([[maybe_unused]] void **state) {
    assert_near(maths_srgb_to_linear(0.5), 0.21404114, 1e-8);
    assert_near(maths_srgb_to_linear(2), pow(2, 2.2), 1e-12);
    for (int i = 0; i < 1000; i++) assert_near(maths_linear_to_srgb(maths_srgb_to_linear(i / 255.0)), i / 255.0, 1e-9);
}

static void the_default_light_points_as_in_unity([[maybe_unused]] void **state) {
    assert_vector(-mat4_column(mat4_rotation(vec3(50, -30, 0)), 2), vec3(0.3214f, 0.7660f, -0.5567f));
}

static void a_pose_scales_then_turns_about_z_x_y_then_moves([[maybe_unused]] void **state) {
    // +X becomes +Y about Z, then +Z about X, then +X about Y.
    Mat4 pose = mat4_pose(vec3(1, 2, 3), vec3(90, 90, 90), vec3(2, 1, 1));
    assert_vector(mat4_point(pose, vec3(1, 0, 0)), vec3(3, 2, 3));
}

static void an_inverse_undoes_a_pose([[maybe_unused]] void **state) {
    Mat4 pose = mat4_pose(vec3(1, -2, 3), vec3(10, 20, 30), vec3(2, -3, 0.5f));
    assert_vector(mat4_point(mat4_inverse(pose), mat4_point(pose, vec3(4, 5, 6))), vec3(4, 5, 6));
    assert_true(mat4_mirrors(pose));
    assert_false(mat4_mirrors(mat4_scaling(vec3(-1, -1, 1))));
    assert_vector(mat4_point(mat4_inverse(mat4_scaling(vec3(1, 0, 1))), vec3(1, 1, 1)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circular_functions_match_libm),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(powers_match_libm),
        cmocka_unit_test(srgb_follows_the_standard_and_then_a_power),
        cmocka_unit_test(the_default_light_points_as_in_unity),
        cmocka_unit_test(a_pose_scales_then_turns_about_z_x_y_then_moves),
        cmocka_unit_test(an_inverse_undoes_a_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
