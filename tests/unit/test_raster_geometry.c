// Which samples triangles cover, and the values that they carry there.
#include "tests/unit/raster_stage.h"

static Corner with_w(Corner corner, float w) {
    for (int i = 0; i < 4; i++) corner.position[i] *= w;
    return corner;
}

// A shaken grid over the whole picture, whose rim lies `reach` pixels outside it.
static void add_random_mesh(Canvas *canvas, uint64_t *seed, float reach) {
    enum { MOST_CELLS = 40 };
    static Corner grid[MOST_CELLS + 1][MOST_CELLS + 1];
    uint32_t cells = 2 + random_below(seed, MOST_CELLS - 1);
    bool on_samples = random_below(seed, 2);
    for (uint32_t row = 0; row <= cells; row++)
        for (uint32_t column = 0; column <= cells; column++) {
            float place[2], sides[2] = {(float)canvas->pass.width, (float)canvas->pass.height};
            for (int axis = 0; axis < 2; axis++) {
                uint32_t step = axis ? row : column;
                place[axis] = ((float)step + random_between(seed, -0.2f, 0.2f)) * sides[axis] / (float)cells;
                if (on_samples) place[axis] = floorf(place[axis] * 8) / 8;
                if (step == 0 || step == cells) place[axis] = step ? sides[axis] + 1 : -1;
            }
            bool corner = row % cells == 0 && column % cells == 0;
            if (corner) place[0] += column ? reach : -reach;
            if (corner) place[1] += row ? reach * sides[1] / sides[0] : -reach * sides[1] / sides[0];
            grid[row][column] = with_w(corner_at(canvas, place[0], place[1], 0.5f, RED), random_between(seed, 0.5f, 4));
        }
    for (uint32_t row = 0; row < cells; row++)
        for (uint32_t column = 0; column < cells; column++) {
            Corner ring[] = {grid[row][column], grid[row][column + 1], grid[row + 1][column + 1],
                             grid[row + 1][column]};
            uint32_t first = (row == 0) == (column == 0) ? 0 : 1;
            if (row % (cells - 1) || column % (cells - 1)) first = random_below(seed, 2);
            canvas_add(canvas, ring[first], ring[first + 1], ring[first + 2]);
            canvas_add(canvas, ring[first], ring[(first + 3) % 4], ring[first + 2]);
        }
}

static void assert_each_sample_hit_once(Canvas *canvas) {
    canvas_draw(canvas);
    FOR_EACH_PIXEL(canvas) assert_float_equal(canvas_read(canvas->colour, x, y, 0), 1, 0);
    canvas_destroy(canvas);
}

static void meshes_have_no_cracks_or_double_hits(void **) {
    uint64_t seed = 1;
    FOR_EACH_CPU_LEVEL(level)
        FOR_EACH_SAMPLE_COUNT(samples)
            for (int round = 0; round < 12; round++) {
                Canvas *canvas = canvas_create(90 + random_below(&seed, 100), 90 + random_below(&seed, 60), samples);
                add_light(canvas_begin(canvas, &COLOUR_KERNEL));
                add_random_mesh(canvas, &seed, (float[]){0, 9000, 300000}[round % 3]);
                assert_each_sample_hit_once(canvas);
            }
}

static void the_widest_and_tallest_pictures_have_no_cracks(void **) {
    uint64_t seed = 5;
    FOR_EACH_SAMPLE_COUNT(samples) {
        Canvas *canvas = canvas_create(samples == 1 ? RASTER_MAX_SIDE : 5, samples == 1 ? 5 : RASTER_MAX_SIDE, samples);
        add_light(canvas_begin(canvas, &COLOUR_KERNEL));
        float x = random_between(&seed, 0, (float)canvas->pass.width),
              y = random_between(&seed, 0, (float)canvas->pass.height);
        static const float RIM[][2] = {{-1e6f, -9e5f}, {1e6f, -7},  {8e5f, 1e6f},
                                       {-3, 1e6f},     {-1e6f, 11}, {-1e6f, -9e5f}};
        for (size_t i = 1; i < COUNT_OF(RIM); i++)
            canvas_add(canvas, corner_at(canvas, x, y, 0.5f, RED),
                       corner_at(canvas, RIM[i - 1][0], RIM[i - 1][1], 0.5f, RED),
                       corner_at(canvas, RIM[i][0], RIM[i][1], 0.5f, RED));
        assert_each_sample_hit_once(canvas);
    }
}

