#include "renderer/pipeline/shared/environment.h"

#include "renderer/raster/texture/convolve.h"

#include <stdlib.h>

enum { SIDE = 128, HARMONICS_LEVEL = 3 };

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
            if (builder->gamma) colour = colour_to_linear(colour);
            result->mean += colour * (solid_angle / (float)(4 * MATHS_PI));
            harmonics_add_light(&result->harmonics, direction / length, colour.xyz * (solid_angle / (float)MATHS_PI));
        }
    for (int channel = 0; builder->gamma && channel < 3; channel++)
        result->mean[channel] = (float)maths_linear_to_srgb(result->mean[channel]);
}

// Also clears what would spoil every sum that it entered: negative light.
static void copy_level(const Texture *from, uint32_t level, uint32_t face, Texture *const *into, size_t count) {
    Vec4 row[SIDE];
    for (uint32_t y = 0; y < (uint32_t)SIDE >> level; y++) {
        texture_read_colours(from, level, face, y, (float *)row);
        for (uint32_t x = 0; x < (uint32_t)SIDE >> level; x++) row[x] = vec3_extend(vec3_max(row[x].xyz, 0), 1);
        for (size_t i = 0; i < count; i++) texture_write_row(into[i], level, face, y, row);
    }
}

static void filter_face(const EnvironmentBuilder *builder, uint32_t face) {
    Texture *reflections = builder->result->reflections;
    for (uint32_t level = 1; level < FIRST_ROUGH_LEVEL; level++)
        copy_level(builder->boxed, level, face, &reflections, 1);
    cube_convolve_face(builder->boxed, reflections, face);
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
