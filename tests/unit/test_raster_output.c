// Depth, stencil, blending, coverage and resolve, and that no shortcut changes a pixel.
#include "renderer/base/maths/scalar.h"
#include "tests/unit/raster_stage.h"

static void discard_faint(const KernelCall *call, InterpretedCode *) {
    copy_rows(call, NULL);
    for (uint32_t packet = 0; packet < call->packets; packet++)
        for (int lane = 0; lane < PACKET_LANES; lane++)
            call->outputs[5 * packet + 4].i[lane] = -(call->inputs[4 * packet + 3].f[lane] < 0.25f);
}

static const Kernel DISCARDING = {
    .interface = {STAGE_FRAGMENT, PORTS(FOUR_PORTS("COLOR0")), PORTS(FOUR_PORTS("SV_TARGET0"), {"SV_DISCARD"})},
    .cost = 100,
    .run = discard_faint};
static const Kernel ALPHA_AS_DEPTH =
    COPYING_KERNEL(STAGE_FRAGMENT, PORTS(FOUR_PORTS("COLOR0")), PORTS(FOUR_PORTS("SV_TARGET0"), {"SV_DEPTH"}));

static bool holds(CompareFunction compare, double a, double b) {
    return (bool[]){true, false, a < b, a == b, a <= b, a > b, a != b, a >= b, true}[compare];
}

static void depth_tests_take_less_as_nearer(void **) {
    FOR_EACH_SAMPLE_COUNT(samples)
        for (CompareFunction compare = 0; compare <= COMPARE_ALWAYS; compare++)
            for (int variant = 0; variant < 18; variant++) {
                const Kernel *kernel = (const Kernel *[]){&COLOUR_KERNEL, &DISCARDING, &ALPHA_AS_DEPTH}[variant % 3];
                float depth = 0.25f * (float)(1 + variant / 3 % 3);
                Canvas *canvas = canvas_create(9, 7, samples);
                canvas_begin(canvas, &COLOUR_KERNEL);
                canvas_fill(canvas, 0.5f, RED);
                RenderState *state = &canvas_begin(canvas, kernel)->state;
                state->depth_test = compare;
                state->depth_write = variant / 9;
                canvas_fill(canvas, kernel == &ALPHA_AS_DEPTH ? 0.1f : depth, (float[]){0, 1, 0, depth});
                canvas_draw(canvas);
                bool passes = holds(compare, 1 - depth, 0.5), writes = passes && state->depth_write && compare;
                FOR_EACH_PIXEL(canvas) {
                    assert_int_equal(canvas_pixel(canvas, x, y)[1], passes ? 255 : 0);
                    assert_float_equal(canvas_read(canvas->depth, x, y, 0), (writes ? depth : 0.5f), 0);
                }
                canvas_destroy(canvas);
            }
}

static void a_negative_offset_is_nearer(void **) {
    Canvas *canvas = canvas_create(16, 16, 1);
    RenderState *state = &canvas_begin(canvas, NULL)->state;
    state->offset_factor = -2;
    state->offset_units = -1024;
    canvas_add(canvas, corner_at(canvas, 0, 0, 0, RED), corner_at(canvas, 0, 32, 0, RED),
               corner_at(canvas, 32, 0, 0.5f, RED));
    canvas_draw(canvas);
    assert_float_equal(canvas_read(canvas->depth, 4, 4, 0), ((4.5 + 2) / 64 + 0x1p-14), 1e-7);
    canvas_destroy(canvas);
}

static void fill_with_stencil(Canvas *canvas, StencilState stencil, float depth, const float colour[4]) {
    RenderState *state = &canvas_begin(canvas, &COLOUR_KERNEL)->state;
    state->stencil = stencil;
    canvas_fill(canvas, depth, colour);
}

