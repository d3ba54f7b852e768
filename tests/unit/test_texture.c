// Samplers against a scalar reference that follows Direct3D's rules, and mipmaps against plain means.
#include "renderer/base/maths/scalar.h"
#include "renderer/raster/texture/texture.h"
#include "tests/unit/cpu_levels.h"

#include <stdlib.h>
#include <string.h>

typedef struct Call {
    Row arguments[SAMPLE_ARGUMENT_COUNT], result[4];
} Call;

static void sample(const Texture *texture, SamplerState state, SampleMode mode, Call *call) {
    TextureSampler sampler;
    texture_bind(&sampler, texture, texture_layout(texture).shape, state, true);
    sampler.head.sample[mode](&sampler.head, call->arguments, call->result, 15, 1);
}

static void assert_near(double value, double wanted, double tolerance) {
    if (!(fabs(value - wanted) <= tolerance)) fail_msg("%g is not within %g of %g", value, tolerance, wanted);
}

static Texture *random_texture(TextureLayout layout, uint64_t *seed) {
    size_t count = (size_t)layout.width * layout.height * (layout.depth ? layout.depth : 1) * 4;
    if (layout.shape == TEXTURE_CUBE || layout.shape == TEXTURE_CUBE_ARRAY) count *= CUBE_FACES;
    bool floats = layout.format == TEXTURE_HDR || layout.format == TEXTURE_DEPTH;
    float *pixels = malloc(count * sizeof(float));
    for (size_t i = 0; i < (floats ? count : count / 4); i++) {
        if (floats) pixels[i] = random_between(seed, 0, 1);
        if (!floats) ((uint32_t *)pixels)[i] = random_word(seed);
    }
    Texture *texture = texture_from_pixels(layout, pixels, &(Error){});
    assert_non_null(texture);
    free(pixels);
    return texture;
}

static uint32_t wrapped(int index, int side, TextureWrap wrap) {
    if (wrap == WRAP_REPEAT) return (uint32_t)((index % side + side) % side);
    if (wrap != WRAP_CLAMP && index < 0) index = -1 - index;
    if (wrap == WRAP_MIRROR && (index %= 2 * side) >= side) index = 2 * side - 1 - index;
    return (uint32_t)(index < 0 ? 0 : index < side ? index : side - 1);
}

static int side_at(uint32_t side, int level) { return side >> level ? (int)(side >> level) : 1; }

static double reference_at_level(const Texture *texture, SamplerState state, const float at[3], int level,
                                 int channel) {
    TextureLayout layout = texture_layout(texture);
    int sides[3] = {side_at(layout.width, level), side_at(layout.height, level), side_at(layout.depth, level)};
    int axes = layout.shape == TEXTURE_3D ? 3 : 2;
    double sum = 0;
    for (int corner = 0; corner < 1 << axes; corner++) {
        uint32_t index[3] = {[2] = (uint32_t)maths_clamp(roundf(at[2]), 0, layout.depth - 1)};
        double weight = 1;
        for (int axis = 0; axis < axes; axis++) {
            double texel = (double)at[axis] * sides[axis];
            texel = state.filter == FILTER_POINT ? floor(texel) : texel - 0.5;
            index[axis] = wrapped((int)floor(texel) + (corner >> axis & 1), sides[axis], state.wrap[axis]);
            weight *= corner >> axis & 1 ? texel - floor(texel) : 1 - (texel - floor(texel));
        }
        float rgba[4];
        texture_read(texture, (uint32_t)level, index[2], index[0], index[1], rgba);
        sum += weight * rgba[channel];
    }
    return sum;
}

static double reference(const Texture *texture, SamplerState state, const float at[3], double level, int channel) {
    level = maths_clamp(state.filter == FILTER_TRILINEAR ? level : round(level), 0, texture_level_count(texture) - 1);
    return maths_lerp(reference_at_level(texture, state, at, (int)floor(level), channel),
                      reference_at_level(texture, state, at, (int)ceil(level), channel), level - floor(level));
}

