// Fills the fragment kernel's inputs. A lane's bits are the same whether its packet is a block or gathered quads.
#include "renderer/raster/vector/tile.h"

// One part of a packet: the fragment, face and triangle of each of its quads.
typedef struct Part {
    const void *faces[QUADS], *corners[3][QUADS];
    bool of_quads;
    Floats x, y;   // Pixel centres in the tile.
    Floats dx, dy; // The same from the first vertex.
} Part;

// Four words from each quad's own record, each then spread over its quad.
INLINE void spread_four(const Part *part, const void *const records[QUADS], size_t offset, Floats words[4]) {
    if (part->of_quads) {
        Floats loaded = quads_load(records, 1, offset);
        words[0] = QUAD_LANE(loaded, 0);
        words[1] = QUAD_LANE(loaded, 1);
        words[2] = QUAD_LANE(loaded, 2);
        words[3] = QUAD_LANE(loaded, 3);
    } else {
        UNROLLED for (int i = 0; i < 4; i++) words[i] = ((const float *)((const char *)records[0] + offset))[i];
    }
}

INLINE Part part_of(const Tile *tile, const Fragment *fragments, int number, bool of_quads) {
    Part part = {.of_quads = of_quads};
    const void *own[QUADS];
    UNROLLED for (int quad = 0; quad < QUADS; quad++) {
        const Fragment *fragment = own[quad] = of_quads ? &fragments[number * QUADS + quad] : fragments;
        const Face *face = part.faces[quad] = &tile->faces[fragment->face];
        UNROLLED for (int corner = 0; corner < 3; corner++) part.corners[corner][quad] =
            face->triangle->vertices[corner];
    }
    Floats words[4];
    spread_four(&part, own, 0, words);
    Ints place = BITS_AS(Ints, words[offsetof(Fragment, x) / sizeof(float)]);
    Ints columns = of_quads ? lane_columns(0) & 1 : lane_columns(number),
         rows = of_quads ? lane_rows(0) & 1 : lane_rows(number);
    part.x = CONVERT(Floats, place & 0xffff) + (CONVERT(Floats, columns) + 0.5f);
    part.y = CONVERT(Floats, place >> 16) + (CONVERT(Floats, rows) + 0.5f);
    spread_four(&part, part.faces, offsetof(Face, x), words);
    part.dx = part.x - words[0];
    part.dy = part.y - words[1];
    return part;
}

// The second and third vertices' weights are u / q and v / q.
typedef struct Weights {
    Floats u, v, q;
} Weights;

INLINE Weights weights_at(const Part *part, Floats dx, Floats dy) {
    Floats first[4], second[4];
    spread_four(part, part->faces, offsetof(Face, x), first);
    spread_four(part, part->faces, offsetof(Face, v_x), second);
    return (Weights){first[2] * dx + first[3] * dy, second[0] * dx + second[1] * dy,
                     (second[2] * dx + second[3] * dy) + 1};
}

INLINE void blend_values(const Part *part, VaryingRange range, Floats u, Floats v, const uint32_t *rows, Row *inputs,
                         int number) {
    for (uint32_t value = range.start, end = value + range.count; value < end; value += 4) {
        Floats corners[3];
        UNROLLED for (int i = 0; i < 3; i++) corners[i] =
            quads_load(part->corners[i], 1, sizeof(Vertex) + value * sizeof(float));
        Floats first = corners[0], to_second = corners[1] - first, to_third = corners[2] - first;
#define BLEND_VALUE(i)                                                                                                 \
    row_store(&inputs[rows[value + (i)]], number,                                                                      \
              (QUAD_LANE(first, i) + QUAD_LANE(to_second, i) * u) + QUAD_LANE(to_third, i) * v)
        BLEND_VALUE(0);
        if (value + 1 < end) BLEND_VALUE(1);
        if (value + 2 < end) BLEND_VALUE(2);
        if (value + 3 < end) BLEND_VALUE(3);
    }
}

// The centre where the triangle covers every sample or none, and else the first sample that it covers.
INLINE Weights centroid_weights(const Part *part, Weights centre) {
    Weights chosen = centre;
    Ints all = -1;
    for (int sample = MOST_SAMPLES; sample--;) {
        Weights at = weights_at(part, part->dx + SAMPLE_OFFSETS[sample][0] / 16.0f,
                                part->dy + SAMPLE_OFFSETS[sample][1] / 16.0f);
        Ints inside = (at.u >= 0) & (at.v >= 0) & (at.u + at.v <= at.q);
        all &= inside;
        chosen = (Weights){inside ? at.u : chosen.u, inside ? at.v : chosen.v, inside ? at.q : chosen.q};
    }
    return (Weights){all ? centre.u : chosen.u, all ? centre.v : chosen.v, all ? centre.q : chosen.q};
}