static void stencil_follows_its_rules(void **) {
    uint64_t seed = 1;
    FOR_EACH_CPU_LEVEL(level)
        for (int round = 0; round < 400; round++) {
            uint8_t values[4];
            for (int i = 0; i < 4; i++)
                values[i] = (uint8_t[]){0, 1, 255, 255, (uint8_t)random_word(&seed)}[random_below(&seed, 5)];
            uint8_t old = values[0];
            StencilFace face = {random_below(&seed, 9), random_below(&seed, 8), random_below(&seed, 8),
                                random_below(&seed, 8)};
            StencilState tested = {values[1], values[2], values[3], face, {COMPARE_NEVER}};
            bool near = round % 3,
                 passes = holds(face.compare, tested.reference & tested.read_mask, old & tested.read_mask);
            int results[] = {old, 0, tested.reference, old + (old < 255), old - (old > 0), ~old, old + 1, old - 1};
            int result = results[!passes ? face.fail : near ? face.pass : face.depth_fail];
            uint8_t wanted = (uint8_t)((old & ~tested.write_mask) | (result & tested.write_mask));

            Canvas *canvas = canvas_create(5, 5, round % 2 ? 1 : 4);
            fill_with_stencil(canvas, (StencilState){old, 255, 255, {COMPARE_ALWAYS, STENCIL_REPLACE}}, 0.5f, BLUE);
            fill_with_stencil(canvas, tested, near ? 0.6f : 0.4f, RED);
            fill_with_stencil(canvas, (StencilState){wanted, 255, 0, {COMPARE_EQUAL}}, 1, GREEN);
            canvas->draws[2].state.colour_mask = COLOUR_MASK_G;
            canvas_draw(canvas);
            FOR_EACH_PIXEL(canvas) {
                assert_int_equal(canvas_pixel(canvas, x, y)[0], passes && near ? 255 : 0);
                assert_int_equal(canvas_pixel(canvas, x, y)[1], 255);
            }
            canvas_destroy(canvas);
        }
}

static float blended(BlendEquation equation, int channel, const float new[4], const float old[4]) {
    float s = new[channel], d = old[channel];
    float factors[] = {
        0, 1, d, s, 1 - d, new[3], 1 - s, old[3], 1 - old[3], channel < 3 ? fminf(new[3], 1 - old[3]) : 1, 1 - new[3]};
    float source = s * factors[equation.source], destination = d * factors[equation.destination];
    return (float[]){source + destination, source - destination, destination - source, fminf(s, d),
                     fmaxf(s, d)}[equation.operation];
}

static void every_blend_equation_and_mask_is_applied(void **) {
    uint64_t seed = 2;
    for (uint32_t number = 0; number < 2 * 11 * 11 * 5; number++) {
        Canvas *canvas = canvas_create(6, 6, number % 3 ? 1 : 4);
        float colour[4], *old = canvas->pass.clear_colour;
        for (int i = 0; i < 8; i++) (i < 4 ? colour : old)[i % 4] = random_between(&seed, 0, 1.5f);
        RenderState *state = &canvas_begin(canvas, &COLOUR_KERNEL)->state;
        state->blend_colour = state->blend_alpha = (BlendEquation){number % 11, number / 11 % 11, number / 121 % 5};
        if (number >= 11 * 11 * 5) {
            state->blend_alpha =
                (BlendEquation){random_below(&seed, 11), random_below(&seed, 11), random_below(&seed, 5)};
            state->colour_mask = (uint8_t)random_below(&seed, 16);
        }
        canvas_fill(canvas, 0.5f, colour);
        canvas_draw(canvas);
        FOR_EACH_PIXEL(canvas)
            for (int i = 0; i < 4; i++) {
                float wanted = blended(i < 3 ? state->blend_colour : state->blend_alpha, i, colour, old);
                assert_float_equal(canvas_read(canvas->colour, x, y, i),
                                   (state->colour_mask & 8 >> i ? wanted : old[i]), 3e-3);
            }
        canvas_destroy(canvas);
    }
}

