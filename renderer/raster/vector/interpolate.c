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

INLINE Part part_of(const Tile *tile, const Fragment *fragments, int number, bool of_quads, const Face *only) {
    Part part = {.of_quads = of_quads};
    const void *own[QUADS];
    UNROLLED for (int quad = 0; quad < QUADS; quad++) {
        const Fragment *fragment = own[quad] = of_quads ? &fragments[number * QUADS + quad] : fragments;
        const Face *face = part.faces[quad] = only ? only : &tile->faces[fragment->face];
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
        Weights at = weights_at(part, part->dx + (float)SAMPLES_ACROSS[sample] / 16.0f,
                                part->dy + (float)SAMPLES_UP[sample] / 16.0f);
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

static void fill_other_inputs(const Tile *tile, const Batch *batch, size_t row_count, Row *inputs) {
    const Linkage *linkage = batch->plan->linkage;
    const Fragment *fragments = batch->fragments;
    for (uint32_t left = batch->packets; left--; fragments += batch->of_quads ? 4 : 1, inputs += row_count)
        for (int number = 0; number < PARTS; number++) {
            Part part = part_of(tile, fragments, number, batch->of_quads, nullptr);
            Weights centre = weights_at(&part, part.dx, part.dy);
            fill_other_varyings(tile, linkage, &part, centre, inputs, number);
            fill_position(tile, linkage, &part, centre, inputs, number);
            fill_constants(linkage, &part, inputs, number);
        }
}

// A packet's weights for the second and third vertices. They are found for a whole batch first, as two short loops
// overlap better than one long one.
typedef struct PacketWeights {
    Floats u[PARTS], v[PARTS];
} PacketWeights;

// `only` is the face of every fragment, or NULL. Where it is `flat`, q is exactly 1.
INLINE void find_weights(const Tile *tile, const Batch *batch, bool of_quads, const Face *only, bool flat,
                         PacketWeights *weights) {
    const Fragment *fragments = batch->fragments;
    for (uint32_t left = batch->packets; left--; fragments += of_quads ? 4 : 1, weights++) {
        PacketWeights found;
        UNROLLED for (int number = 0; number < PARTS; number++) {
            Part part = part_of(tile, fragments, number, of_quads, only);
            Weights centre = weights_at(&part, part.dx, part.dy);
            Floats scale = flat ? 1.0f : 1 / centre.q;
            found.u[number] = centre.u * scale;
            found.v[number] = centre.v * scale;
        }
        *weights = found;
    }
}

INLINE void blend_packet(float first, float second, float third, const PacketWeights *weights, Row *row) {
    UNROLLED for (int part = 0; part < PARTS; part++)
        row_store(row, part, (first + (second - first) * weights->u[part]) + (third - first) * weights->v[part]);
}

static void fill_one_face(const Tile *tile, const Batch *batch, size_t row_count, Row *inputs, PacketWeights *weights) {
    Face face = tile->faces[batch->fragments->face];
    if (face.q_x == 0 && face.q_y == 0) {
        find_weights(tile, batch, false, &face, true, weights);
    } else {
        find_weights(tile, batch, false, &face, false, weights);
    }
    const Linkage *linkage = batch->plan->linkage;
    const Vertex *const *corners = face.triangle->vertices;
    for (uint32_t value = 0, packets = batch->packets; value < linkage->varyings[VARYING_PERSPECTIVE].count; value++) {
        float first = corners[0]->values[value], second = corners[1]->values[value], third = corners[2]->values[value];
        Row *row = &inputs[linkage->value_rows[value]];
        for (uint32_t packet = 0; packet < packets; packet++, row += row_count)
            blend_packet(first, second, third, &weights[packet], row);
    }
}

static void fill_blocks(const Tile *tile, const Batch *batch, size_t row_count, Row *inputs, PacketWeights *weights) {
    find_weights(tile, batch, false, nullptr, false, weights);
    const uint32_t *rows = batch->plan->linkage->value_rows,
                   count = batch->plan->linkage->varyings[VARYING_PERSPECTIVE].count;
    for (const Fragment *next = batch->fragments, *end = next + batch->packets; next < end;
         next++, inputs += row_count) {
        const Vertex *const *corners = tile->faces[next->face].triangle->vertices;
        const float *first = corners[0]->values, *second = corners[1]->values, *third = corners[2]->values;
        PacketWeights own = *weights++;
        for (uint32_t value = 0; value < count; value++)
            blend_packet(first[value], second[value], third[value], &own, &inputs[rows[value]]);
    }
}

static void fill_quads(const Tile *tile, const Batch *batch, size_t row_count, Row *inputs, PacketWeights *weights) {
    find_weights(tile, batch, true, nullptr, false, weights);
    const uint32_t *rows = batch->plan->linkage->value_rows;
    VaryingRange range = {0, batch->plan->linkage->varyings[VARYING_PERSPECTIVE].count};
    for (const Fragment *next = batch->fragments, *end = next + 4 * batch->packets; next < end;
         next += 4, inputs += row_count, weights++) {
        UNROLLED for (int number = 0; number < PARTS; number++) {
            Part part = part_of(tile, next, number, true, nullptr);
            blend_values(&part, range, weights->u[number], weights->v[number], rows, inputs, number);
        }
    }
}

void interpolate_batch(const Tile *tile, const Batch *batch, Row *inputs) {
    const Linkage *linkage = batch->plan->linkage;
    size_t row_count = linkage->kernels[STAGE_FRAGMENT]->interface.inputs.count;
    if (!linkage->plain_inputs) fill_other_inputs(tile, batch, row_count, inputs);
    if (!linkage->varyings[VARYING_PERSPECTIVE].count) return;
    PacketWeights weights[MOST_BATCH_PACKETS];
    // Fragments are in the order of their faces.
    bool one_face = batch->fragments[0].face == batch->fragments[batch->packets - 1].face;
    (batch->of_quads ? fill_quads : one_face ? fill_one_face : fill_blocks)(tile, batch, row_count, inputs, weights);
}
