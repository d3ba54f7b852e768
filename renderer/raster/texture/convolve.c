// Each rough level sums the GGX lobe by importance sampling. A sample reads the box-filtered level whose texels match
// its share of the lobe, which is what lets a few dozen samples stand for the whole integral.
#include "renderer/raster/texture/convolve.h"

#include "renderer/base/maths/matrix.h"
#include "renderer/raster/texture/storage.h"

#include <string.h>

enum { ROUGHEST_LEVEL = 6, DIFFUSE_SIDE = 16 };

enum { MOST_PACKETS = 8 };
static_assert(MOST_PACKETS <= MOST_SAMPLED_PACKETS);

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

static void make_lobe(Lobe *lobe, uint32_t level, double side) {
    static const double GOLDEN_DEGREES = 137.50776405003785;
    lobe->packets = level <= FIRST_ROUGH_LEVEL ? 1 : level == FIRST_ROUGH_LEVEL + 1 ? 3 : MOST_PACKETS;
    lobe->total = 0;
    uint32_t count = lobe->packets * PACKET_LANES;
    double alpha2 = alpha_of_level(level) * alpha_of_level(level), texel_angle = 4 * MATHS_PI / (6 * side * side);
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
    Row arguments[MOST_SAMPLED_PACKETS][SAMPLE_ARGUMENT_COUNT], colours[MOST_SAMPLED_PACKETS][4];
    for (uint32_t p = 0; p < lobe->packets; p++) {
        for (int axis = 0; axis < 3; axis++) {
            Vec4 row = frame.rows[axis];
            for (int i = 0; i < PACKET_LANES; i++)
                arguments[p][SAMPLE_X + axis].f[i] =
                    row.x * lobe->x[p].f[i] + row.y * lobe->y[p].f[i] + row.z * lobe->z[p].f[i];
        }
        arguments[p][SAMPLE_EXTRA] = lobe->level[p];
    }
    sampler->sample[SAMPLE_LEVEL](sampler, *arguments, *colours, 7, lobe->packets);
    Vec4 sum = 0;
    for (uint32_t p = 0; p < lobe->packets; p++)
        for (int i = 0; i < PACKET_LANES; i++)
            sum += vec4(colours[p][0].f[i], colours[p][1].f[i], colours[p][2].f[i], 1) * lobe->weight[p].f[i];
    return sum / lobe->total;
}

static void blur_level(const Texture *boxed, Texture *into, uint32_t face, uint32_t level, uint32_t roughness) {
    TextureSampler sampler;
    texture_bind(&sampler, boxed, TEXTURE_CUBE, (SamplerState){.filter = FILTER_BILINEAR}, true);
    Lobe lobe;
    make_lobe(&lobe, roughness, boxed->layout.width);
    uint32_t side = into->levels[level].width;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++) {
            float direction[3];
            cube_direction(face, ((float)x + 0.5f) / (float)side, ((float)y + 0.5f) / (float)side, direction);
            Vec4 colour = sum_lobe(&lobe, &sampler.head, vec3_load(direction));
            texture_routines()->encode(into, (float *)&colour, texture_texel(into, level, face, (int)x, (int)y), 1);
        }
}

void cube_convolve_face(const Texture *boxed, Texture *into, uint32_t face) {
    for (uint32_t level = FIRST_ROUGH_LEVEL; level < into->level_count; level++)
        blur_level(boxed, into, face, level, level);
}

Texture *cube_convolve(const Texture *boxed, bool diffuse, Error *error) {
    TextureLayout layout = boxed->layout;
    if (diffuse) layout.width = layout.height = DIFFUSE_SIDE;
    Texture *made = texture_create(layout, error);
    if (!made) return NULL;
    if (!diffuse) memcpy(made->texels, boxed->texels, made->size - sizeof *made);
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        diffuse ? blur_level(boxed, made, face, 0, ROUGHEST_LEVEL) : cube_convolve_face(boxed, made, face);
    texture_finish(made, diffuse ? 1 : made->level_count);
    return made;
}