static void alpha_is_coverage(void **) {
    static const struct {
        float clear_coverage;
        BlendEquation blend;
        bool alpha_to_mask;
        float colour[4];
        uint8_t wanted[4];
    } CASES[] = {
        {0, {BLEND_ONE, BLEND_ZERO}, false, {1, 0.2f, 0, 0}, {255, 51, 0, 255}},
        {0, {BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA}, false, {1, 0.2f, 0, 0.4f}, {255, 51, 0, 102}},
        {1, {BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA}, false, {1, 0, 0, 0.4f}, {102, 0, 0, 255}},
        {0, {BLEND_ONE, BLEND_ONE}, false, {0.4f, 0.08f, 0, 1}, {255, 51, 0, 102}},
        {0, {BLEND_DST_COLOR, BLEND_ZERO}, false, {0.6f, 0.6f, 0.6f, 1}, {0, 0, 0, 102}},
        {0, {BLEND_ONE, BLEND_ZERO}, true, {1, 0, 0, 0.7f}, {255, 0, 0, 191}},
        {1, {BLEND_ONE, BLEND_ZERO}, false, {NAN, 1e30f, -1, NAN}, {0, 255, 0, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Canvas *canvas = canvas_create(10, 10, 4);
        canvas->pass.clear_coverage = CASES[i].clear_coverage;
        RenderState *state = &canvas_begin(canvas, &COLOUR_KERNEL)->state;
        state->blend_colour = state->blend_alpha = CASES[i].blend;
        state->alpha_to_mask = CASES[i].alpha_to_mask;
        canvas_add_box(canvas, 0, 0, 8, 10, 0.5f, CASES[i].colour);
        canvas_draw(canvas);
        assert_memory_equal(canvas_pixel(canvas, 3, 3), CASES[i].wanted, 4);
        assert_int_equal(canvas_pixel(canvas, 9, 3)[3], 255 * CASES[i].clear_coverage);
        canvas_destroy(canvas);
    }
}

static void coverage_follows_its_rule_into_a_texture(void **) {
    for (CoverageRule rule = COVERAGE_BY_BLEND; rule <= COVERAGE_UNCHANGED; rule++) {
        Canvas *canvas = canvas_create(7, 6, 4);
        Texture *array = texture_create((TextureLayout){TEXTURE_2D_ARRAY, TEXTURE_RGBA8, 7, 6, 2}, &(Error){});
        canvas->pass.clear_coverage = 0.2f;
        canvas->pass.outputs = (RasterOutputs){.colour = array, .alpha_is_coverage = true, .layer = 1};
        canvas_begin(canvas, &COLOUR_KERNEL)->coverage = rule;
        canvas_fill(canvas, 0.5f, (float[]){2, 0.4f, 0, 0.6f});
        canvas_draw(canvas);
        float rgba[4], wanted[4] = {1, 0.4f, 0, (float[]){1, 0.6f, 0.2f}[rule]};
        texture_read(array, 0, 1, 6, 5, rgba);
        for (int i = 0; i < 4; i++) assert_float_equal(rgba[i], wanted[i], 1e-6);
        texture_destroy(array);
        canvas_destroy(canvas);
    }
}

static void a_kernel_can_mask_samples(void **) {
    const Kernel MASKING =
        COPYING_KERNEL(STAGE_FRAGMENT, PORTS(FOUR_PORTS("COLOR0"), {"SV_PRIMITIVEID", 0, SCALAR_UINT}),
                       PORTS(FOUR_PORTS("SV_TARGET0"), {"SV_COVERAGE"}));
    Canvas *canvas = canvas_create(16, 4, 4);
    canvas_begin(canvas, &MASKING);
    for (int i = 0; i < 16; i++)
        canvas_add(canvas, corner_at(canvas, (float)i, -900, 0.5f, RED), corner_at(canvas, (float)i, 900, 0.5f, RED),
                   corner_at(canvas, (float)i + 1, 2, 0.5f, RED));
    canvas_draw(canvas);
    FOR_EACH_PIXEL(canvas)
        assert_float_equal(canvas_read(canvas->colour, x, y, 0), (0.25f * (float)__builtin_popcount(x)), 0);
    canvas_destroy(canvas);
}

static void srgb_bytes_survive_decoding_and_encoding(void **) {
    Canvas *canvas = canvas_create(256, 2, 1);
    canvas->pass.outputs.srgb = true;
    canvas_begin(canvas, &COLOUR_KERNEL);
    for (int byte = 0; byte < 256; byte++) {
        float colour[4] = {0, 0, 0, 1};
        for (int i = 0; i < 3; i++) colour[i] = (float)maths_srgb_to_linear((byte + 0.45 * (i - 1)) / 255);
        canvas_add_box(canvas, (float)byte, 0, (float)byte + 1, 2, 0.5f, colour);
    }
    canvas_draw(canvas);
    FOR_EACH_PIXEL(canvas)
        for (int i = 0; i < 3; i++) assert_int_equal(canvas_pixel(canvas, x, y)[i], x);
    canvas_destroy(canvas);
}

static void choose_random_state(RenderState *state, uint64_t *seed) {
    static const BlendEquation BLENDS[] = {
        {BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA}, {BLEND_ONE, BLEND_ONE}, {BLEND_DST_COLOR, BLEND_SRC_COLOR}};
    if (random_below(seed, 2)) state->blend_colour = state->blend_alpha = BLENDS[random_below(seed, 3)];
    if (!random_below(seed, 4)) state->depth_test = random_below(seed, 9);
    if (!random_below(seed, 6))
        state->stencil.front = (StencilFace){COMPARE_EQUAL, STENCIL_KEEP, STENCIL_INVERT, STENCIL_INVERT};
    state->depth_write = random_below(seed, 3);
    state->alpha_to_mask = !random_below(seed, 8);
}

static Canvas *random_canvas(uint64_t seed, uint32_t draws, uint32_t triangles) {
    Canvas *canvas = canvas_create(131, 77, seed % 2 ? 1 : 4);
    canvas->pass.clear_coverage = seed % 3 ? 1 : 0;
    canvas->pass.outputs.srgb = seed % 5 < 2;
    for (uint32_t draw = 0; draw < draws; draw++) {
        const Kernel *kernels[] = {&DISCARDING, &ALPHA_AS_DEPTH, &COLOUR_KERNEL, &COLOUR_KERNEL, &COLOUR_KERNEL};
        choose_random_state(&canvas_begin(canvas, kernels[random_below(&seed, 5)])->state, &seed);
        for (uint32_t triangle = 0; triangle < triangles; triangle++) {
            float x = random_between(&seed, 0, 131), y = random_between(&seed, 0, 77),
                  size = random_below(&seed, 4) ? 12 : 150;
            Corner corners[3];
            for (int i = 0; i < 3; i++) {
                float values[7];
                for (int k = 0; k < 7; k++) values[k] = random_between(&seed, 0, 1);
                corners[i] = corner_at(canvas, x + size * (values[4] - 0.5f), y + size * (values[5] - 0.5f),
                                       values[6] * 1.1f, values);
            }
            canvas_add(canvas, corners[0], corners[1], corners[2]);
        }
    }
    return canvas;
}

static void assert_same(Canvas *a, Canvas *b, int tolerance) {
    FOR_EACH_PIXEL(a) {
        for (int i = 0; i < 4; i++) assert_true(abs(canvas_pixel(a, x, y)[i] - canvas_pixel(b, x, y)[i]) <= tolerance);
        assert_float_equal(canvas_read(a->depth, x, y, 0), canvas_read(b->depth, x, y, 0), 0);
    }
}

static void every_cpu_level_gives_the_same_pixels(void **) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        assert_true(cpu_select(cpu_level_name(CPU_BASELINE), &(Error){}));
        Canvas *first = random_canvas(seed, 12, 40);
        canvas_draw(first);
        FOR_EACH_CPU_LEVEL(level) {
            Canvas *canvas = random_canvas(seed, 12, 40);
            canvas_draw(canvas);
            assert_same(first, canvas, 0);
            FOR_EACH_PIXEL(canvas)
                assert_float_equal(canvas_read(first->colour, x, y, (int)x % 4),
                                   canvas_read(canvas->colour, x, y, (int)x % 4), 0);
            canvas_destroy(canvas);
        }
        canvas_destroy(first);
    }
}

