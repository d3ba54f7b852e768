// Takes the fragment kernel's outputs through discard, the late tests and blending, into the tile.
#include "renderer/raster/vector/blend.h"
#include "renderer/raster/vector/picture.h"

// The samples that a packet's outputs leave alive.
INLINE SampleMask surviving(const Tile *tile, const DrawPlan *plan, const Row *outputs) {
    const StageLinkage *linkage = plan->linkage;
    int32_t alpha_row = plan->draw->state.alpha_to_mask ? linkage->colour_rows[CHANNEL_ALPHA] : NO_ROW;
    SampleMask dropped = 0;
    for (int part = 0; part < PARTS; part++) {
        if (linkage->discard_row != NO_ROW)
            dropped |= lanes_to_bits(row_load_ints(&outputs[linkage->discard_row], part) != 0) * EACH_SAMPLE
                       << part * LANES;
        if (alpha_row == NO_ROW && linkage->sample_mask_row == NO_ROW) continue;
        for (uint32_t sample = 0; sample < tile->samples; sample++) {
            Ints kept = -1;
            if (alpha_row != NO_ROW)
                kept = row_load(&outputs[alpha_row], part) * (float)tile->samples >= (float)sample + 0.5f;
            if (linkage->sample_mask_row != NO_ROW)
                kept &= (row_load_ints(&outputs[linkage->sample_mask_row], part) & 1 << sample) != 0;
            dropped |= (SampleMask)lanes_to_bits(~kept) << (sample * PACKET_LANES + part * LANES);
        }
    }
    return ~dropped;
}

// A packet's row as its fragment sees it: all of it, or quad `slot` repeated.
INLINE Floats output_for(const Row *row, int part, bool of_quads, int slot) {
    if (!of_quads) return row_load(row, part);
    Float4 quads[QUADS];
    FOR_UNROLLED(int quad = 0; quad < QUADS; quad++) quads[quad] = float4_load(&row->f[4 * slot]);
    return quads_join(quads);
}

static SampleMask test_late(Tile *tile, const DrawPlan *plan, Fragment fragment, const Row *outputs, bool of_quads,
                            int slot) {
    if (of_quads && plan->early_test == EARLY_NEARER && tile->samples > 1) return test_quad(tile, plan, &fragment);
    if (plan->linkage->depth_row == NO_ROW) return test_fragment(tile, plan, &fragment, NULL);
    Row depth;
    for (int part = 0; part < PARTS; part++)
        row_store(&depth, part, lanes_saturate(output_for(&outputs[plan->linkage->depth_row], part, of_quads, slot)));
    return test_fragment(tile, plan, &fragment, &depth);
}

INLINE void split_block(Tile *tile, uint32_t block, uint32_t channels) {
    const Row *first = tile_colour(tile, block, 0);
    FOR_EACH_CHANNEL(channel, channels) {
        Row row = first[channel];
        FOR_UNROLLED(uint32_t sample = 1; sample < MOST_SAMPLES; sample++)
            tile_colour(tile, block, sample)[channel] = row;
    }
    tile->states[block] = BLOCK_SPLIT;
}

// What is the same for every fragment of a batch.
typedef struct Merger {
    Tile *tile;
    const DrawPlan *plan;
    BlendKind kind;
    bool of_quads;
    uint32_t channels;
    SampleMask all_samples;
    size_t colour_rows[4];
} Merger;

INLINE void merge_part(const Merger *merger, uint32_t block, SampleMask mask, int part, const Floats source[4]) {
    uint32_t samples = merger->tile->states[block] == BLOCK_SPLIT ? MOST_SAMPLES : 1;
    for (uint32_t sample = 0; sample < samples; sample++, mask >>= PACKET_LANES) {
        Row *rows = &merger->tile->colour[sample][block * merger->channels];
        Floats stored[MOST_CHANNELS] = {}, result[MOST_CHANNELS];
        FOR_EACH_CHANNEL(channel, merger->channels) stored[channel] = row_load(&rows[channel], part);
        blend(merger->plan, merger->kind, merger->channels, source, stored, result);
        Ints covered = lanes_from_bits((uint32_t)mask, part);
        FOR_EACH_CHANNEL(channel, merger->channels)
            row_store(&rows[channel], part, covered ? result[channel] : stored[channel]);
    }
}

// Writes the lanes whose bits are set. Reading the others would wait for the last quad that was written there.
INLINE void quad_store_some(float *to, Float4 value, uint32_t bits) {
#if LANES == 16
    __builtin_ia32_storeaps128_mask((Float4 *)to, value, (unsigned char)bits);
#else
    Float4 merged = ((Int4)(int32_t)bits & (Int4){1, 2, 4, 8}) != 0 ? value : float4_load(to);
    memcpy(to, &merged, sizeof merged);
#endif
}

