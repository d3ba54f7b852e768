// Each sample is a function of its coordinates. The pattern, the checker, the noise and the bumps tile.
#include "api/staging/samples.h"

#include "renderer/base/arena.h"
#include "renderer/base/maths/vector.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 256, CUBE_SIDE = 64 };

static const Vec3 PALETTE[] = {
    {0.93f, 0.42f, 0.33f}, {0.98f, 0.78f, 0.30f}, {0.35f, 0.74f, 0.52f}, {0.33f, 0.58f, 0.90f}};

static float saturate(float x) { return fminf(fmaxf(x, 0), 1); }
static float fraction(float x) { return x - floorf(x); }
static float length(float x, float y) { return sqrtf(x * x + y * y); }
static Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
// Coverage of a shape, `depth` inside its edge.
static float inside(float depth) { return saturate(depth * SIDE + 0.5f); }

// Eight squares by eight: white ones, and pale ones with a dot of their quarter's colour.
static Vec4 pattern(Vec3 at) {
    int column = (int)(at.x * 8), row = (int)(at.y * 8);
    if ((column + row) % 2 == 0) return vec4(1, 1, 1, 1);
    Vec3 colour = PALETTE[(column / 2 + row / 2 * 3) % 4];
    float dot = inside((0.27f - length(fraction(at.x * 8) - 0.5f, fraction(at.y * 8) - 0.5f)) / 8);
    return vec3_extend(mix(mix(colour, vec3(1, 1, 1), 0.4f), colour, dot), 1);
}

// A four-petalled flower on nothing.
static Vec4 sprite(Vec3 at) {
    float x = at.x - 0.5f, y = at.y - 0.5f;
    float petal = 0.19f - length(fabsf(x) - 0.17f, fabsf(y) - 0.17f), heart = 0.13f - length(x, y);
    Vec3 colour = PALETTE[(x > 0) + 2 * (y < 0)] * (0.8f + petal);
    colour = mix(mix(vec3(0.2f, 0.18f, 0.25f), colour, inside(petal - 0.015f)), vec3(1, 1, 1), inside(heart));
    return vec3_extend(colour, inside(fmaxf(petal, heart)));
}

static float lattice(int x, int y, int period) {
    uint32_t bits = (uint32_t)(x % period) * 0x9E3779B1u ^ (uint32_t)(y % period + period) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return (float)(bits >> 8) / (1 << 24);
}

static float ease(float t) { return t * t * (3 - 2 * t); }

static float value_noise(float u, float v, int period) {
    int x = (int)(u * period), y = (int)(v * period);
    float s = ease(fraction(u * period)), t = ease(fraction(v * period));
    return (lattice(x, y, period) * (1 - s) + lattice(x + 1, y, period) * s) * (1 - t) +
           (lattice(x, y + 1, period) * (1 - s) + lattice(x + 1, y + 1, period) * s) * t;
}

static Vec4 noise(Vec3 at) {
    float sum =
        0.55f * value_noise(at.x, at.y, 8) + 0.3f * value_noise(at.x, at.y, 16) + 0.15f * value_noise(at.x, at.y, 32);
    float grey = saturate(1.6f * sum - 0.3f);
    return vec4(grey, grey, grey, 1);
}

// A dome in each of the pattern's squares.
static Vec4 bumps(Vec3 at) {
    float x = fraction(at.x * 8) - 0.5f, y = fraction(at.y * 8) - 0.5f,
          slope = 1.6f * inside((0.38f - length(x, y)) / 8);
    return vec3_extend(vec3_normalise(vec3(slope * x, slope * y, 1)) / 2 + 0.5f, 1);
}

static Vec4 ramp(Vec3 at) {
    return vec3_extend(mix(vec3(0.3f, 0.27f, 0.42f), vec3(1, 1, 1), fminf(floorf(at.x * 4), 3) / 3), 1);
}

// A polished clay ball, lit from the upper right.
static Vec4 matcap(Vec3 at) {
    Vec3 normal = {2 * at.x - 1, 2 * at.y - 1};
    normal.z = sqrtf(saturate(1 - normal.x * normal.x - normal.y * normal.y));
    float lit = saturate(vec3_dot(vec3_normalise(normal), vec3(0.45f, 0.6f, 0.66f)));
    return vec3_extend(mix(vec3(0.2f, 0.1f, 0.14f), PALETTE[0], lit) + 0.7f * ease(saturate(25 * lit - 24)), 1);
}

