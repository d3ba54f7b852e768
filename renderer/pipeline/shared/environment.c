// Each rough level sums the GGX lobe by importance sampling. A sample reads the box-filtered level whose texels match
// its share of the lobe, which is what lets a few dozen samples stand for the whole integral.
#include "renderer/pipeline/shared/environment.h"

#include <stdlib.h>

enum {
    SIDE = 128,
    FIRST_ROUGH_LEVEL = 2, // Before it, the lobe is no wider than a texel.
    ROUGHEST_LEVEL = 6,
    HARMONICS_LEVEL = 3,
};

const TextureLayout SKY_CAPTURE_LAYOUT = {TEXTURE_CUBE, TEXTURE_HDR, SIDE, SIDE};

typedef enum Phase { PHASE_START, PHASE_COPY, PHASE_FILTER } Phase;

struct EnvironmentBuilder {
    const Texture *capture;
    bool gamma;
    Phase phase;
    Texture *boxed; // The capture with ordinary mipmaps.
    Environment *result;
};

// The clamped cosine to second order is 3/32 + (n . l) / 2 + 15/32 (n . l)^2.
void harmonics_add_light(Harmonics *harmonics, Vec3 towards, Vec3 colour) {
    static const float SQUARE = 15.f / 32;
    Vec3 squares = towards * towards;
    float level = (squares.x + squares.y) / 2;
    Vec4 a = vec3_extend(towards / 2, 3.f / 32 + SQUARE * level);
    Vec4 b = 2 * SQUARE * towards.xyzz * towards.yzzx;
    b.z = SQUARE * (squares.z - level);
    for (int channel = 0; channel < 3; channel++) {
        harmonics->a[channel] += a * colour[channel];
        harmonics->b[channel] += b * colour[channel];
    }
    harmonics->c.xyz += colour * (SQUARE * (squares.x - squares.y) / 2);
}

static Vec3 texel_direction(uint32_t face, uint32_t x, uint32_t y, uint32_t side) {
    float direction[3];
    cube_direction(face, ((float)x + 0.5f) / (float)side, ((float)y + 0.5f) / (float)side, direction);
    return vec3_load(direction);
}

// Each texel is a small distant light.
static void project_harmonics(const EnvironmentBuilder *builder) {
    uint32_t side = SIDE >> HARMONICS_LEVEL;
    Environment *result = builder->result;
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        for (uint32_t i = 0; i < side * side; i++) {
            Vec3 direction = texel_direction(face, i % side, i / side, side);
            float length = vec3_length(direction), solid_angle = 4 / ((float)(side * side) * length * length * length);
            Vec4 colour;
            texture_read(builder->boxed, HARMONICS_LEVEL, face, i % side, i / side, (float *)&colour);
            result->mean += colour * (solid_angle / (float)(4 * MATHS_PI));
            if (builder->gamma) colour = colour_to_linear(colour);
            harmonics_add_light(&result->harmonics, direction / length, colour.xyz * (solid_angle / (float)MATHS_PI));
        }
}

// Also clears what would spoil every sum that it entered: negative light.
static void copy_level(const Texture *from, uint32_t level, uint32_t face, Texture *const *into, size_t count) {
    Vec4 row[SIDE];
    for (uint32_t y = 0; y < (uint32_t)SIDE >> level; y++) {
        for (uint32_t x = 0; x < (uint32_t)SIDE >> level; x++) {
            texture_read(from, level, face, x, y, (float *)&row[x]);
            row[x] = vec3_extend(vec3_max(row[x].xyz, 0), 1);
        }
        for (size_t i = 0; i < count; i++) texture_write_row(into[i], level, face, y, row);
    }
}

enum { MOST_PACKETS = 8 };

// Directions about +Z, with the level to read each at and its weight.
typedef struct Lobe {
    uint32_t packets;
    Row x[MOST_PACKETS], y[MOST_PACKETS], z[MOST_PACKETS], level[MOST_PACKETS], weight[MOST_PACKETS];
    float total;
} Lobe;

// Shaders read level 6p(1.7 - 0.7p) for the perceptual roughness p, and GGX's alpha is p squared.
static double alpha_of_level(uint32_t level) {
    double share = fmin((double)level / ROUGHEST_LEVEL, 1), p = (1.7 - sqrt(1.7 * 1.7 - 2.8 * share)) / 1.4;
    return p * p;
}

static void make_lobe(Lobe *lobe, uint32_t level) {
    static const double GOLDEN_DEGREES = 137.50776405003785;
    lobe->packets = level <= FIRST_ROUGH_LEVEL ? 1 : level == FIRST_ROUGH_LEVEL + 1 ? 3 : MOST_PACKETS;
    lobe->total = 0;
    uint32_t count = lobe->packets * PACKET_LANES;
    double alpha2 = alpha_of_level(level) * alpha_of_level(level), texel_angle = 4 * MATHS_PI / (6 * SIDE * SIDE);
    for (uint32_t i = 0; i < count; i++) {
        double share = (i + 0.5) / count, cos2_half = (1 - share) / (1 + (alpha2 - 1) * share);
        double z = 2 * cos2_half - 1, radius = sqrt(1 - z * z), spread = cos2_half * (alpha2 - 1) + 1;
        double sample_angle = 4 * MATHS_PI * spread * spread / (alpha2 * count);
        uint32_t packet = i / PACKET_LANES, lane = i % PACKET_LANES;
        lobe->x[packet].f[lane] = (float)(radius * maths_cos_degrees(GOLDEN_DEGREES * i));
        lobe->y[packet].f[lane] = (float)(radius * maths_sin_degrees(GOLDEN_DEGREES * i));
        lobe->z[packet].f[lane] = (float)z;
        lobe->level[packet].f[lane] = (float)fmax(maths_log2(sample_angle / texel_angle) / 2 + 0.5, level - 1);
        lobe->total += lobe->weight[packet].f[lane] = (float)fmax(z, 0);
    }
}

