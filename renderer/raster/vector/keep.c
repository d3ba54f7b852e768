// Clears a tile, or packs it away for a later pass and unpacks it again.
//
// Colour is kept as half floats, once a pixel unless a block's samples differ. Depth is kept exactly: a block that is
// nearly a plane is that plane and a byte of error for each sample.
#include "renderer/base/simd/colour.h"
#include "renderer/raster/vector/tile.h"

typedef int8_t Errors __attribute__((ext_vector_type(LANES)));

typedef enum DepthForm : uint32_t { DEPTH_PLANE, DEPTH_PLANE_AND_ERRORS, DEPTH_SAMPLES } DepthForm;

typedef struct DepthHeader {
    DepthForm form;
    float first, across, up;
} DepthHeader;

INLINE uint32_t kept_samples(const Tile *tile, uint32_t block) {
    return tile->states[block] == BLOCK_SPLIT ? MOST_SAMPLES : 1;
}

static void keep_colour(Tile *tile, Buffer *kept) {
    kept->size = 0;
    buffer_append(kept, tile->states, sizeof tile->states);
    size_t rows = 0;
    for (uint32_t block = 0; block < TILE_BLOCKS; block++) rows += tile->channels * kept_samples(tile, block);
    char *to = buffer_extend(kept, rows * sizeof(RowHalves));
    for (uint32_t block = 0, channels = tile->channels; to && block < TILE_BLOCKS; block++)
        for (uint32_t sample = 0; sample < kept_samples(tile, block); sample++, to += channels * sizeof(RowHalves)) {
            FOR_EACH_CHANNEL(channel, channels) {
                RowHalves halves = row_narrow(&tile_colour(tile, block, sample)[channel]);
                memcpy(to + channel * sizeof halves, &halves, sizeof halves);
            }
        }
}

static void load_colour(Tile *tile, const Buffer *kept, const SampleMask *hidden) {
    enum { AHEAD = 2048 };
    memcpy(tile->states, kept->bytes, sizeof tile->states);
    const char *from = kept->bytes + sizeof tile->states;
    for (uint32_t block = 0, channels = tile->channels; block < TILE_BLOCKS; block++)
        for (uint32_t sample = 0; sample < kept_samples(tile, block); sample++, from += channels * sizeof(RowHalves)) {
            if (hidden && hidden[block] == tile->all_samples) continue;
            FOR_EACH_CHANNEL(channel, channels) {
                RowHalves halves;
                if (channel % 2) __builtin_prefetch(from + channel * sizeof halves + AHEAD);
                memcpy(&halves, from + channel * sizeof halves, sizeof halves);
                row_widen(&tile_colour(tile, block, sample)[channel], halves);
            }
        }
}

void tile_need_colour(Tile *tile, const SampleMask hidden[TILE_BLOCKS]) {
    if (tile->has_colour) return;
    tile->has_colour = true;
    if (tile->kept && tile->kept->colour.size) {
        load_colour(tile, &tile->kept->colour, hidden);
        return;
    }
    const RasterPass *pass = &tile->round->pass;
    const float *colour = pass->clear_colour;
    Floats clear[MOST_CHANNELS] = {colour[0], colour[1], colour[2], colour[3], pass->clear_coverage};
    uint32_t channels = tile->channels;
    SampleMask all = tile->all_samples;
    memset(tile->states, BLOCK_WHOLE, sizeof tile->states);
    uint32_t blocks = tile_block_count(tile);
    SampleMask everywhere = hidden ? all : 0;
    for (size_t block = 0; hidden && block < blocks; block++) everywhere &= hidden[block];
    for (uint32_t block = 0; everywhere != all && block < blocks; block++) {
        if (hidden && hidden[block] == all) continue;
        FOR_EACH_CHANNEL(channel, channels) {
            FOR_UNROLLED(int part = 0; part < PARTS; part++)
                row_store(&tile->colour[0][block * channels + channel], part, clear[channel]);
        }
    }
}

INLINE Ints predict(DepthHeader plane, uint32_t sample, int part) {
    float x = (float)(SAMPLES_ACROSS[sample] - SAMPLES_ACROSS[0]) / 16;
    float y = (float)(SAMPLES_UP[sample] - SAMPLES_UP[0]) / 16;
    Floats rise =
        plane.across * (CONVERT(Floats, lane_columns(part)) + x) + plane.up * (CONVERT(Floats, lane_rows(part)) + y);
    return BITS_AS(Ints, plane.first + rise);
}