// Gives each quad a place and a level of its own, in the way that the mode reads them.
static void aim(Call *call, TextureLayout layout, SampleMode mode, uint64_t *seed, double levels[4]) {
    *call = (Call){};
    for (int quad = 0; quad < 4; quad++) {
        levels[quad] = (double)random_below(seed, 6) - 1 + random_between(seed, -0.45f, 0.45f);
        float bias = mode == SAMPLE_BIAS ? random_between(seed, -1, 1) : 0, texels = (float)exp2(levels[quad] - bias);
        float dx = texels / (float)layout.width, dy = texels / (float)layout.height;
        *(quad % 2 ? &dx : &dy) *= 0.3f;
        float u = random_between(seed, -2, 3), v = random_between(seed, -2, 3), w = random_between(seed, -1, 4);
        for (int lane = 4 * quad; lane < 4 * quad + 4; lane++) {
            call->arguments[SAMPLE_X].f[lane] = u + (float)(lane & 1) * dx;
            call->arguments[SAMPLE_Y].f[lane] = v + (float)(lane >> 1 & 1) * dy;
            call->arguments[SAMPLE_Z].f[lane] = w;
            call->arguments[SAMPLE_EXTRA].f[lane] = mode == SAMPLE_BIAS ? bias : (float)levels[quad];
            call->arguments[SAMPLE_DDX].f[lane] = dx;
            call->arguments[SAMPLE_DDY + 1].f[lane] = dy;
        }
    }
}

static void check_filtering(const Texture *texture, uint64_t *seed) {
    SamplerState state = {.filter = random_below(seed, 3)};
    for (int axis = 0, mixed = (int)random_below(seed, 3); mixed && axis < 3; axis++)
        state.wrap[axis] = random_below(seed, 4);
    SampleMode mode = random_below(seed, SAMPLE_GRADIENT + 1);
    Call call;
    double levels[4];
    aim(&call, texture_layout(texture), mode, seed, levels);
    sample(texture, state, mode, &call);
    for (int i = 0; i < 4 * PACKET_LANES; i++) {
        int lane = i / 4, channel = i % 4;
        float at[3] = {call.arguments[SAMPLE_X].f[lane], call.arguments[SAMPLE_Y].f[lane],
                       call.arguments[SAMPLE_Z].f[lane]};
        assert_near(call.result[channel].f[lane], reference(texture, state, at, levels[lane / 4], channel), 6e-3);
    }
}

static void filtering_matches_the_reference(void **) {
    uint64_t seed = 1;
    for (int round = 0; round < 96; round++) {
        TextureShape shape = (TextureShape[]){TEXTURE_2D, TEXTURE_3D, TEXTURE_2D_ARRAY}[round % 3];
        Texture *texture =
            random_texture((TextureLayout){shape, round / 3 % 4, 1 + random_below(&seed, 40),
                                           1 + random_below(&seed, 40), 1 + random_below(&seed, 5), round < 72},
                           &seed);
        for (int i = 0; i < 40; i++) check_filtering(texture, &seed);
        texture_destroy(texture);
    }
}

static void packets_sampled_together_give_what_each_gives_alone(void **) {
    uint64_t seed = 7;
    for (int round = 0; round < 400; round++) {
        TextureLayout layout = {(TextureShape[]){TEXTURE_2D, TEXTURE_3D, TEXTURE_2D_ARRAY, TEXTURE_CUBE}[round % 4],
                                round / 4 % 4,
                                24,
                                24,
                                round % 4 % 3 ? 3 : 1,
                                true};
        Texture *texture = random_texture(layout, &seed);
        SamplerState state = {.wrap = {random_below(&seed, 4), random_below(&seed, 4)},
                              .filter = random_below(&seed, 3)};
        SampleMode mode = random_below(&seed, SAMPLE_GRADIENT + 1);
        unsigned packets = 1 + random_below(&seed, MOST_SAMPLED_PACKETS);
        Row arguments[MOST_SAMPLED_PACKETS][SAMPLE_ARGUMENT_COUNT], together[MOST_SAMPLED_PACKETS][4];
        Call alone[MOST_SAMPLED_PACKETS];
        for (unsigned i = 0; i < packets; i++) {
            aim(&alone[i], layout, mode, &seed, (double[4]){});
            memcpy(arguments[i], alone[i].arguments, sizeof arguments[i]);
            sample(texture, state, mode, &alone[i]);
        }
        TextureSampler sampler;
        texture_bind(&sampler, texture, layout.shape, state, true);
        sampler.head.sample[mode](&sampler.head, arguments[0], together[0], 15, packets);
        for (unsigned i = 0; i < packets; i++) assert_memory_equal(together[i], alone[i].result, sizeof together[i]);
        texture_destroy(texture);
    }
}