// With a draw for each triangle and every block a packet, nothing is gathered or reordered.
static void batching_and_direct_output_change_no_pixel(void **) {
    Kernel cheap[] = {DISCARDING, ALPHA_AS_DEPTH, COLOUR_KERNEL};
    for (uint64_t seed = 0; seed < 30; seed++) {
        Canvas *batched = random_canvas(seed, 4, MOST_DRAWS / 4), *single = random_canvas(seed, 4, MOST_DRAWS / 4);
        batched->pass.outputs.colour = NULL;
        for (uint32_t i = MOST_DRAWS; i--;) {
            Draw *draw = &single->draws[i];
            *draw = single->draws[i / (MOST_DRAWS / 4)];
            draw->vertices.indices = single->indices + 3 * i;
            draw->vertices.triangle_count = 1;
            const Kernel **kernel = &draw->stages[STAGE_FRAGMENT].kernel;
            Kernel *copy = &cheap[*kernel == &DISCARDING ? 0 : *kernel == &ALPHA_AS_DEPTH ? 1 : 2];
            copy->cost = 1;
            *kernel = copy;
        }
        single->pass.draw_count = MOST_DRAWS;
        canvas_draw(batched);
        canvas_draw(single);
        assert_same(batched, single, 0);
        canvas_destroy(batched);
        canvas_destroy(single);
    }
}