// Seen from inside, a closed surface covers everything once, though it passes behind the eye.
static void a_solid_round_the_eye_is_clipped_without_cracks(void **) {
    uint64_t seed = 2;
    FOR_EACH_SAMPLE_COUNT(samples)
        for (int round = 0; round < 40; round++) {
            Canvas *canvas = canvas_create(97, 71, samples);
            Draw *draw = canvas_begin(canvas, &COLOUR_KERNEL);
            add_light(draw);
            draw->state.depth_clamp = round % 2;
            Corner tips[3][2];
            for (int tip = 0; tip < 6; tip++) {
                float at[3];
                for (int axis = 0; axis < 3; axis++)
                    at[axis] = random_between(&seed, -1, 1) + (axis != tip / 2 ? 0 : tip % 2 ? 5 : -5);
                tips[tip / 2][tip % 2] = (Corner){{at[0], at[1], 0.01f, at[2]}, {1}};
            }
            for (int face = 0; face < 8; face++)
                canvas_add(canvas, tips[0][face & 1], tips[1][face >> 1 & 1], tips[2][face >> 2]);
            assert_each_sample_hit_once(canvas);
        }
}

static void edges_follow_the_fill_rule_and_the_sample_pattern(void **) {
    Canvas *canvas = canvas_create(8, 8, 1);
    canvas_begin(canvas, &COLOUR_KERNEL);
    canvas_add_box(canvas, 1.5f, 2.5f, 5.5f, 6.5f, 0.5f, RED);
    canvas_draw(canvas);
    FOR_EACH_PIXEL(canvas)
        assert_int_equal(canvas_pixel(canvas, x, y)[0], x >= 1 && x < 5 && y >= 2 && y < 6 ? 255 : 0);
    canvas_destroy(canvas);

    canvas = canvas_create(8, 8, 4);
    canvas_begin(canvas, &COLOUR_KERNEL);
    for (int row = 0; row <= 4; row++)
        canvas_add_box(canvas, 0, (float)row, 2 + (float)row / 4, (float)row + 1, 0.5f, RED);
    canvas_draw(canvas);
    for (uint32_t row = 0; row <= 4; row++)
        assert_float_equal(canvas_read(canvas->colour, 2, row, 0), ((float)row / 4), 0);
    canvas_destroy(canvas);
}

static void culling_follows_winding_and_mirroring(void **) {
    const Kernel FACING = COPYING_KERNEL(STAGE_FRAGMENT, PORTS({"SV_ISFRONTFACE", 0, SCALAR_BOOL}),
                                         PORTS(FOUR_PORTS("SV_TARGET0"), {"SV_DISCARD"}));
    for (int mirrored = 0; mirrored < 2; mirrored++)
        for (CullMode cull = CULL_OFF; cull <= CULL_BACK; cull++)
            for (int discards_front = 0; discards_front < 2; discards_front++) {
                Canvas *canvas = canvas_create(4, 4, 1);
                Draw *draw = canvas_begin(canvas, discards_front ? &FACING : &COLOUR_KERNEL);
                draw->state.cull = cull;
                draw->mirrored = mirrored;
                canvas_fill(canvas, 0.5f, RED);
                canvas_draw(canvas);
                bool drawn = cull != (mirrored ? CULL_BACK : CULL_FRONT) && (mirrored || !discards_front);
                assert_float_equal(canvas_read(canvas->depth, 1, 1, 0), (drawn ? 0.5f : 0), 0);
                canvas_destroy(canvas);
            }
}

// The weights, summing to one, that put a triangle's clip-space point over a pixel's centre.
static void exact_weights(const Canvas *canvas, uint32_t x, uint32_t y, double weights[3]) {
    double to[3][2], sum = 0, across = (x + 0.5) * 2 / canvas->pass.width - 1,
                     down = 1 - (y + 0.5) * 2 / canvas->pass.height;
    for (int i = 0; i < 3; i++) {
        const float *clip = canvas->corners[i].position;
        to[i][0] = clip[0] - across * clip[3];
        to[i][1] = clip[1] - down * clip[3];
    }
    for (int i = 0; i < 3; i++)
        sum += weights[i] = to[(i + 1) % 3][0] * to[(i + 2) % 3][1] - to[(i + 1) % 3][1] * to[(i + 2) % 3][0];
    for (int i = 0; i < 3; i++) weights[i] /= sum;
}