static void a_large_srgb_texture_is_decoded_as_it_is_sampled(void **) {
    uint64_t seed = 2;
    Texture *texture = random_texture((TextureLayout){TEXTURE_2D, TEXTURE_SRGBA8, 2050, 2048}, &seed);
    assert_true(texture_memory_size(texture) < 2060 * 2060 * 4);
    for (int round = 0; round < 400; round++) {
        // Every other round reads single texels, which must be right to a twentieth of a step.
        SamplerState state = {.filter = round % 2 ? FILTER_POINT : FILTER_BILINEAR};
        Call call = {};
        for (int i = 0; i < 2 * PACKET_LANES; i++)
            call.arguments[i % 2].f[i / 2] = ((float)random_below(&seed, 2048) + 0.3f) / (i % 2 ? 2048 : 2050);
        sample(texture, state, SAMPLE_IMPLICIT, &call);
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            float at[3] = {call.arguments[SAMPLE_X].f[lane], call.arguments[SAMPLE_Y].f[lane]};
            double value = call.result[lane % 4].f[lane], wanted = reference(texture, state, at, 0, lane % 4);
            assert_near(value, wanted, 6e-3);
            if (round % 2) assert_near(maths_linear_to_srgb(value), maths_linear_to_srgb(wanted), 0.05 / 255);
        }
    }
    texture_destroy(texture);
}

static void bytes_are_decoded_before_they_are_averaged(void **) {
    uint8_t pixels[256][4];
    for (int i = 0; i < 256; i++) memset(pixels[i], i, 4);
    for (TextureFormat format = TEXTURE_RGBA8; format <= TEXTURE_SRGBA8; format++) {
        Texture *texture = texture_from_pixels(
            (TextureLayout){.shape = TEXTURE_2D, .format = format, .width = 256, .height = 1, .mipmaps = true}, pixels,
            &(Error){});
        double mean = 0;
        float rgba[4];
        for (uint32_t i = 0; i < 256; i++) {
            double wanted = format == TEXTURE_SRGBA8 ? maths_srgb_to_linear(i / 255.0) : i / 255.0;
            texture_read(texture, 0, 0, i, 0, rgba);
            assert_near(rgba[1], wanted, wanted * 5e-4);
            assert_near(rgba[3], i / 255.0, 3e-4);
            mean += wanted / 256;
        }
        texture_read(texture, 8, 0, 0, 0, rgba);
        assert_near(rgba[0], mean, 3e-3);
        Call call = {};
        sample(texture, (SamplerState){{WRAP_CLAMP}}, SAMPLE_LEVEL, &call);
        assert_true(call.result[0].f[0] == 0);
        call.arguments[SAMPLE_X].f[0] = 1;
        sample(texture, (SamplerState){{WRAP_CLAMP}}, SAMPLE_LEVEL, &call);
        assert_true(call.result[0].f[0] == 1);
        texture_destroy(texture);
    }
}

static void mipmaps_of_odd_sizes_keep_the_mean(void **) {
    uint64_t seed = 3;
    TextureLayout layout = {TEXTURE_3D, TEXTURE_DEPTH, 603, 7, 3, true};
    Texture *texture = random_texture(layout, &seed);
    assert_int_equal(texture_level_count(texture), 10);
    double mean = 0;
    float rgba[4];
    for (uint32_t i = 0; i < 603 * 7 * 3; i++) {
        texture_read(texture, 0, i % 3, i / 21, i / 3 % 7, rgba);
        mean += rgba[0] / (603 * 7 * 3.0);
    }
    texture_read(texture, 9, 0, 0, 0, rgba);
    assert_near(rgba[0], mean, 1e-6);
    texture_destroy(texture);
}