// Returns the end of what it wrote.
INLINE char *pack_depth(const Row *depths, uint32_t samples, char *to) {
    enum { LAST_IN_ROW = 5, LAST_IN_COLUMN = 10 };
    const float *first = depths->f;
    DepthHeader header = {DEPTH_PLANE, first[0], (first[LAST_IN_ROW] - first[0]) * (1.0f / 3),
                          (first[LAST_IN_COLUMN] - first[0]) * (1.0f / 3)};
    char *body = to + sizeof header;
    Words any = 0, biased = 0;
    FOR_UNROLLED(uint32_t i = 0; i < MOST_SAMPLES * PARTS; i++) {
        if (i >= samples * PARTS) continue;
        Words errors = BITS_AS(Words, row_load(&depths[i / PARTS], i % PARTS)) -
                       BITS_AS(Words, predict(header, i / PARTS, i % PARTS));
        any |= errors;
        biased |= errors + 128;
        Errors narrow = CONVERT(Errors, errors);
        memcpy(body + i * sizeof narrow, &narrow, sizeof narrow);
    }
    header.form = lanes_to_bits(biased > 255) ? DEPTH_SAMPLES
                  : lanes_to_bits(any != 0)   ? DEPTH_PLANE_AND_ERRORS
                                              : DEPTH_PLANE;
    memcpy(to, &header, sizeof header);
    if (header.form != DEPTH_SAMPLES) return body + (header.form == DEPTH_PLANE ? 0 : samples * PACKET_LANES);
    memcpy(body, depths, samples * sizeof(Row));
    return body + samples * sizeof(Row);
}

INLINE const char *unpack_depth(Row *depths, uint32_t samples, const char *from) {
    DepthHeader header;
    memcpy(&header, from, sizeof header);
    from += sizeof header;
    if (header.form == DEPTH_SAMPLES) {
        memcpy(depths, from, samples * sizeof(Row));
        return from + samples * sizeof(Row);
    }
    FOR_UNROLLED(uint32_t i = 0; i < MOST_SAMPLES * PARTS; i++) {
        if (i >= samples * PARTS) continue;
        Errors errors = 0;
        if (header.form == DEPTH_PLANE_AND_ERRORS) memcpy(&errors, from + i * sizeof errors, sizeof errors);
        Words bits = BITS_AS(Words, predict(header, i / PARTS, i % PARTS)) + CONVERT(Words, errors);
        row_store(&depths[i / PARTS], i % PARTS, BITS_AS(Floats, bits));
    }
    return from + (header.form == DEPTH_PLANE ? 0 : samples * PACKET_LANES);
}

static void keep_depth(Tile *tile, Buffer *kept) {
    // The fragments are done with, and their room serves to learn the packed size.
    static_assert(sizeof tile->faces + sizeof tile->fragments >=
                  sizeof tile->depth + TILE_BLOCKS * sizeof(DepthHeader));
    char *packed = (char *)tile + offsetof(Tile, faces), *end = packed;
    for (uint32_t block = 0; block < TILE_BLOCKS; block++)
        end = tile->samples == 1 ? pack_depth(tile_depth(tile, block), 1, end)
                                 : pack_depth(tile_depth(tile, block), MOST_SAMPLES, end);
    kept->size = 0;
    buffer_append(kept, packed, (size_t)(end - packed));
}

void tile_need_depth(Tile *tile) {
    if (tile->has_depth) return;
    tile->has_depth = true;
    if (!tile->kept || !tile->kept->depth.size) {
        memset(tile->depth, 0, TILE_BLOCKS * tile->samples * sizeof(Row));
        return;
    }
    const char *from = tile->kept->depth.bytes;
    for (uint32_t block = 0; block < TILE_BLOCKS; block++)
        from = tile->samples == 1 ? unpack_depth(tile_depth(tile, block), 1, from)
                                  : unpack_depth(tile_depth(tile, block), MOST_SAMPLES, from);
}

void tile_need_stencil(Tile *tile) {
    if (tile->has_stencil) return;
    tile->has_stencil = true;
    if (tile->kept && tile->kept->stencil.size) {
        memcpy(tile->stencil, tile->kept->stencil.bytes, sizeof tile->stencil);
    } else {
        memset(tile->stencil, 0, sizeof tile->stencil);
    }
}

bool tile_keep(Tile *tile) {
    KeptTile *kept = tile->kept;
    if (tile->has_colour) keep_colour(tile, &kept->colour);
    if (tile->has_depth) keep_depth(tile, &kept->depth);
    kept->nearest = tile->nearest;
    if (tile->has_stencil) {
        kept->stencil.size = 0;
        buffer_append(&kept->stencil, tile->stencil, sizeof tile->stencil);
    }
    return !kept->colour.failed && !kept->depth.failed && !kept->stencil.failed;
}
