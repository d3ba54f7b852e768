// The depth and stencil tests in full, for draws that the quick early tests do not serve.
#include "renderer/raster/vector/tile.h"

typedef uint8_t Bytes __attribute__((ext_vector_type(PACKET_LANES)));
typedef bool ByteFlags __attribute__((ext_vector_type(PACKET_LANES)));

INLINE uint32_t bytes_to_bits(Bytes flags) { return BITS_AS(uint16_t, CONVERT(ByteFlags, flags)); }

// The lanes that pass, from those where the new value is less than the old, and greater.
INLINE uint32_t passing(CompareFunction compare, uint32_t less, uint32_t greater) {
    switch (compare) {
    case COMPARE_NEVER: return 0;
    case COMPARE_LESS: return less;
    case COMPARE_EQUAL: return ~(less | greater);
    case COMPARE_LESS_EQUAL: return ~greater;
    case COMPARE_GREATER: return greater;
    case COMPARE_NOT_EQUAL: return less | greater;
    case COMPARE_GREATER_EQUAL: return ~less;
    default: return ~0u;
    }
}

INLINE uint32_t test_depth(CompareFunction compare, const Row *depth, const Row *stored) {
    uint32_t nearer = 0, farther = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        nearer |= lanes_to_bits(row_load(depth, part) > row_load(stored, part)) << part * LANES;
        farther |= lanes_to_bits(row_load(depth, part) < row_load(stored, part)) << part * LANES;
    }
    return passing(compare, nearer, farther);
}

INLINE Bytes operate(StencilOperation operation, Bytes old, uint8_t reference) {
    switch (operation) {
    case STENCIL_ZERO: return 0;
    case STENCIL_REPLACE: return reference;
    case STENCIL_INCREMENT_SATURATE: return __builtin_elementwise_add_sat(old, (Bytes)1);
    case STENCIL_DECREMENT_SATURATE: return __builtin_elementwise_sub_sat(old, (Bytes)1);
    case STENCIL_INVERT: return ~old;
    case STENCIL_INCREMENT_WRAP: return old + 1;
    case STENCIL_DECREMENT_WRAP: return old - 1;
    default: return old;
    }
}

INLINE Bytes update(const StencilState *state, StencilOperation operation, Bytes values, uint32_t lanes) {
    if (operation == STENCIL_KEEP || !lanes) return values;
    Bytes changing = CONVERT(Bytes, BITS_AS(ByteFlags, (uint16_t)lanes)) * state->write_mask;
    return (values & ~changing) | (operate(operation, values, state->reference) & changing);
}

// Gives the covered lanes that pass both tests.
INLINE uint32_t test_stencil(const StencilState *state, bool front, uint8_t *stored, uint32_t covered,
                             uint32_t near_enough) {
    const StencilFace *face = front ? &state->front : &state->back;
    Bytes values;
    memcpy(&values, stored, sizeof values);
    Bytes reference = (uint8_t)(state->reference & state->read_mask), seen = values & state->read_mask;
    uint32_t passed = passing(face->compare, bytes_to_bits(BITS_AS(Bytes, reference < seen)),
                              bytes_to_bits(BITS_AS(Bytes, reference > seen)));
    values = update(state, face->fail, values, covered & ~passed);
    values = update(state, face->depth_fail, values, covered & passed & ~near_enough);
    values = update(state, face->pass, values, covered & passed & near_enough);
    memcpy(stored, &values, sizeof values);
    return covered & passed & near_enough;
}

INLINE Floats depth_in_block(const Face *face, const Fragment *fragment, uint32_t samples, float shift, int part) {
    return lanes_saturate(depth_at(face, lanes_across(face, fragment->x & -BLOCK_SIDE, part),
                                   lanes_up(face, fragment->y & -BLOCK_SIDE, part), samples, shift));
}