// Each texel holds its own direction, so any sample must too, also across the edges.
static void cubes_are_seamless(void **) {
    enum { SIDE = 8 };
    static float pixels[2 * CUBE_FACES][SIDE][SIDE][4];
    for (uint32_t i = 0; i < 2 * CUBE_FACES * SIDE * SIDE; i++) {
        uint32_t layer = i / SIDE / SIDE, x = i % SIDE, y = i / SIDE % SIDE;
        float *texel = pixels[layer][y][x];
        cube_direction(layer % CUBE_FACES, ((float)x + 0.5f) / SIDE, ((float)y + 0.5f) / SIDE, texel);
        float length = sqrtf(texel[0] * texel[0] + texel[1] * texel[1] + texel[2] * texel[2]);
        for (int axis = 0; axis < 3; axis++) texel[axis] /= length;
        texel[3] = layer >= CUBE_FACES;
    }
    // Direct3D's +X face has +Y and +Z at its first texel.
    assert_true(pixels[0][0][0][0] > 0 && pixels[0][0][0][1] > 0 && pixels[0][0][0][2] > 0);
    Texture *texture =
        texture_from_pixels((TextureLayout){TEXTURE_CUBE_ARRAY, TEXTURE_HDR, SIDE, SIDE, 2}, pixels, &(Error){});
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        Call call = {};
        for (int i = 0; i < 3 * PACKET_LANES; i++) call.arguments[i % 3].f[i / 3] = random_between(&seed, -2, 2);
        for (int lane = 0; lane < PACKET_LANES; lane++) call.arguments[SAMPLE_W].f[lane] = (float)(lane % 2);
        sample(texture, (SamplerState){}, SAMPLE_IMPLICIT, &call);
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            double length =
                hypotf(hypotf(call.arguments[0].f[lane], call.arguments[1].f[lane]), call.arguments[2].f[lane]);
            for (int axis = 0; axis < 3; axis++)
                assert_near(call.result[axis].f[lane], call.arguments[axis].f[lane] / length, 0.03);
            assert_near(call.result[3].f[lane], lane % 2, 0);
        }
    }
    texture_destroy(texture);
}

static void assert_sample(const Texture *texture, SampleMode mode, float x, float y, float extra,
                          const float wanted[4]) {
    Call call = {.arguments = {[SAMPLE_X].f[5] = x, [SAMPLE_Y].f[5] = y, [SAMPLE_EXTRA].f[5] = extra}};
    sample(texture, (SamplerState){{WRAP_CLAMP, WRAP_CLAMP}}, mode, &call);
    for (int i = 0; i < (mode == SAMPLE_COMPARE ? 1 : 4); i++) assert_near(call.result[i].f[5], wanted[i], 1e-6);
}

static void compare_fetch_gather_and_size_read_the_right_texels(void **) {
    float depths[] = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f};
    Texture *texture = texture_from_pixels(
        (TextureLayout){.shape = TEXTURE_2D, .format = TEXTURE_DEPTH, .width = 4, .height = 2, .mipmaps = true}, depths,
        &(Error){});
    assert_sample(texture, SAMPLE_COMPARE, 0.5f, 0.5f, 0.6f, (float[]){0.75f});
    assert_sample(texture, SAMPLE_COMPARE, 0.4375f, 0.25f, 0.25f, (float[]){0.75f});
    assert_sample(texture, SAMPLE_FETCH, 3, 1, 0, (float[]){0.8f, 0, 0, 1});
    assert_sample(texture, SAMPLE_FETCH, 1, 0, 1, (float[]){0.55f, 0, 0, 1});
    assert_sample(texture, SAMPLE_FETCH, 2, 0, 1, (float[4]){});
    assert_sample(texture, SAMPLE_FETCH, -1, 0, 0, (float[4]){});
    assert_sample(texture, SAMPLE_GATHER, 0.5f, 0.5f, 0, (float[]){0.6f, 0.7f, 0.3f, 0.2f});
    assert_sample(texture, SAMPLE_GATHER, 1, 0.5f, 0, (float[]){0.8f, 0.8f, 0.4f, 0.4f});
    assert_sample(texture, SAMPLE_GATHER, 0, 0, 0, (float[]){0.1f, 0.1f, 0.1f, 0.1f});
    assert_sample(texture, SAMPLE_SIZE, 0, 0, 1, (float[]){2, 1, 1, 3});
    texture_destroy(texture);
}

