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

// The usual test is that of a draw which discards: it writes depth, and passes where it is nearer.
INLINE SampleMask test_samples(Tile *tile, const DrawPlan *plan, const Fragment *fragment, const Row *given,
                               uint32_t samples, bool is_usual) {
    const RenderState *state = &plan->draw->state;
    const Face *face = &tile->faces[fragment->face];
    Row *stored = tile_depth(tile, fragment->block);
    Float4 shifts = depth_shifts(face);
    SampleMask passed = 0;
    FOR_UNROLLED(uint32_t sample = 0; sample < MOST_SAMPLES; sample++) {
        if (sample >= samples) continue;
        Row depth;
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store(&depth, part,
                      given ? row_load(given, part)
                            : lanes_saturate(depth_at(face, lanes_across(face, fragment->x & -BLOCK_SIDE, part),
                                                      lanes_up(face, fragment->y & -BLOCK_SIDE, part), samples,
                                                      shifts[sample])));
        uint32_t covered = (uint16_t)(fragment->mask >> sample * PACKET_LANES), lanes = covered;
        if (is_usual || plan->uses_depth)
            lanes &= test_depth(!is_usual                           ? state->depth_test
                                : state->depth_test == COMPARE_LESS ? COMPARE_LESS
                                                                    : COMPARE_LESS_EQUAL,
                                &depth, &stored[sample]);
        if (!is_usual && plan->uses_stencil)
            lanes = test_stencil(&state->stencil, face->triangle->front,
                                 &tile->stencil[fragment->block][sample * PACKET_LANES], covered, lanes);
        for (int part = 0; (is_usual || plan->writes_depth) && part < PARTS; part++)
            row_store(&stored[sample], part,
                      lanes_from_bits(lanes, part) ? row_load(&depth, part) : row_load(&stored[sample], part));
        passed |= (SampleMask)lanes << sample * PACKET_LANES;
    }
    return passed;
}

SampleMask test_fragment(Tile *tile, const DrawPlan *plan, const Fragment *fragment, const Row *depth) {
    if (plan->early_test != EARLY_NEARER) return test_samples(tile, plan, fragment, depth, tile->samples, false);
    return tile->samples == 1 ? test_samples(tile, plan, fragment, NULL, 1, true)
                              : test_samples(tile, plan, fragment, NULL, MOST_SAMPLES, true);
}
