// One level's TextureRoutines: runs of texels to and from floats, and the choice of sampling functions.
#include "renderer/raster/texture/vector/routines.h"
#include "renderer/base/maths/scalar.h"
#include "renderer/base/simd/colour.h"

typedef uint8_t Bytes __attribute__((ext_vector_type(LANES)));

void decode_texels(const Texture *texture, const void *texels, float *values, size_t count) {
    const uint8_t *bytes = texels;
    switch (texture->storage) {
    case STORAGE_BYTES:
        for (size_t i = 0; i < 4 * count; i++) values[i] = (float)bytes[i] * (1.0f / 255);
        break;
    case STORAGE_SRGB_BYTES:
        for (const float *linear = texture->srgb_to_linear; count--; bytes += 4, values += 4) {
            Float4 texel = {linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], (float)bytes[3] * (1.0f / 255)};
            memcpy(values, &texel, sizeof texel);
        }
        break;
    case STORAGE_SHORTS:
        for (size_t i = 0; i < 4 * count; i++) values[i] = (float)((const uint16_t *)texels)[i] / UINT16_MAX;
        break;
    case STORAGE_HALVES:
        for (; count >= 2; count -= 2, bytes += sizeof(Half8), values += 8) {
            Float8 pair = halves_load(bytes);
            memcpy(values, &pair, sizeof pair);
        }
        if (count) { // The border makes a second texel safe to read.
            Float8 pair = halves_load(bytes);
            memcpy(values, &pair, sizeof pair / 2);
        }
        break;
    default: memcpy(values, texels, count * sizeof *values);
    }
}

INLINE void encode_bytes(const float *values, uint8_t *bytes, size_t count, bool srgb) {
    Floats channels = 0;
    memcpy(&channels, values, count * sizeof *values);
    channels = lanes_saturate(channels);
    Words words = colour_to_byte(channels, false);
    if (srgb) words = (lane_numbers(0) & 3) == 3 ? words : colour_to_byte(channels, true);
    Bytes narrow = CONVERT(Bytes, words);
    memcpy(bytes, &narrow, count);
}

INLINE void encode_halves(const float *values, uint16_t *halves, size_t count) {
    Float8 channels = 0;
    memcpy(&channels, values, count * sizeof *values);
    Half8 narrow;
    halves_store(&narrow, channels);
    memcpy(halves, &narrow, count * sizeof *halves);
}

static void encode_texels(const Texture *texture, const float *values, void *texels, size_t count) {
    size_t done = 0, channels = 4 * count;
    if (texture->storage == STORAGE_DEPTH) {
        memcpy(texels, values, count * sizeof *values);
    } else if (texture->storage == STORAGE_SHORTS) {
        for (; done < channels; done++)
            ((uint16_t *)texels)[done] = (uint16_t)(maths_clamp(values[done], 0, 1) * UINT16_MAX + 0.5);
    } else if (texture->storage == STORAGE_HALVES) {
        for (; done + 8 <= channels; done += 8) encode_halves(values + done, (uint16_t *)texels + done, 8);
        encode_halves(values + done, (uint16_t *)texels + done, channels - done);
    } else {
        bool srgb = texture->storage == STORAGE_SRGB_BYTES;
        for (; done + LANES <= channels; done += LANES)
            encode_bytes(values + done, (uint8_t *)texels + done, LANES, srgb);
        encode_bytes(values + done, (uint8_t *)texels + done, channels - done, srgb);
    }
}

static bool is_anisotropic(const TextureSampler *sampler) {
    TextureShape shape = sampler->texture->layout.shape;
    return sampler->state.anisotropy > 1 && sampler->state.filter != FILTER_POINT &&
           sampler->texture->level_count > 1 && (shape == TEXTURE_2D || shape == TEXTURE_2D_ARRAY);
}

static void choose_functions(TextureSampler *sampler) {
    if (sampler->texture) {
        bool anisotropic = is_anisotropic(sampler);
        if (anisotropic) sampler->state.filter = FILTER_TRILINEAR;
        choose_filtering_functions(sampler);
        choose_texel_functions(sampler);
        if (sampler->texture->lacks_detail) choose_checking_functions(sampler);
        if (anisotropic) choose_anisotropic_functions(sampler);
    } else {
        choose_constant_functions(sampler);
    }
}

const TextureRoutines ROUTINES PER_LEVEL(texture_routines_at) = {decode_texels,    encode_texels, make_level,
                                                                 choose_functions, &WATCHER,      take_reads};