static void a_wide_comparison_is_the_mean_of_four(void **) {
    uint64_t seed = 6;
    Texture *texture = random_texture((TextureLayout){TEXTURE_2D, TEXTURE_DEPTH, 16, 8}, &seed);
    SamplerState wide;
    assert_true(sampler_state_from_name("shadow_linear_clamp_3x3", &wide));
    for (int round = 0; round < 50; round++) {
        Call call = {}, corners[4];
        for (int i = 0; i < 5 * PACKET_LANES; i++) call.arguments[i % 5].f[i / 5] = random_between(&seed, 0.13f, 0.87f);
        for (int i = 0; i < 4; i++) {
            corners[i] = call;
            for (int lane = 0; lane < PACKET_LANES; lane++) {
                corners[i].arguments[SAMPLE_X].f[lane] += (i & 1 ? 0.5f : -0.5f) / 16;
                corners[i].arguments[SAMPLE_Y].f[lane] += (i & 2 ? 0.5f : -0.5f) / 8;
            }
            sample(texture, (SamplerState){}, SAMPLE_COMPARE, &corners[i]);
        }
        sample(texture, wide, SAMPLE_COMPARE, &call);
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            double mean = 0;
            for (int i = 0; i < 4; i++) mean += corners[i].result[0].f[lane] / 4;
            assert_near(call.result[0].f[lane], mean, 4e-3);
        }
    }
    texture_destroy(texture);
}

// By summing thin strips of it.
static double tent_over(double peak, int width, int texel) {
    enum { STRIPS = 200 };
    double area = 0, radius = width / 2.0;
    for (int i = 0; i < STRIPS; i++) area += fmax(1 - fabs(texel + (i + 0.5) / STRIPS - peak) / radius, 0);
    return area / STRIPS / radius;
}

static void a_tent_weighs_each_texel_by_its_area_there(void **) {
    enum { SIDE = 32 };
    uint64_t seed = 8;
    Texture *texture = random_texture((TextureLayout){TEXTURE_2D, TEXTURE_DEPTH, SIDE, SIDE}, &seed);
    for (int round = 0; round < 16; round++) {
        int width = round % 2 ? 5 : 7;
        float spread = round % 4 < 2 ? 0.1f : 0.7f; // Lanes that lie close together read whole rows.
        Call call = {};
        for (int i = 0; i < 5 * PACKET_LANES; i++)
            call.arguments[i % 5].f[i / 5] = random_between(&seed, 0.15f, 0.15f + (i % 5 < 2 ? spread : 0.7f));
        sample(texture, (SamplerState){.tent_width = width}, SAMPLE_COMPARE, &call);
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            double share = 0, across[SIDE], up[SIDE];
            for (int i = 0; i < SIDE; i++) {
                across[i] = tent_over(call.arguments[SAMPLE_X].f[lane] * SIDE, width, i);
                up[i] = tent_over(call.arguments[SAMPLE_Y].f[lane] * SIDE, width, i);
            }
            for (uint32_t i = 0; i < SIDE * SIDE; i++) {
                float depth[4];
                texture_read(texture, 0, 0, i % SIDE, i / SIDE, depth);
                if (depth[0] <= call.arguments[SAMPLE_EXTRA].f[lane]) share += across[i % SIDE] * up[i / SIDE];
            }
            assert_near(call.result[0].f[lane], share, 0x1p-11); // Weights have twelve bits.
        }
    }
    texture_destroy(texture);
}