static Vec4 sum_lobe(const Lobe *lobe, const Sampler *sampler, Vec3 direction) {
    Mat4 frame = mat4_look_along(direction);
    Vec4 sum = 0;
    for (uint32_t p = 0; p < lobe->packets; p++) {
        Row arguments[SAMPLE_ARGUMENT_COUNT], colours[4];
        for (int axis = 0; axis < 3; axis++) {
            Vec4 row = frame.rows[axis];
            for (int i = 0; i < PACKET_LANES; i++)
                arguments[SAMPLE_X + axis].f[i] =
                    row.x * lobe->x[p].f[i] + row.y * lobe->y[p].f[i] + row.z * lobe->z[p].f[i];
        }
        arguments[SAMPLE_EXTRA] = lobe->level[p];
        sampler->sample[SAMPLE_LEVEL](sampler, arguments, colours, 7);
        for (int i = 0; i < PACKET_LANES; i++)
            sum += vec4(colours[0].f[i], colours[1].f[i], colours[2].f[i], 1) * lobe->weight[p].f[i];
    }
    return sum / lobe->total;
}

static void filter_face(const EnvironmentBuilder *builder, uint32_t face) {
    Texture *reflections = builder->result->reflections;
    TextureSampler sampler;
    texture_bind(&sampler, builder->boxed, TEXTURE_CUBE, (SamplerState){.filter = FILTER_BILINEAR}, true);
    for (uint32_t level = 1; level < FIRST_ROUGH_LEVEL; level++)
        copy_level(builder->boxed, level, face, &reflections, 1);
    for (uint32_t level = FIRST_ROUGH_LEVEL; level < texture_level_count(reflections); level++) {
        Lobe lobe;
        make_lobe(&lobe, level);
        Vec4 row[SIDE];
        for (uint32_t side = SIDE >> level, y = 0; y < side; y++) {
            for (uint32_t x = 0; x < side; x++)
                row[x] = sum_lobe(&lobe, &sampler.head, texel_direction(face, x, y, side));
            texture_write_row(reflections, level, face, y, row);
        }
    }
}

static void destroy_environment(void *data) {
    Environment *environment = data;
    if (environment) texture_destroy(environment->reflections);
    free(environment);
}

EnvironmentBuilder *environment_builder_create(const Texture *capture, bool gamma, Error *error) {
    TextureLayout layout = SKY_CAPTURE_LAYOUT;
    layout.mipmaps = true;
    EnvironmentBuilder *builder = malloc(sizeof *builder);
    if (builder) {
        *builder = (EnvironmentBuilder){capture, gamma, PHASE_START, texture_create(layout, error),
                                        calloc(1, sizeof(Environment))};
        if (builder->boxed && builder->result && (builder->result->reflections = texture_create(layout, error)))
            return builder;
    }
    environment_builder_destroy(builder);
    error_out_of_memory(error);
    return NULL;
}

size_t environment_builder_advance(EnvironmentBuilder *builder) {
    switch (builder->phase) {
    case PHASE_START: builder->phase = PHASE_COPY; return CUBE_FACES;
    case PHASE_COPY:
        texture_finish(builder->boxed, 1);
        builder->phase = PHASE_FILTER;
        return CUBE_FACES + 1;
    case PHASE_FILTER: texture_finish(builder->result->reflections, texture_level_count(builder->boxed)); break;
    }
    return 0;
}

void environment_builder_run(EnvironmentBuilder *builder, size_t task) {
    if (builder->phase == PHASE_COPY)
        copy_level(builder->capture, 0, task, (Texture *[]){builder->boxed, builder->result->reflections}, 2);
    else if (task < CUBE_FACES)
        filter_face(builder, task);
    else
        project_harmonics(builder);
}

static bool hand_over(void *context, CacheValue *value, [[maybe_unused]] Error *error) {
    EnvironmentBuilder *builder = context;
    *value = (CacheValue){builder->result, texture_memory_size(builder->result->reflections), destroy_environment};
    builder->result = NULL;
    return true;
}

CacheEntry *environment_builder_publish(EnvironmentBuilder *builder, const Hash *key, Error *error) {
    return cache_acquire(key, hand_over, builder, error);
}

void environment_builder_destroy(EnvironmentBuilder *builder) {
    if (!builder) return;
    texture_destroy(builder->boxed);
    destroy_environment(builder->result);
    free(builder);
}