// Measured in Unity's previews of materials, at each eighth of the radius.
static float particle_strength(Vec3 at) {
    static const float STRENGTHS[] = {1, 0.885f, 0.71f, 0.524f, 0.343f, 0.195f, 0.09f, 0.027f, 0, 0};
    float eighths = 8 * saturate(2 * length(at.x - 0.5f, at.y - 0.5f));
    const float *inner = &STRENGTHS[(int)eighths];
    return inner[0] + (inner[1] - inner[0]) * fraction(eighths);
}

static Vec4 particle(Vec3 at) { return particle_strength(at); }
static Vec4 white_particle(Vec3 at) { return vec4(1, 1, 1, particle_strength(at)); }

static Vec4 two_greys(Vec3 at, float first, float second) {
    return vec3_extend((at.x < 0.5f) == (at.y < 0.5f) ? first : second, 1);
}

static Vec4 checker(Vec3 at) { return two_greys(at, 0.9f, 0.55f); }
// Measured in a picture of Unity's. We have none that shows the grey one, whose shades are our own.
static Vec4 unity_checker(Vec3 at) { return two_greys(at, 0.957f, 1); }
static Vec4 unity_gray_checker(Vec3 at) { return two_greys(at, 0.45f, 0.55f); }

// A blue sky over a chequered floor, by direction.
static Vec4 sky(Vec3 direction) {
    Vec3 at = vec3_normalise(direction), haze = {0.92f, 0.9f, 0.86f};
    if (at.y >= 0) return vec3_extend(mix(haze, vec3(0.25f, 0.48f, 0.88f), sqrtf(at.y)), 1);
    bool dark = (fraction(at.x / at.y) < 0.5f) == (fraction(at.z / at.y) < 0.5f);
    return vec3_extend(mix(haze, dark ? vec3(0.3f, 0.27f, 0.24f) : vec3(0.66f, 0.58f, 0.46f), saturate(-4 * at.y)), 1);
}

typedef struct Sample {
    const char *name;
    Vec4 (*colour_at)(Vec3 at);
    bool is_data;
    TextureShape shape;
} Sample;

static const Sample SAMPLES[] = {
    {"sample:pattern", pattern},
    {"sample:checker", checker},
    {"sample:sprite", sprite},
    {"sample:noise", noise, true},
    {"sample:bumps", bumps, true},
    {"sample:ramp", ramp},
    {"sample:matcap", matcap},
    {"sample:particle", particle},
    {"sample:white-particle", white_particle},
    {"sample:unity-checker", unity_checker},
    {"sample:unity-gray-checker", unity_gray_checker},
    {.name = "sample:sky", .colour_at = sky, .shape = TEXTURE_CUBE},
};

static const Sample *sample_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++)
        if (!strcmp(SAMPLES[i].name, name)) return &SAMPLES[i];
    return NULL;
}

bool sample_exists(const char *name) { return sample_named(name); }

typedef uint8_t Texel __attribute__((ext_vector_type(4)));

static Texel to_bytes(Vec4 colour) {
    Vec4 scaled = 255 * (colour > 0 ? colour < 1 ? colour : 1.0f : 0.0f);
    return __builtin_convertvector(scaled + 0x1p23f - 0x1p23f, Texel); // Rounds to the nearest, without a call.
}

static Texture *generate(const Sample *sample, bool srgb, Error *error) {
    bool is_cube = sample->shape == TEXTURE_CUBE;
    uint32_t side = is_cube ? CUBE_SIDE : SIDE;
    TextureFormat format = srgb && !sample->is_data ? TEXTURE_SRGBA8 : TEXTURE_RGBA8;
    Texture *texture = texture_create(
        (TextureLayout){.shape = sample->shape, .format = format, .width = side, .height = side, .mipmaps = true},
        error);
    if (!texture) return NULL;
    for (uint32_t line = 0; line < side * (is_cube ? CUBE_FACES : 1); line++) {
        Texel row[SIDE];
        for (uint32_t x = 0; x < side; x++) {
            float at[3] = {(x + 0.5f) / side, (line % side + 0.5f) / side};
            if (is_cube) cube_direction(line / side, at[0], at[1], at);
            row[x] = to_bytes(sample->colour_at(vec3_load(at)));
        }
        texture_write_row(texture, 0, line / side, line % side, row);
    }
    texture_finish(texture, 1);
    return texture;
}

const Texture *sample_texture(const char *name, bool srgb, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Texture *made[COUNT_OF(SAMPLES)][2];
    const Sample *sample = sample_named(name);
    pthread_mutex_lock(&lock);
    Texture **slot = &made[sample - SAMPLES][srgb];
    if (!*slot) *slot = generate(sample, srgb, error);
    const Texture *texture = *slot;
    pthread_mutex_unlock(&lock);
    return texture;
}