INLINE void replace_quad(const Merger *merger, uint32_t block, size_t quad, SampleMask mask, const Row *outputs,
                         int slot) {
    Float4 source[MOST_CHANNELS];
    FOR_UNROLLED(int channel = 0; channel < MOST_CHANNELS; channel++)
        source[channel] = channel < 4 ? float4_load(&outputs[merger->colour_rows[channel % 4]].f[4 * slot]) : 1.0f;
    bool is_split = merger->tile->states[block] == BLOCK_SPLIT;
    Row *rows = &merger->tile->colour[0][block * merger->channels];
    mask >>= 4 * quad;
    FOR_UNROLLED(uint32_t sample = 0; sample < MOST_SAMPLES; sample++) {
        if (sample && !is_split) return;
        FOR_EACH_CHANNEL(channel, merger->channels)
            quad_store_some(&rows[sample * SAMPLE_ROWS + channel].f[4 * quad], source[channel],
                            (uint32_t)(mask >> sample * PACKET_LANES));
    }
}

INLINE void blend_split_quad(const Merger *merger, uint32_t block, uint32_t quad, SampleMask mask,
                             const Floats source[4]) {
    Row *rows = &merger->tile->colour[0][block * merger->channels];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Floats stored[MOST_CHANNELS] = {}, result[MOST_CHANNELS];
        FOR_EACH_CHANNEL(channel, merger->channels)
            stored[channel] = quad_samples_load(&rows[channel], SAMPLE_ROWS, quad, part);
        blend(merger->plan, merger->kind, merger->channels, source, stored, result);
        Ints covered = lanes_from_bits(quad_samples(mask, quad), part);
        FOR_EACH_CHANNEL(channel, merger->channels)
            quad_samples_store(&rows[channel], SAMPLE_ROWS, quad, part, covered ? result[channel] : stored[channel]);
    }
}

INLINE void merge_fragment(const Merger *merger, const Fragment *fragment, SampleMask mask, const Row *outputs,
                           int slot) {
    Tile *tile = merger->tile;
    uint32_t block = fragment->block;
    if (tile->states[block] == BLOCK_WHOLE && mask != ((uint16_t)mask * EACH_SAMPLE & merger->all_samples))
        split_block(tile, block, merger->channels);
    uint32_t quad = fragment_quad(fragment);
    int first = merger->of_quads ? (int)quad / QUADS : 0;
    if (merger->of_quads && merger->kind == BLEND_KIND_REPLACE)
        return replace_quad(merger, block, quad, mask, outputs, slot);
    FOR_UNROLLED(int i = 0; i < PARTS; i++) {
        if (i && merger->of_quads) continue;
        Floats source[4];
        FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
            source[channel] = output_for(&outputs[merger->colour_rows[channel]], i, merger->of_quads, slot);
            if (merger->kind != BLEND_KIND_REPLACE) source[channel] = colour_finite(source[channel]);
        }
        if (merger->of_quads && tile->states[block] == BLOCK_SPLIT)
            blend_split_quad(merger, block, quad, mask, source);
        else
            merge_part(merger, block, mask, first + i, source);
    }
}

INLINE void replace_block(const Merger *merger, uint32_t block, const Row *outputs) {
    Row *rows = &merger->tile->colour[0][block * merger->channels];
    FOR_EACH_CHANNEL(channel, merger->channels) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store(&rows[channel], part,
                      channel < 4 ? row_load(&outputs[merger->colour_rows[channel % 4]], part) : 1.0f);
    }
    merger->tile->states[block] = BLOCK_WHOLE;
}

INLINE Merger merger_of(Tile *tile, const FragmentBatch *batch, BlendKind kind, bool of_quads) {
    Merger merger = {tile, batch->plan, kind, of_quads, tile->channels, tile->all_samples};
    FOR_UNROLLED(int i = 0; i < 4; i++) merger.colour_rows[i] = (size_t)batch->plan->linkage->colour_rows[i];
    return merger;
}

INLINE size_t output_count(const FragmentBatch *batch) {
    return batch->plan->linkage->kernels[STAGE_FRAGMENT]->interface.outputs.count;
}

INLINE void pack_block(const Row *const channels[3], size_t packet, bool srgb, Floats pixels[PARTS]) {
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Floats colour[3];
        FOR_UNROLLED(int i = 0; i < 3; i++) colour[i] = row_load(&channels[i][packet], part);
        pixels[part] = pack_pixels(colour, 1, srgb);
    }
}

