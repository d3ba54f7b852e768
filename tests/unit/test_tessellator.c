// The tessellator against counts from Direct3D's rules, and the properties that keep a surface whole.
#include "renderer/raster/tessellator.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static PatchPattern pattern;

static void divide_evenly(PatchDomain domain, Partitioning partitioning, float factor) {
    PatchTopology topology = domain == DOMAIN_ISOLINE ? TOPOLOGY_LINE : TOPOLOGY_CLOCKWISE;
    tessellate((PatchShape){domain, partitioning, topology},
               &(PatchFactors){{factor, factor, factor, factor}, {factor, factor}}, &pattern);
}

static double signed_area(const uint16_t *corners) {
    const float *a = pattern.points[corners[0]], *b = pattern.points[corners[1]], *c = pattern.points[corners[2]];
    return (((double)b[0] - a[0]) * ((double)c[1] - a[1]) - ((double)c[0] - a[0]) * ((double)b[1] - a[1])) / 2;
}

static void whole_factors_give_the_known_counts(void **) {
    for (uint32_t n = 1; n <= MOST_SEGMENTS; n++) {
        divide_evenly(DOMAIN_TRIANGLE, PARTITION_INTEGER, (float)n - 0.5F);
        assert_int_equal(pattern.index_count / 3, 3 * n * n / 2);
        divide_evenly(DOMAIN_QUAD, PARTITION_INTEGER, (float)n);
        assert_int_equal(pattern.index_count / 3, 2 * n * n);
        assert_int_equal(pattern.point_count, (n + 1) * (n + 1));
        divide_evenly(DOMAIN_ISOLINE, PARTITION_INTEGER, (float)n);
        assert_int_equal(pattern.index_count / 2, n * n);
    }
    divide_evenly(DOMAIN_QUAD, PARTITION_ODD, INFINITY);
    assert_int_equal(pattern.point_count, 64 * 64);
    divide_evenly(DOMAIN_QUAD, PARTITION_EVEN, 0.1F);
    assert_int_equal(pattern.point_count, 3 * 3);
}

static void an_edge_without_a_factor_drops_the_patch(void **) {
    for (int i = 0; i < 3; i++) {
        tessellate((PatchShape){}, &(PatchFactors){{2, (float[]){0, -1, NAN}[i], 2}, {2}}, &pattern);
        assert_int_equal(pattern.index_count, 0);
    }
    tessellate((PatchShape){}, &(PatchFactors){{1, 1, 1}, {NAN}}, &pattern);
    assert_int_equal(pattern.index_count, 3);
}

static float random_factor(unsigned *seed) {
    return 0.5F + (float)(rand_r(seed) % 1000) / (rand_r(seed) % 2 ? 200 : 15);
}

static void triangles_cover_the_domain_once(void **) {
    unsigned seed = 1;
    for (int round = 0; round < 1200; round++) {
        PatchShape shape = {round % 2, round / 2 % 3, round / 6 % 2};
        PatchFactors factors;
        for (int i = 0; i < MOST_EDGE_FACTORS; i++) factors.edges[i] = random_factor(&seed);
        for (int i = 0; i < MOST_INSIDE_FACTORS; i++) factors.inside[i] = random_factor(&seed);
        tessellate(shape, &factors, &pattern);
        double total = 0;
        for (uint32_t i = 0; i < pattern.index_count; i += 3) {
            double area = signed_area(pattern.indices + i) * (shape.topology == TOPOLOGY_CLOCKWISE ? 1 : -1);
            assert_true(area > -2e-5);
            total += area;
        }
        assert_float_equal(total, shape.domain == DOMAIN_QUAD ? 1 : 0.5, 1e-9);
    }
}

// One line's points are those of any edge.
static void spacing_mirrors_and_changes_smoothly(void **) {
    for (Partitioning partitioning = PARTITION_ODD; partitioning <= PARTITION_EVEN; partitioning++) {
        float last_longest = 0;
        for (int step = 200; step < 6300; step++) {
            PatchShape shape = {DOMAIN_ISOLINE, partitioning, TOPOLOGY_LINE};
            tessellate(shape, &(PatchFactors){{1, (float)step / 100}}, &pattern);
            uint32_t segments = pattern.point_count - 1;
            assert_int_equal(segments % 2, partitioning == PARTITION_ODD);
            assert_in_range(100 * segments, step, step + 199);
            float longest = 0;
            for (uint32_t i = 0; i < segments; i++) {
                assert_true(pattern.points[i][0] == 1 - pattern.points[segments - i][0]);
                longest = fmaxf(longest, pattern.points[i + 1][0] - pattern.points[i][0]);
            }
            assert_true(!last_longest || fabsf(longest - last_longest) < 0.004F);
            last_longest = longest;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_factors_give_the_known_counts),
        cmocka_unit_test(an_edge_without_a_factor_drops_the_patch),
        cmocka_unit_test(triangles_cover_the_domain_once),
        cmocka_unit_test(spacing_mirrors_and_changes_smoothly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
