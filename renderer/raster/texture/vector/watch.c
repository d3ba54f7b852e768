// Notes the box of coordinates that a thread samples, so that a tile is known to be safe from changes elsewhere.
#include "renderer/raster/texture/vector/routines.h"

// For u and v: the greatest of 2 - coordinate, and of 1 + coordinate. Zero is then nothing.
static thread_local Floats reaches[2][2];
static thread_local bool has_read;

INLINE void note_reads(const Texture *texture, SampleMode mode, const Row *arguments, unsigned packets) {
    Floats least[2] = {1, 1}, most[2] = {};
    has_read = true;
    for (; packets--; arguments += SAMPLE_ARGUMENT_COUNT) {
        FOR_UNROLLED(int i = 0; i < 2 * PARTS; i++) {
            int axis = i / PARTS;
            Floats given = row_load(&arguments[axis], i % PARTS);
            Floats at = lanes_saturate(mode == SAMPLE_FETCH ? given / texture->sides[axis] : given);
            least[axis] = lanes_min(at, least[axis]);
            most[axis] = lanes_max(at, most[axis]);
        }
    }
    FOR_UNROLLED(int axis = 0; axis < 2; axis++) {
        reaches[axis][0] = lanes_max(2 - least[axis], reaches[axis][0]);
        reaches[axis][1] = lanes_max(1 + most[axis], reaches[axis][1]);
    }
}

#define WATCH(name, mode)                                                                                              \
    SAMPLE_FUNCTION(name) {                                                                                            \
        note_reads(SAMPLER->texture, mode, arguments, packets);                                                        \
        SAMPLER->unwatched.sample[mode](head, arguments, results, channels, packets);                                  \
    }
WATCH(watch_implicit, SAMPLE_IMPLICIT)
WATCH(watch_bias, SAMPLE_BIAS)
WATCH(watch_level, SAMPLE_LEVEL)
WATCH(watch_gradient, SAMPLE_GRADIENT)
WATCH(watch_compare, SAMPLE_COMPARE)
WATCH(watch_fetch, SAMPLE_FETCH)
WATCH(watch_gather, SAMPLE_GATHER)
SAMPLE_FUNCTION(pass_on_size) { SAMPLER->unwatched.sample[SAMPLE_SIZE](head, arguments, results, channels, packets); }

const Sampler WATCHER = {
    {watch_implicit, watch_bias, watch_level, watch_gradient, watch_compare, watch_fetch, watch_gather, pass_on_size}};

TextureRegion take_reads(void) {
    if (!has_read) return REGION_NONE;
    has_read = false;
    TextureRegion region = {2 - __builtin_reduce_max(reaches[0][0]), 2 - __builtin_reduce_max(reaches[1][0]),
                            __builtin_reduce_max(reaches[0][1]) - 1, __builtin_reduce_max(reaches[1][1]) - 1};
    memset(reaches, 0, sizeof reaches);
    return region;
}