INLINE void fill_other_varyings(const Tile *tile, const Linkage *linkage, const Part *part, Weights centre, Row *inputs,
                                int number) {
    for (VaryingClass class = VARYING_PERSPECTIVE_CENTROID; class <= VARYING_LINEAR_CENTROID; class ++) {
        if (!linkage->varyings[class].count) continue;
        Weights at = class != VARYING_LINEAR && tile->samples > 1 ? centroid_weights(part, centre) : centre;
        Floats u_scale = 1 / at.q, v_scale = u_scale;
        if (class >= VARYING_LINEAR) {
            Floats w[3];
            UNROLLED for (int i = 0; i < 3; i++) w[i] = QUAD_LANE(quads_load(part->corners[i], 1, 0), 3);
            u_scale = w[1] / w[0];
            v_scale = w[2] / w[0];
        }
        blend_values(part, linkage->varyings[class], at.u * u_scale, at.v * v_scale, linkage->value_rows, inputs,
                     number);
    }
}

INLINE void fill_position(const Tile *tile, const Linkage *linkage, const Part *part, Weights centre, Row *inputs,
                          int number) {
    Floats plane[4];
    spread_four(part, part->faces, offsetof(Face, depth), plane);
    Floats position[4] = {part->x + (float)tile->left, part->y + (float)tile->bottom,
                          lanes_saturate((plane[0] + plane[1] * part->dx) + plane[2] * part->dy), plane[3] / centre.q};
    UNROLLED for (int i = 0; i < 4; i++) if (linkage->position_rows[i] != NO_ROW)
        row_store(&inputs[linkage->position_rows[i]], number, position[i]);
}

INLINE void fill_quad(Row *row, int quad, uint32_t word) {
    UNROLLED for (int lane = 0; lane < 4; lane++) row->u[4 * quad + lane] = word;
}

INLINE void fill_constants(const Linkage *linkage, const Part *part, Row *inputs, int number) {
    VaryingRange flat = linkage->varyings[VARYING_FLAT];
    UNROLLED for (int i = 0; i < QUADS; i++) {
        const Triangle *triangle = ((const Face *)part->faces[i])->triangle;
        const uint32_t *words = (const uint32_t *)triangle->vertices[triangle->provoking]->values;
        int quad = number * QUADS + i;
        for (uint32_t value = flat.start; value < flat.start + flat.count; value++)
            fill_quad(&inputs[linkage->value_rows[value]], quad, words[value]);
        if (linkage->facing_row != NO_ROW) fill_quad(&inputs[linkage->facing_row], quad, triangle->front ? ~0u : 0);
        if (linkage->primitive_row != NO_ROW) fill_quad(&inputs[linkage->primitive_row], quad, triangle->primitive);
    }
}

INLINE void interpolate(const Tile *tile, const Batch *batch, Row *inputs, bool of_quads, bool plain) {
    const Linkage *linkage = batch->plan->linkage;
    const uint32_t *rows = linkage->value_rows;
    VaryingRange range = {0, linkage->varyings[VARYING_PERSPECTIVE].count};
    size_t row_count = linkage->kernels[STAGE_FRAGMENT]->interface.inputs.count;
    const Fragment *fragments = batch->fragments;
    for (uint32_t left = batch->packets; left--; fragments += of_quads ? 4 : 1, inputs += row_count) {
        UNROLLED for (int number = 0; number < PARTS; number++) {
            Part part = part_of(tile, fragments, number, of_quads);
            Weights centre = weights_at(&part, part.dx, part.dy);
            Floats scale = 1 / centre.q;
            blend_values(&part, range, centre.u * scale, centre.v * scale, rows, inputs, number);
            if (plain) continue;
            fill_other_varyings(tile, linkage, &part, centre, inputs, number);
            fill_position(tile, linkage, &part, centre, inputs, number);
            fill_constants(linkage, &part, inputs, number);
        }
    }
}

void interpolate_batch(const Tile *tile, const Batch *batch, Row *inputs) {
    if (!batch->plan->linkage->plain_inputs) {
        interpolate(tile, batch, inputs, batch->of_quads, false);
    } else if (batch->of_quads) {
        interpolate(tile, batch, inputs, true, true);
    } else {
        interpolate(tile, batch, inputs, false, true);
    }
}