// 1 if the next blocks make a line from left to right, -1 if from right to left, and else 0.
INLINE int line_direction(const Fragment *next, const Fragment *end) {
    if (PARTS > 1 || end - next < LINE_BLOCKS) return 0;
    uint64_t step = next[1].place - next[0].place, right = fragment_place(0, 1, BLOCK_SIDE, 0);
    bool is_even = (next[2].place - next[1].place == step) & (next[3].place - next[2].place == step);
    return is_even * ((step == right) - (step == -right));
}

INLINE void finish_blocks(Tile *tile, const FragmentBatch *batch, const Row *outputs, bool srgb) {
    const int32_t *rows = batch->plan->linkage->colour_rows;
    const Row *channels[3] = {&outputs[rows[0]], &outputs[rows[1]], &outputs[rows[2]]};
    Window picture = picture_window(tile);
    size_t row_count = output_count(batch), packet = 0;
    for (const Fragment *next = batch->fragments, *end = next + batch->packets; next < end;) {
        Floats pixels[LINE_BLOCKS][PARTS];
        int direction = line_direction(next, end);
        if (!direction) {
            pack_block(channels, packet, srgb, *pixels);
            tile->states[next->block] = BLOCK_FINISHED;
            window_write_words(picture, next->x, next->y, *pixels);
            next++, packet += row_count;
            continue;
        }
        size_t left = direction > 0 ? 0 : LINE_BLOCKS - 1;
        FOR_UNROLLED(ptrdiff_t i = 0; i < LINE_BLOCKS; i++)
            pack_block(channels, packet + (left + i * direction) * row_count, srgb, pixels[i]);
        memset(&tile->states[next[left].block], BLOCK_FINISHED, LINE_BLOCKS);
        window_write_line(picture, next[left].x, next[left].y, pixels);
        next += LINE_BLOCKS, packet += LINE_BLOCKS * row_count;
    }
}

INLINE void merge_packets(Tile *tile, const FragmentBatch *batch, const Row *outputs, BlendKind kind, bool of_quads) {
    const DrawPlan *plan = batch->plan;
    Merger merger = merger_of(tile, batch, kind, of_quads);
    const Fragment *fragment = batch->fragments;
    size_t row_count = output_count(batch);
    bool drops_samples = plan->drops_samples, tests_late = plan->tests_late;
    for (uint32_t left = batch->packets; left--; outputs += row_count) {
        SampleMask alive = drops_samples ? surviving(tile, plan, outputs) : UINT64_MAX;
        for (int slot = 0; slot < (of_quads ? 4 : 1); slot++, fragment++) {
            SampleMask mask = fragment->mask;
            if (drops_samples) mask &= of_quads ? (alive >> 4 * slot & EACH_SAMPLE * 15) * 0x1111 : alive;
            if (tests_late && mask)
                mask =
                    test_late(tile, plan, (Fragment){.mask = mask, .place = fragment->place}, outputs, of_quads, slot);
            if (!mask || kind == BLEND_KIND_NO_COLOUR) continue;
            if (kind == BLEND_KIND_REPLACE && !of_quads && mask == merger.all_samples) {
                replace_block(&merger, fragment->block, outputs);
            } else {
                merge_fragment(&merger, fragment, mask, outputs, slot);
            }
        }
    }
}

typedef void MergeFunction(Tile *tile, const FragmentBatch *batch, const Row *outputs);

#define BLEND_KINDS(X) X(NO_COLOUR) X(REPLACE) USUAL_BLENDS(X) X(GENERAL)
#define MERGE_FUNCTIONS(name, ...)                                                                                     \
    static void merge_blocks_##name(Tile *tile, const FragmentBatch *batch, const Row *outputs) {                      \
        merge_packets(tile, batch, outputs, BLEND_KIND_##name, false);                                                 \
    }                                                                                                                  \
    static void merge_quads_##name(Tile *tile, const FragmentBatch *batch, const Row *outputs) {                       \
        merge_packets(tile, batch, outputs, BLEND_KIND_##name, true);                                                  \
    }
BLEND_KINDS(MERGE_FUNCTIONS)

void merge_batch(Tile *tile, const FragmentBatch *batch, const Row *outputs) {
#define MERGE_ROW(name, ...) [BLEND_KIND_##name] = {merge_blocks_##name, merge_quads_##name},
    static MergeFunction *const FUNCTIONS[][2] = {BLEND_KINDS(MERGE_ROW)};
    if (!batch->final) {
        FUNCTIONS[batch->plan->blend][batch->of_quads](tile, batch, outputs);
    } else if (tile->round->pass.outputs.srgb) {
        finish_blocks(tile, batch, outputs, true);
    } else {
        finish_blocks(tile, batch, outputs, false);
    }
}
