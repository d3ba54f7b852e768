// Keys, flicker and audio levels against their formulas, and framing against a projection of every vertex.
#include "renderer/assets/primitives.h"
#include "renderer/scene/framing.h"
#include "renderer/scene/snapshot.h"

#include <kiss_fftr.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static float first_at(const Property *property, double time) {
    float numbers[2];
    assert_true(property_evaluate(property, time, numbers));
    return numbers[0];
}

static void keys_interpolate_hold_and_loop([[maybe_unused]] void **state) {
    Property property = {.numbers = (float[]){0, 9, 4, 9, 2, 9},
                         .elements = 1,
                         .components = 2,
                         .driver = DRIVER_KEYS,
                         .keys = {(double[]){1, 3, 4}, 3}};
    static const float EXPECTED[][2] = {{-5, 0}, {1, 0}, {1.5f, 1}, {3, 4}, {3.5f, 3}, {4, 2}, {100, 2}};
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++)
        assert_float_equal(first_at(&property, EXPECTED[i][0]), EXPECTED[i][1], 1e-6f);
    property.keys.loop = true;
    assert_float_equal(first_at(&property, 1.5 - 3000), 1, 1e-6f);
    property.keys.easing = EASING_SMOOTH;
    assert_float_equal(first_at(&property, 1.5), 4 * 0.15625f, 1e-6f);
    property.keys.easing = EASING_STEP;
    assert_float_equal(first_at(&property, 3.9), 4, 1e-6f);
}

static void chaos_iterates_the_map_and_floors_only_the_output([[maybe_unused]] void **state) {
    Flicker plain = {0, 0.25, 7}, floored = {0.4, 0.25, 7};
    for (int step = 0; step < 2000; step++) {
        double x = flicker_value(&plain, step * 0.25), next = flicker_value(&plain, (step + 1) * 0.25);
        double mapped = x <= 0.01   ? x + 0.02
                        : x < 0.5   ? x + 2 * x * x
                        : x >= 0.99 ? x - 0.01
                                    : x - 2 * (1 - x) * (1 - x);
        assert_true(fabs(next - mapped) < 1e-15);
        double between = 0.75 * fmax(x, 0.4) + 0.25 * fmax(next, 0.4);
        assert_true(fabs(flicker_value(&floored, (step + 0.25) * 0.25) - between) < 1e-12);
    }
    assert_true(flicker_value(&plain, 3) != flicker_value(&(Flicker){0, 0.25, 8}, 3));
}

static void flicker_is_continuous_and_in_range_at_any_time([[maybe_unused]] void **state) {
    static const double TIMES[] = {-1e300, -65536, -1, 0, 65535, 65536, 0x1p32, 1e300};
    Flicker flicker = {0.1, 1, 3};
    for (size_t i = 0; i < COUNT_OF(TIMES); i++) {
        double value = flicker_value(&flicker, TIMES[i]);
        assert_true(value >= 0.1 && value <= 1);
        assert_true(fabs(flicker_value(&flicker, TIMES[i] - 1e-4) - value) < 2e-4);
    }
}

// The least-squares slope of log power against log frequency, over eight seeds.
static double spectral_slope(FlickerMode mode) {
    enum { STEPS = 512, BINS = STEPS / 2 };
    double power[BINS] = {}, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    kiss_fftr_cfg transform = kiss_fftr_alloc(STEPS, false, NULL, NULL);
    for (uint64_t seed = 0; seed < 8; seed++) {
        float values[STEPS];
        kiss_fft_cpx bins[BINS + 1];
        for (int i = 0; i < STEPS; i++) values[i] = (float)flicker_value(&(Flicker){0, 1, seed, mode}, i);
        kiss_fftr(transform, values, bins);
        for (int i = 0; i < BINS; i++) power[i] += bins[i + 1].r * bins[i + 1].r + bins[i + 1].i * bins[i + 1].i;
    }
    kiss_fftr_free(transform);
    for (int i = 0; i < BINS; i++) {
        double x = log(i + 1), y = log(power[i]);
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
    }
    return (BINS * sum_xy - sum_x * sum_y) / (BINS * sum_xx - sum_x * sum_x);
}

static void chaos_has_a_falling_spectrum_and_random_a_flat_one([[maybe_unused]] void **state) {
    assert_float_equal(spectral_slope(FLICKER_CHAOS), -1.4f, 0.4f);
    assert_float_equal(spectral_slope(FLICKER_RANDOM), 0, 0.15f);
}