static void varyings_are_interpolated_as_declared(void **) {
    const Kernel MIXED = COPYING_KERNEL(STAGE_FRAGMENT,
                                        PORTS({"COLOR0", 0}, {"COLOR0", 1, .interpolation = INTERPOLATE_LINEAR},
                                              {"COLOR0", 2, .interpolation = INTERPOLATE_FLAT}, {"SV_POSITION", 3}),
                                        PORTS(FOUR_PORTS("SV_TARGET0")));
    uint64_t seed = 3;
    uint32_t checked = 0;
    for (int round = 0; round < 60; round++) {
        Canvas *canvas = canvas_create(80, 70, 1);
        canvas_begin(canvas, &MIXED);
        Corner corners[3];
        for (int i = 0; i < 3; i++) {
            float value = random_between(&seed, 0, 1), depth = random_between(&seed, -0.3f, 1.3f);
            Corner flat = corner_at(canvas, (float)random_below(&seed, 80), (float)random_below(&seed, 70), depth,
                                    (float[]){value, value, value, 0});
            corners[i] = with_w(flat, random_between(&seed, 0.5f, 3));
        }
        canvas_add(canvas, corners[0], corners[1], corners[2]);
        canvas_draw(canvas);
        FOR_EACH_PIXEL(canvas) {
            double weights[3], value = 0, linear = 0, z = 0, w = 0;
            exact_weights(canvas, x, y, weights);
            for (int i = 0; i < 3; i++) {
                value += weights[i] * corners[i].colour[0];
                linear += weights[i] * corners[i].position[3] * corners[i].colour[0];
                z += weights[i] * corners[i].position[2];
                w += weights[i] * corners[i].position[3];
            }
            double inside = fmin(fmin(fmin(weights[0], weights[1]), weights[2]), fmin(z / w, 1 - z / w));
            if (inside < -0.01) assert_float_equal(canvas_read(canvas->colour, x, y, 3), 0, 0);
            if (!(inside > 0.01)) continue;
            double wanted[4] = {value, linear / w, corners[0].colour[0], w};
            for (int i = 0; i < 4; i++)
                assert_float_equal(canvas_read(canvas->colour, x, y, i), wanted[i], (i < 3 ? 3e-3 : 9e-3));
            assert_float_equal(canvas_read(canvas->depth, x, y, 0), z / w, 3e-3);
            checked++;
        }
        canvas_destroy(canvas);
    }
    assert_true(checked > 10000);
}

static void centroid_varyings_stay_inside_the_triangle(void **) {
    const Kernel BOTH = COPYING_KERNEL(STAGE_FRAGMENT, PORTS({"COLOR0", 0}, {"COLOR0", 1, .centroid = true}),
                                       PORTS(FOUR_PORTS("SV_TARGET0")));
    Canvas *canvas = canvas_create(8, 8, 4);
    canvas_begin(canvas, &BOTH);
    float zero[4] = {}, four[4] = {4, 4};
    canvas_add(canvas, corner_at(canvas, 1.75f, -20, 0.5f, zero), corner_at(canvas, 1.75f, 30, 0.5f, zero),
               corner_at(canvas, 5.75f, 4, 0.5f, four));
    canvas_draw(canvas);
    // Only the sample at 0.875 is covered.
    assert_float_equal(canvas_read(canvas->colour, 1, 4, 0), -0.25f / 4, 1e-3);
    assert_float_equal(canvas_read(canvas->colour, 1, 4, 1), 0.125f / 4, 1e-3);
    assert_float_equal(canvas_read(canvas->colour, 3, 4, 1), 1.75f, 1e-3);
    canvas_destroy(canvas);
}