// A stencil test that always passes takes a draw off the quick paths.
static void quick_and_skipped_depth_tests_agree_with_the_full_one(void **) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        Canvas *quick = random_canvas(seed, 8, 2), *full = random_canvas(seed, 8, 2);
        for (size_t i = 0; i < 8; i++) {
            quick->draws[i].state.stencil = (StencilState){};
            StencilFace idle = {.compare = COMPARE_EQUAL};
            full->draws[i].state.stencil = (StencilState){.front = idle, .back = idle};
        }
        canvas_draw(quick);
        canvas_draw(full);
        assert_same(quick, full, 0);
        canvas_destroy(quick);
        canvas_destroy(full);
    }
}

static void small_triangles_share_packets_without_changing_a_pixel(void **) {
    Kernel in_quads = COLOUR_KERNEL;
    in_quads.reads_quads = true;
    FOR_EACH_CPU_LEVEL(level)
        for (uint64_t seed = 1; seed < 6; seed += 2) {
            Canvas *canvases[2];
            for (int i = 0; i < 2; i++) {
                Canvas *canvas = canvases[i] = random_canvas(seed, 2, 2000);
                for (uint32_t corner = 0; corner < canvas->corner_count; corner++)
                    for (int axis = 0; axis < 4; axis++)
                        canvas->corners[corner].position[axis] *= (float)(1 + corner % 3);
                for (int draw = 0; draw < 2; draw++) {
                    canvas->draws[draw].stages[STAGE_FRAGMENT].kernel = i ? &in_quads : &COLOUR_KERNEL;
                    canvas->draws[draw].state = RENDER_STATE_DEFAULT;
                }
                if (seed == 1) canvas->pass.outputs.colour = NULL;
                canvas_draw(canvas);
            }
            assert_same(canvases[0], canvases[1], 0);
            canvas_destroy(canvases[0]);
            canvas_destroy(canvases[1]);
        }
}