// Packets lie beside an edge or across it, with their lanes close together or apart.
static void a_tent_is_exact_away_from_edges_and_the_same_at_every_cpu_level(void **) {
    enum { SIDE = 64, ROUNDS = 2000 };
    static float depths[SIDE][SIDE];
    static Row first[ROUNDS];
    for (int i = 0; i < SIDE * SIDE; i++) depths[i / SIDE][i % SIDE] = i / SIDE + i % SIDE < SIDE ? 0.25f : 0.75f;
    FOR_EACH_CPU_LEVEL(level) {
        Texture *texture =
            texture_from_pixels((TextureLayout){TEXTURE_2D, TEXTURE_DEPTH, SIDE, SIDE}, depths, &(Error){});
        for (uint64_t round = 0, seed = 9; round < ROUNDS; round++) {
            Call call = {};
            for (int axis = 0; axis < 2; axis++) {
                float start = random_between(&seed, 0.1f, 0.6f), spread = random_between(&seed, 0, 0.25f);
                for (int lane = 0; lane < PACKET_LANES; lane++) {
                    call.arguments[axis].f[lane] = random_between(&seed, start, start + spread);
                    call.arguments[SAMPLE_EXTRA].f[lane] = 0.5f;
                }
            }
            sample(texture, (SamplerState){.tent_width = round % 2 ? 5 : 7}, SAMPLE_COMPARE, &call);
            for (int lane = 0; lane < PACKET_LANES; lane++) {
                float beyond = (call.arguments[SAMPLE_X].f[lane] + call.arguments[SAMPLE_Y].f[lane] - 1) * SIDE;
                if (fabsf(beyond) > 9) assert_near(call.result[0].f[lane], beyond < 0, 0);
            }
            if (!level) first[round] = call.result[0];
            assert_memory_equal(call.result, &first[round], sizeof(Row));
        }
        texture_destroy(texture);
    }
}

static void any_bits_are_safe_and_agree_at_every_cpu_level(void **) {
    static const float WILD[] = {NAN,    INFINITY, -INFINITY, 0,      -0.0f,   1,
                                 -1e-9f, 1e38f,    -1e38f,    1e-42f, 8388609, -2147483648.0f};
    static Row first[20][200][4];
    FOR_EACH_CPU_LEVEL(level)
        for (uint64_t kind = 0, seed = 5; kind < COUNT_OF(first); kind++) {
            Texture *texture = random_texture((TextureLayout){kind % 5, kind / 5, 13, 13, 3, true}, &seed);
            for (size_t round = 0; round < COUNT_OF(*first); round++) {
                Call call;
                for (int i = 0; i < SAMPLE_ARGUMENT_COUNT * PACKET_LANES; i++) {
                    Row *row = &call.arguments[i / PACKET_LANES];
                    uint32_t choice = random_below(&seed, 4 * COUNT_OF(WILD));
                    row->f[i % PACKET_LANES] = choice < COUNT_OF(WILD) ? WILD[choice] : random_between(&seed, -1, 2);
                    if (choice == COUNT_OF(WILD)) row->u[i % PACKET_LANES] = random_word(&seed);
                }
                SamplerState state = {{random_below(&seed, 4), random_below(&seed, 4), random_below(&seed, 4)},
                                      round % 3,
                                      round % 5 * 2 + 1};
                state.anisotropy = round % 5 * 4;
                sample(texture, state, round % SAMPLE_MODE_COUNT, &call);
                for (int i = 0; i < 4 * PACKET_LANES; i++) assert_near(call.result[i % 4].f[i / 4], 6, 7);
                if (level == CPU_BASELINE) memcpy(first[kind][round], call.result, sizeof call.result);
                assert_memory_equal(first[kind][round], call.result, sizeof call.result);
            }
            texture_destroy(texture);
        }
}

static void a_shape_mismatch_binds_grey(void **) {
    Texture *texture = texture_create((TextureLayout){TEXTURE_2D, TEXTURE_RGBA8, 2, 2}, &(Error){});
    for (int linear = 0; linear < 2; linear++) {
        TextureSampler sampler;
        Call call = {};
        texture_bind(&sampler, texture, TEXTURE_CUBE, (SamplerState){}, linear);
        sampler.head.sample[SAMPLE_LEVEL](&sampler.head, call.arguments, call.result, 15, 1);
        assert_near(call.result[2].f[9], linear ? 0.214 : 0.5, 1e-3);
    }
    texture_destroy(texture);
    Error error = {};
    assert_null(texture_create((TextureLayout){TEXTURE_CUBE, TEXTURE_RGBA8, 2, 3}, &error));
    assert_int_equal(error.kind, ERROR_REQUEST);
}