static void absent_vertex_inputs_are_zero_but_for_w(void **) {
    const Kernel FETCHING = COPYING_KERNEL(
        STAGE_VERTEX, PORTS(FOUR_PORTS("POSITION0"), {"SV_VERTEXID"}, {"COLOR0", 1}, {"NORMAL0", 2}, {"COLOR0", 3}),
        PORTS(FOUR_PORTS("SV_POSITION"), FOUR_PORTS("COLOR0")));
    const Kernel FLAT = COPYING_KERNEL(STAGE_FRAGMENT, PORTS(FOUR_PORTS("COLOR0", SCALAR_FLOAT, INTERPOLATE_FLAT)),
                                       PORTS(FOUR_PORTS("SV_TARGET0")));
    Canvas *canvas = canvas_create(8, 8, 1);
    for (int i = 0; i < 2; i++) {
        Draw *draw = canvas_begin(canvas, &FLAT);
        draw->stages[STAGE_VERTEX].kernel = &FETCHING;
        draw->vertices.attributes[1].components = 2;
        canvas_fill(canvas, 0.5f, (float[]){0, 0.25f, 0.5f, 0.75f});
    }
    canvas_draw(canvas);
    // The second draw's second triangle begins at vertex 9.
    for (int i = 0; i < 4; i++)
        assert_float_equal(canvas_read(canvas->colour, 6, 1, i), ((float[]){9, 0.25f, 0, 1}[i]), 0);
    canvas_destroy(canvas);
}

static void clip_distances_cut_triangles(void **) {
    const Kernel CUTTING =
        COPYING_KERNEL(STAGE_VERTEX, PORTS(FOUR_PORTS("POSITION0"), FOUR_PORTS("COLOR0"), {"POSITION0", 0}),
                       PORTS(FOUR_PORTS("SV_POSITION"), FOUR_PORTS("COLOR0"), {"SV_CLIPDISTANCE0"}));
    Canvas *canvas = canvas_create(20, 10, 1);
    canvas_begin(canvas, &COLOUR_KERNEL)->stages[STAGE_VERTEX].kernel = &CUTTING;
    canvas_fill(canvas, 0.5f, RED);
    canvas_draw(canvas);
    FOR_EACH_PIXEL(canvas) assert_int_equal(canvas_pixel(canvas, x, y)[0], x >= 10 ? 255 : 0);
    canvas_destroy(canvas);
}

static void cull_distances_drop_only_whole_triangles(void **) {
    const Kernel CULLING =
        COPYING_KERNEL(STAGE_VERTEX, PORTS(FOUR_PORTS("POSITION0"), FOUR_PORTS("COLOR0"), {"COLOR0", 1}),
                       PORTS(FOUR_PORTS("SV_POSITION"), FOUR_PORTS("COLOR0"), {"SV_CULLDISTANCE0"}));
    for (int behind = 0; behind <= 3; behind++) {
        Canvas *canvas = canvas_create(20, 10, 1);
        canvas_begin(canvas, &COLOUR_KERNEL)->stages[STAGE_VERTEX].kernel = &CULLING;
        Corner corners[3] = {
            {{-1, -1, 0.5f, 1}, {1, 1, 0, 1}}, {{3, -1, 0.5f, 1}, {1, 1, 0, 1}}, {{-1, 3, 0.5f, 1}, {1, 1, 0, 1}}};
        for (int i = 0; i < behind; i++) corners[i].colour[1] = -1;
        canvas_add(canvas, corners[0], corners[1], corners[2]);
        canvas_draw(canvas);
        FOR_EACH_PIXEL(canvas) assert_int_equal(canvas_pixel(canvas, x, y)[0], behind < 3 ? 255 : 0);
        canvas_destroy(canvas);
    }
}

static void wild_positions_and_indices_are_harmless(void **) {
    static const float WILD[] = {NAN, INFINITY, -INFINITY, 0, 1e38f, -1e38f, 1e-38f, 1e-20f, 1e9f, -1e9f, 1, -1, 0.5f};
    uint64_t seed = 4;
    FOR_EACH_CPU_LEVEL(level)
        FOR_EACH_SAMPLE_COUNT(samples) {
            Canvas *canvas = canvas_create(70, 66, samples);
            for (int draw = 0; draw < 2; draw++) {
                canvas_begin(canvas, &COLOUR_KERNEL)->state.depth_clamp = draw;
                for (int triangle = 0; triangle < 1500; triangle++) {
                    Corner corners[3] = {};
                    for (int i = 0; i < 12; i++)
                        corners[i / 4].position[i % 4] = WILD[random_below(&seed, COUNT_OF(WILD))];
                    canvas_add(canvas, corners[0], corners[1], corners[2]);
                }
            }
            canvas->indices[4] = UINT32_MAX;
            canvas_begin(canvas, &COLOUR_KERNEL);
            canvas_fill(canvas, 1, GREEN);
            canvas_draw(canvas);
            FOR_EACH_PIXEL(canvas) assert_int_equal(canvas_pixel(canvas, x, y)[1], 255);
            canvas_destroy(canvas);
        }
}