static float band_level(const float *samples, size_t count, double low, double high, double time) {
    return first_at(&(Property){.driver = DRIVER_AUDIO, .audio = {samples, count, 22050, low, high}}, time);
}

static void a_band_gives_the_amplitude_of_the_sines_in_it([[maybe_unused]] void **state) {
    static float samples[22050];
    size_t count = COUNT_OF(samples);
    for (size_t i = 0; i < count; i++) {
        double turn = 2 * M_PI * (double)i / 22050;
        samples[i] = (float)(0.6 * sin(110 * turn) + (i > count / 2 ? 0.25 * sin(3000 * turn) : 0));
    }
    assert_float_equal(band_level(samples, count, 40, 200, 0.25), 0.6f, 0.005f);
    assert_float_equal(band_level(samples, count, 2000, 4000, 0.25), 0, 0.005f);
    assert_float_equal(band_level(samples, count, 2000, 4000, 0.75), 0.25f, 0.005f);
    assert_float_equal(band_level(samples, count, 20, 1e6, 0.75), 0.65f, 0.005f);
    assert_true(band_level(samples, count, 40, 200, -1) == 0 && band_level(samples, count, 40, 200, 1e300) == 0);
}

// The largest share of the picture's half-width or half-height at which any vertex appears in four seconds.
static float greatest_extent(const Scene *scene, Arena *arena) {
    const Object *object = scene->objects.items;
    float slope = tanf(scene->camera.fov * (float)M_PI / 360), greatest = 0;
    for (int step = 0; step < 200; step++) {
        Snapshot now = scene_snapshot(scene, step * 0.02, arena);
        Mat4 to_camera = mat4_multiply(mat4_inverse(now.camera), snapshot_object(&now, object)->to_world);
        for (size_t i = 0; i < object->mesh->vertex_count; i++) {
            Vec3 p = mat4_point(to_camera, vec3_load(object->mesh->positions + 3 * i));
            assert_true(p.z > scene->camera.near && p.z < scene->camera.far);
            float across = fabsf(p.x) * (float)scene->height / (float)scene->width;
            greatest = fmaxf(greatest, fmaxf(across, fabsf(p.y)) / (p.z * slope));
        }
    }
    return greatest;
}

static void framing_shows_the_whole_subject_through_every_motion([[maybe_unused]] void **state) {
    static const struct {
        Vec3 spin;
        float orbit, turntable, scale, least;
    } CASES[] = {
        {.scale = 1, .least = 0.85f},
        {.scale = 0.001f, .least = 0.85f},
        {.scale = 5000, .least = 0.85f},
        {.spin = {0, 90, 0}, .scale = 1, .least = 0.85f},
        {.orbit = 90, .scale = 1, .least = 0.85f},
        {.turntable = 4, .scale = 1, .least = 0.85f},
        {.spin = {90, 0, 180}, .orbit = 45, .scale = 1, .least = 0.6f},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        typeof(CASES[0]) *test = &CASES[i / 2];
        Arena arena = {.limit = 1 << 20};
        Object object = {.mesh = mesh_built_in("cube")};
        Node node = {.kind = NODE_EULER,
                     .position = vec3(3, 1, -2) * test->scale,
                     .euler = {10, 30, 0},
                     .scale = vec3(4, 1, 2) * test->scale,
                     .spin = test->spin};
        Scene scene = {.width = i % 2 ? 300 : 100,
                       .height = 200,
                       .objects = {&object, 1},
                       .camera = CAMERA_DEFAULT,
                       .turntable = test->turntable};
        object.node = scene_add_node(&scene, &arena, node);
        scene.camera.rotation = vec3(20, -15, 0);
        scene.camera.orbit = test->orbit;
        scene_pose(&scene, &arena);
        Bounds bounds = framing_bounds(&scene);
        scene.camera.pivot = bounds_centre(bounds);
        framing_place_camera(&scene, bounds);
        framing_fit_clip_planes(&scene, bounds);
        scene_settle(&scene, &arena);
        float extent = greatest_extent(&scene, &arena);
        arena_destroy(&arena);
        if (extent > 0.87f || extent < test->least) fail_msg("case %zu spans %g", i, extent);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_interpolate_hold_and_loop),
        cmocka_unit_test(chaos_iterates_the_map_and_floors_only_the_output),
        cmocka_unit_test(flicker_is_continuous_and_in_range_at_any_time),
        cmocka_unit_test(chaos_has_a_falling_spectrum_and_random_a_flat_one),
        cmocka_unit_test(a_band_gives_the_amplitude_of_the_sines_in_it),
        cmocka_unit_test(framing_shows_the_whole_subject_through_every_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