static SampleMask test_fully(Tile *tile, const DrawPlan *plan, const Fragment *fragment, const Row *given) {
    const RenderState *state = &plan->draw->state;
    const Face *face = &tile->faces[fragment->face];
    Row *stored = tile_depth(tile, fragment->block);
    Float4 shifts = depth_shifts(face);
    SampleMask passed = 0;
    uint32_t samples = tile->samples;
    FOR_UNROLLED(uint32_t sample = 0; sample < MOST_SAMPLES; sample++) {
        if (sample >= samples) continue;
        Row depth;
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store(&depth, part,
                      given ? row_load(given, part) : depth_in_block(face, fragment, samples, shifts[sample], part));
        uint32_t covered = (uint16_t)(fragment->mask >> sample * PACKET_LANES), lanes = covered;
        if (plan->uses_depth) lanes &= test_depth(state->depth_test, &depth, &stored[sample]);
        if (plan->uses_stencil)
            lanes = test_stencil(&state->stencil, face->triangle->front,
                                 &tile->stencil[fragment->block][sample * PACKET_LANES], covered, lanes);
        for (int part = 0; plan->writes_depth && part < PARTS; part++)
            row_store(&stored[sample], part,
                      lanes_from_bits(lanes, part) ? row_load(&depth, part) : row_load(&stored[sample], part));
        passed |= (SampleMask)lanes << sample * PACKET_LANES;
    }
    return passed;
}

// The usual test is that of a draw which discards: it writes depth, and passes where it is nearer. Depths are not
// negative, so they compare as integers. Gives the lanes that pass.
INLINE uint32_t keep_nearer(const DrawPlan *plan, Floats depth, uint32_t covered, int part, Floats *stored) {
    int32_t fails_equal = plan->draw->state.depth_test == COMPARE_LESS;
    Ints passed = lanes_from_bits(covered, part) & (BITS_AS(Ints, depth) >= BITS_AS(Ints, *stored) + fails_equal);
    *stored = passed ? depth : *stored;
    return lanes_to_bits(passed) << part * LANES;
}

INLINE SampleMask test_as_usual(Tile *tile, const DrawPlan *plan, Fragment fragment, uint32_t samples) {
    Face face = tile->faces[fragment.face];
    Floats *stored = (Floats *)tile_depth(tile, fragment.block);
    Float4 shifts = depth_shifts(&face);
    SampleMask passed = 0;
    FOR_UNROLLED(int i = 0; i < MOST_SAMPLES * PARTS; i++) {
        int sample = i / PARTS, part = i % PARTS;
        if (sample >= (int)samples) continue;
        Floats depth = depth_in_block(&face, &fragment, samples, shifts[sample], part);
        passed |=
            (SampleMask)keep_nearer(plan, depth, (uint32_t)(fragment.mask >> sample * PACKET_LANES), part, &stored[i])
            << sample * PACKET_LANES;
    }
    return passed;
}

SampleMask test_fragment(Tile *tile, const DrawPlan *plan, const Fragment *fragment, const Row *depth) {
    if (plan->early_test != EARLY_NEARER) return test_fully(tile, plan, fragment, depth);
    return tile->samples == 1 ? test_as_usual(tile, plan, *fragment, 1)
                              : test_as_usual(tile, plan, *fragment, MOST_SAMPLES);
}

SampleMask test_quad(Tile *tile, const DrawPlan *plan, const Fragment *fragment) {
    const Face *face = &tile->faces[fragment->face];
    Row *rows = tile_depth(tile, fragment->block);
    uint32_t quad = fragment_quad(fragment), covered = quad_samples(fragment->mask, quad), passed = 0;
    Floats dx = (CONVERT(Floats, lane_columns(0) & 1) + 0.5f) + ((float)fragment->x - face->x);
    Floats dy = (CONVERT(Floats, lane_rows(0) & 1) + 0.5f) + ((float)fragment->y - face->y);
    Floats centre = depth_at(face, dx, dy, 1, 0);
    Float4 shifts = depth_shifts(face);
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Float4 own[QUADS];
        FOR_UNROLLED(int i = 0; i < QUADS; i++) own[i] = shifts[part * QUADS + i];
        Floats stored = quad_samples_load(rows, 1, quad, part);
        passed |= keep_nearer(plan, lanes_saturate(centre + quads_join(own)), covered, part, &stored);
        quad_samples_store(rows, 1, quad, part, stored);
    }
    return samples_of_quad(passed, quad);
}