// Emits a strip over the box between a triangle's first two corners, in red.
static void emit_box(const KernelCall *call, InterpretedCode *) {
    for (int vertex = 0; vertex < 4; vertex++)
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            Row *rows = &call->outputs[vertex * 5];
            rows[0].f[lane] = call->inputs[vertex / 2 * 2].f[lane];
            rows[1].f[lane] = call->inputs[vertex % 2 * 2 + 1].f[lane];
            rows[2].f[lane] = rows[3].f[lane] = 1;
            rows[4].u[lane] = vertex ? 1 : 2;
        }
}

#define EMITTED_PORTS(number)                                                                                          \
    {"SV_POSITION", 0, .vertex = (number)}, {"SV_POSITION", 1, .vertex = (number)},                                    \
        {"SV_POSITION", 3, .vertex = (number)}, {"COLOR0", 0, .vertex = (number)}, {                                   \
        "SV_EMITTED", .vertex = (number)                                                                               \
    }

static void geometry_kernels_make_points_lines_and_strips(void **) {
    for (uint32_t corners = 1; corners <= 3; corners++) {
        Kernel geometry = {
            .interface = {.stage = STAGE_GEOMETRY,
                          .inputs = PORTS({"SV_POSITION", 0}, {"SV_POSITION", 1}, {"SV_POSITION", 0, .vertex = 1},
                                          {"SV_POSITION", 1, .vertex = 1}),
                          .outputs = PORTS(EMITTED_PORTS(0), EMITTED_PORTS(1), EMITTED_PORTS(2), EMITTED_PORTS(3)),
                          .geometry = {3, corners, 4, 1}},
            .run = emit_box};
        Canvas *canvas = canvas_create(16, 16, 1);
        Draw *draw = canvas_begin(canvas, &COLOUR_KERNEL);
        draw->stages[STAGE_GEOMETRY].kernel = &geometry;
        draw->state.cull = CULL_BACK;
        Corner far = corner_at(canvas, 12.5f, 12.5f, 0.5f, BLUE);
        canvas_add(canvas, corner_at(canvas, 2.5f, 2.5f, 0.5f, BLUE), far, far);
        canvas_draw(canvas);
        FOR_EACH_PIXEL(canvas) {
            bool side = x == 2 || x == 12, rows = y >= 2 && y < 12, columns = x >= 2 && x < 12;
            bool wanted[] = {side && (y == 2 || y == 12), (side && rows) || (columns && x + y == 14), columns && rows};
            assert_int_equal(canvas_pixel(canvas, x, y)[0], wanted[corners - 1] ? 255 : 0);
        }
        canvas_destroy(canvas);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_have_no_cracks_or_double_hits),
        cmocka_unit_test(the_widest_and_tallest_pictures_have_no_cracks),
        cmocka_unit_test(a_solid_round_the_eye_is_clipped_without_cracks),
        cmocka_unit_test(edges_follow_the_fill_rule_and_the_sample_pattern),
        cmocka_unit_test(culling_follows_winding_and_mirroring),
        cmocka_unit_test(varyings_are_interpolated_as_declared),
        cmocka_unit_test(centroid_varyings_stay_inside_the_triangle),
        cmocka_unit_test(absent_vertex_inputs_are_zero_but_for_w),
        cmocka_unit_test(clip_distances_cut_triangles),
        cmocka_unit_test(cull_distances_drop_only_whole_triangles),
        cmocka_unit_test(wild_positions_and_indices_are_harmless),
        cmocka_unit_test(geometry_kernels_make_points_lines_and_strips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