static void inline_sampler_names_are_read(void **) {
    static const struct {
        const char *name;
        SamplerState state;
    } CASES[] = {
        {"my_point_clamp_sampler", {{WRAP_CLAMP, WRAP_CLAMP, WRAP_CLAMP}, FILTER_POINT}},
        {"sampler_TrilinearMirrorOnce", {{WRAP_MIRROR_ONCE, WRAP_MIRROR_ONCE, WRAP_MIRROR_ONCE}, FILTER_TRILINEAR}},
        {"Smp_ClampU_MirrorV_Linear", {{WRAP_CLAMP, WRAP_MIRROR, WRAP_REPEAT}, FILTER_BILINEAR}},
        {"linear_clampwater", {{WRAP_CLAMP, WRAP_CLAMP, WRAP_CLAMP}, FILTER_BILINEAR}},
    };
    SamplerState state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(sampler_state_from_name(CASES[i].name, &state));
        assert_memory_equal(&state, &CASES[i].state, offsetof(SamplerState, tent_width));
    }
    assert_false(sampler_state_from_name("sampler_PointTex", &state));
}

// A pixel 2 texels wide and 12 long: the mean of samples spread over its length, each as sharp as its share allows.
static void anisotropy_averages_along_a_pixel(void **) {
    enum { SIDE = 64 };
    uint64_t seed = 5;
    Texture *texture = random_texture((TextureLayout){.width = SIDE, .height = SIDE, .mipmaps = true}, &seed);
    for (int round = 0; round < 8; round++) {
        SamplerState state = {.anisotropy = round / 4 ? 16 : 3};
        int along = round % 2, count = round / 4 ? 6 : 3;
        Call call = {};
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            call.arguments[along].f[lane] = 0.1f * (float)(lane >> 2) + (float)(lane & 1) * 12 / SIDE;
            call.arguments[!along].f[lane] = 0.3f + (float)(lane >> 1 & 1) * 2 / SIDE;
            call.arguments[SAMPLE_DDX + along].f[lane] = 12.0f / SIDE;
            call.arguments[SAMPLE_DDY + !along].f[lane] = 2.0f / SIDE;
        }
        sample(texture, state, round & 2 ? SAMPLE_GRADIENT : SAMPLE_IMPLICIT, &call);
        for (int lane = 0; lane < PACKET_LANES; lane++) {
            double sum = 0;
            for (int i = 0; i < count; i++) {
                float at[3] = {call.arguments[SAMPLE_X].f[lane], call.arguments[SAMPLE_Y].f[lane]};
                at[along] += (((float)i + 0.5f) / (float)count - 0.5f) * 12 / SIDE;
                sum += reference(texture, (SamplerState){.filter = FILTER_TRILINEAR}, at, log2(12.0 / count), 1);
            }
            assert_near(call.result[1].f[lane], sum / count, 6e-3);
        }
    }
    texture_destroy(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filtering_matches_the_reference),
        cmocka_unit_test(packets_sampled_together_give_what_each_gives_alone),
        cmocka_unit_test(a_large_srgb_texture_is_decoded_as_it_is_sampled),
        cmocka_unit_test(bytes_are_decoded_before_they_are_averaged),
        cmocka_unit_test(mipmaps_of_odd_sizes_keep_the_mean),
        cmocka_unit_test(anisotropy_averages_along_a_pixel),
        cmocka_unit_test(cubes_are_seamless),
        cmocka_unit_test(compare_fetch_gather_and_size_read_the_right_texels),
        cmocka_unit_test(a_wide_comparison_is_the_mean_of_four),
        cmocka_unit_test(a_tent_is_exact_away_from_edges_and_the_same_at_every_cpu_level),
        cmocka_unit_test(a_tent_weighs_each_texel_by_its_area_there),
        cmocka_unit_test(any_bits_are_safe_and_agree_at_every_cpu_level),
        cmocka_unit_test(a_shape_mismatch_binds_grey),
        cmocka_unit_test(inline_sampler_names_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