// A pass for each draw also means that no draw can hide another's samples before they are shaded.
static void a_kept_pass_resumes_where_it_stopped(void **) {
    FOR_EACH_CPU_LEVEL(level)
        for (uint64_t seed = 1; seed < 12; seed += 1 + seed % 3 / 2) {
            Canvas *whole = random_canvas(seed, 6, 300), *parts = random_canvas(seed, 6, 300);
            canvas_draw(whole);
            parts->pass.draw_count = 1;
            for (int draw = 0; draw < 6; draw++) {
                parts->draws[0] = parts->draws[draw];
                parts->pass.resume = draw > 0;
                parts->pass.keep = draw < 5;
                canvas_draw(parts);
            }
            assert_same(whole, parts, 1); // Kept colours are half floats.
            canvas_destroy(whole);
            canvas_destroy(parts);
        }
}

static void a_pass_with_much_geometry_is_drawn_in_rounds(void **) {
    Canvas *canvas = canvas_create(70, 70, 4);
    float *positions = calloc(2200000, sizeof *positions);
    canvas_begin(canvas, &COLOUR_KERNEL);
    canvas_add_box(canvas, 0, 0, 35, 70, 0.75f, RED);
    canvas_begin(canvas, &COLOUR_KERNEL)->vertices =
        (VertexData){{{"POSITION0", positions, 1, 1}}, 1, 0, 2200000, (uint32_t[3]){}, 1};
    canvas_begin(canvas, &COLOUR_KERNEL);
    canvas_fill(canvas, 0.5f, GREEN);
    canvas_draw(canvas);
    assert_int_equal(rasteriser_keep_count(canvas->rasteriser), 1);
    FOR_EACH_PIXEL(canvas) assert_int_equal(canvas_pixel(canvas, x, y)[x < 35 ? 0 : 1], 255);
    free(positions);
    canvas_destroy(canvas);
}

static size_t shaded_packets;

static void count_packets(const KernelCall *call, InterpretedCode *) {
    shaded_packets += call->packets;
    copy_rows(call, NULL);
}

static void hidden_opaque_pixels_are_not_shaded(void **) {
    Kernel counting = COLOUR_KERNEL;
    counting.run = count_packets;
    Canvas *canvas = canvas_create(64, 64, 4);
    for (int layer = 1; layer <= 8; layer++) {
        canvas_begin(canvas, &counting);
        canvas_fill(canvas, (float)layer / 10, layer < 8 ? RED : GREEN);
    }
    canvas_draw(canvas);
    assert_int_equal(canvas_pixel(canvas, 9, 40)[1], 255);
    assert_in_range(shaded_packets, 256, 256 + 16);
    canvas_destroy(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_tests_take_less_as_nearer),
        cmocka_unit_test(a_negative_offset_is_nearer),
        cmocka_unit_test(stencil_follows_its_rules),
        cmocka_unit_test(every_blend_equation_and_mask_is_applied),
        cmocka_unit_test(alpha_is_coverage),
        cmocka_unit_test(coverage_follows_its_rule_into_a_texture),
        cmocka_unit_test(a_kernel_can_mask_samples),
        cmocka_unit_test(srgb_bytes_survive_decoding_and_encoding),
        cmocka_unit_test(every_cpu_level_gives_the_same_pixels),
        cmocka_unit_test(batching_and_direct_output_change_no_pixel),
        cmocka_unit_test(quick_and_skipped_depth_tests_agree_with_the_full_one),
        cmocka_unit_test(small_triangles_share_packets_without_changing_a_pixel),
        cmocka_unit_test(a_kept_pass_resumes_where_it_stopped),
        cmocka_unit_test(a_pass_with_much_geometry_is_drawn_in_rounds),
        cmocka_unit_test(hidden_opaque_pixels_are_not_shaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
