// Fills the fragment kernel's inputs. A lane's bits are the same whether its packet is a block or gathered quads.
//
// A varying is its value at the face's first vertex, plus its slopes there times dx / q and dy / q.
#include "renderer/raster/vector/tile.h"

// One part of a packet, with the face of each of its quads.
typedef struct PacketPart {
    const void *faces[QUADS];
    bool of_quads;
    Floats x, y;   // Pixel centres in the tile.
    Floats dx, dy; // The same from the first vertex.
} PacketPart;

// The word at this offset in each quad's record, spread over the quad.
INLINE Floats spread(const PacketPart *part, const void *const records[QUADS], size_t offset) {
    if (!part->of_quads) return *(const float *)((const char *)records[0] + offset);
    Floats four = quads_load(records, 1, offset & -sizeof(Float4));
    size_t lane = offset / sizeof(float) % 4;
    return lane == 0   ? QUAD_LANE(four, 0)
           : lane == 1 ? QUAD_LANE(four, 1)
           : lane == 2 ? QUAD_LANE(four, 2)
                       : QUAD_LANE(four, 3);
}

#define FACE(part, field) spread(part, (part)->faces, offsetof(Face, field))

// `only` is the face of every fragment, or NULL.
INLINE PacketPart part_of(const Tile *tile, const Fragment *fragments, int number, bool of_quads, const Face *only) {
    PacketPart part = {.of_quads = of_quads};
    const void *own[QUADS];
    FOR_UNROLLED(int quad = 0; quad < QUADS; quad++) {
        const Fragment *fragment = own[quad] = of_quads ? &fragments[number * QUADS + quad] : fragments;
        part.faces[quad] = only ? only : &tile->faces[fragment->face];
    }
    Ints place = BITS_AS(Ints, spread(&part, own, offsetof(Fragment, x)));
    // A look-up leaves the vector units free.
    Floats x = of_quads ? CONVERT(Floats, place & 0xffff) : block_corner(fragments->x / BLOCK_SIDE);
    Floats y = of_quads ? CONVERT(Floats, place >> 16) : block_corner(fragments->y / BLOCK_SIDE);
    Floats column = CONVERT(Floats, of_quads ? lane_columns(0) & 1 : lane_columns(number)) + 0.5f;
    Floats row = CONVERT(Floats, of_quads ? lane_rows(0) & 1 : lane_rows(number)) + 0.5f;
    part.x = x + column;
    part.y = y + row;
    part.dx = x + (column - FACE(&part, x));
    part.dy = y + (row - FACE(&part, y));
    return part;
}

// What a varying's slopes are multiplied by.
typedef struct Reach {
    Floats x, y;
} Reach;

INLINE Floats q_at(const PacketPart *part, Reach screen) {
    return plane_at(1, FACE(part, q_x), FACE(part, q_y), screen.x, screen.y);
}

INLINE Reach in_perspective(const PacketPart *part, Reach screen) {
    Floats scale = 1 / q_at(part, screen);
    return (Reach){screen.x * scale, screen.y * scale};
}

// What the slopes of any varying are made from. It is read once, as the compiler takes each store to change it.
typedef struct Gradients {
    const void *vertices[3][QUADS];
    Floats u_x, u_y, v_x, v_y, w;
} Gradients;

INLINE Gradients gradients_of(const PacketPart *part) {
    Gradients gradients = {.u_x = FACE(part, u_x),
                           .u_y = FACE(part, u_y),
                           .v_x = FACE(part, v_x),
                           .v_y = FACE(part, v_y),
                           .w = FACE(part, w)};
    FOR_UNROLLED(int i = 0; i < 3 * QUADS; i++)
        gradients.vertices[i / QUADS][i % QUADS] =
            ((const Face *)part->faces[i % QUADS])->triangle->vertices[i / QUADS];
    return gradients;
}

// Each quad holds four varyings.
typedef struct Slopes {
    Floats first, x, y;
} Slopes;

INLINE Slopes slopes_of(const Gradients *from, size_t value, bool linear) {
    size_t offset = sizeof(ShadedVertex) + value * sizeof(float);
    Floats first = quads_load(from->vertices[0], 1, offset), rises[2];
    FOR_UNROLLED(int i = 0; i < 2; i++) {
        rises[i] = quads_load(from->vertices[1 + i], 1, offset) - first;
        if (linear) rises[i] *= QUAD_LANE(quads_load(from->vertices[1 + i], 1, 0), 3) / from->w;
    }
    return (Slopes){first, lanes_fma(rises[1], from->v_x, rises[0] * from->u_x),
                    lanes_fma(rises[1], from->v_y, rises[0] * from->u_y)};
}

INLINE void store_varying(Row *row, int number, int parts, Slopes slopes, const Reach *reaches) {
    FOR_UNROLLED(int i = 0; i < PARTS; i++)
        if (i < parts)
            row_store(row, number + i, plane_at(slopes.first, slopes.x, slopes.y, reaches[i].x, reaches[i].y));
}

// Fills `parts` parts from `number` on, which all have the faces of this one.
INLINE void fill_varyings(const PacketPart *part, int number, int parts, VaryingRange range, bool linear,
                          const Reach *reaches, const uint32_t *rows, Row *inputs) {
    Gradients gradients = gradients_of(part);
    Reach own[PARTS];
    FOR_UNROLLED(int i = 0; i < PARTS; i++) own[i] = reaches[i < parts ? i : 0];
    for (size_t value = range.start, end = value + range.count; value < end; value += 4) {
        Slopes four = slopes_of(&gradients, value, linear);
#define FILL(i)                                                                                                        \
    store_varying(&inputs[rows[value + (i)]], number, parts,                                                           \
                  (Slopes){QUAD_LANE(four.first, i), QUAD_LANE(four.x, i), QUAD_LANE(four.y, i)}, own)
        FILL(0);
        if (value + 1 < end) FILL(1);
        if (value + 2 < end) FILL(2);
        if (value + 3 < end) FILL(3);
    }
}

// The centre where the triangle covers every sample or none, and else the first sample that it covers.
INLINE Reach centroid_of(const PacketPart *part) {
    Reach chosen = {part->dx, part->dy};
    Ints all = -1;
    for (int sample = MOST_SAMPLES; sample--;) {
        Reach at = {part->dx + (float)SAMPLES_ACROSS[sample] / 16, part->dy + (float)SAMPLES_UP[sample] / 16};
        Floats u = FACE(part, u_x) * at.x + FACE(part, u_y) * at.y, v = FACE(part, v_x) * at.x + FACE(part, v_y) * at.y;
        Ints inside = (u >= 0) & (v >= 0) & (u + v <= q_at(part, at));
        all &= inside;
        chosen = (Reach){inside ? at.x : chosen.x, inside ? at.y : chosen.y};
    }
    return (Reach){all ? part->dx : chosen.x, all ? part->dy : chosen.y};
}

INLINE void fill_other_varyings(const Tile *tile, const StageLinkage *linkage, const PacketPart *part, int number,
                                Row *inputs) {
    for (VaryingClass class = VARYING_PERSPECTIVE_CENTROID; class <= VARYING_LINEAR_CENTROID; class ++) {
        if (!linkage->varyings[class].count) continue;
        Reach reach = class != VARYING_LINEAR && tile->samples > 1 ? centroid_of(part) : (Reach){part->dx, part->dy};
        if (class < VARYING_LINEAR) reach = in_perspective(part, reach);
        fill_varyings(part, number, 1, linkage->varyings[class], class >= VARYING_LINEAR, &reach, linkage->value_rows,
                      inputs);
    }
}

INLINE void fill_position(const Tile *tile, const StageLinkage *linkage, const PacketPart *part, int number,
                          Row *inputs) {
    const int32_t *rows = linkage->position_rows;
    if (rows[0] != NO_ROW) row_store(&inputs[rows[0]], number, part->x + (float)tile->left);
    if (rows[1] != NO_ROW) row_store(&inputs[rows[1]], number, part->y + (float)tile->bottom);
    if (rows[2] != NO_ROW) {
        Floats depth = plane_at(FACE(part, depth), FACE(part, depth_x), FACE(part, depth_y), part->dx, part->dy);
        row_store(&inputs[rows[2]], number, lanes_saturate(depth));
    }
    if (rows[3] != NO_ROW) row_store(&inputs[rows[3]], number, FACE(part, w) / q_at(part, (Reach){part->dx, part->dy}));
}

// A whole part at once, or the kernel would wait to read it.
INLINE void fill_words(Row *row, const PacketPart *part, int number, const uint32_t words[QUADS]) {
    Float4 quads[QUADS];
    FOR_UNROLLED(int i = 0; i < QUADS; i++) quads[i] = BITS_AS(float, words[i]);
    row_store(row, number, part->of_quads ? quads_join(quads) : BITS_AS(float, words[0]));
}

INLINE void fill_constants(const StageLinkage *linkage, const PacketPart *part, int number, Row *inputs) {
    VaryingRange flat = linkage->varyings[VARYING_FLAT];
    const uint32_t *values[QUADS];
    uint32_t facings[QUADS], primitives[QUADS], words[QUADS];
    FOR_UNROLLED(int i = 0; i < QUADS; i++) {
        const Triangle *triangle = ((const Face *)part->faces[i])->triangle;
        values[i] = (const uint32_t *)triangle->vertices[triangle->provoking]->values;
        facings[i] = -(uint32_t)triangle->front;
        primitives[i] = triangle->primitive;
    }
    for (uint32_t value = flat.start; value < flat.start + flat.count; value++) {
        FOR_UNROLLED(int i = 0; i < QUADS; i++) words[i] = values[i][value];
        fill_words(&inputs[linkage->value_rows[value]], part, number, words);
    }
    if (linkage->facing_row != NO_ROW) fill_words(&inputs[linkage->facing_row], part, number, facings);
    if (linkage->primitive_row != NO_ROW) fill_words(&inputs[linkage->primitive_row], part, number, primitives);
}

// Where a batch's plain varyings go.
typedef struct InputFilling {
    const Tile *tile;
    const Fragment *next, *end;
    VaryingRange range;
    const uint32_t *rows;
    size_t row_count;
    Row *inputs;
} InputFilling;

typedef enum OtherInputs { OTHER_VARYINGS, OTHER_POSITION, OTHER_CONSTANTS } OtherInputs;

INLINE void fill_inputs_of_kind(InputFilling at, const StageLinkage *linkage, bool of_quads, OtherInputs kind) {
    for (; at.next < at.end; at.next += of_quads ? 4 : 1, at.inputs += at.row_count)
        for (int number = 0; number < PARTS; number++) {
            PacketPart part = part_of(at.tile, at.next, number, of_quads, NULL);
            if (kind == OTHER_VARYINGS) fill_other_varyings(at.tile, linkage, &part, number, at.inputs);
            if (kind == OTHER_POSITION) fill_position(at.tile, linkage, &part, number, at.inputs);
            if (kind == OTHER_CONSTANTS) fill_constants(linkage, &part, number, at.inputs);
        }
}

// Few draws have more than one kind, and each loop works out only what its own needs.
INLINE void fill_other_inputs(InputFilling at, const StageLinkage *linkage, bool of_quads) {
    const VaryingRange *ranges = linkage->varyings;
    const int32_t *rows = linkage->position_rows;
    if (ranges[VARYING_PERSPECTIVE_CENTROID].count || ranges[VARYING_LINEAR].count ||
        ranges[VARYING_LINEAR_CENTROID].count)
        fill_inputs_of_kind(at, linkage, of_quads, OTHER_VARYINGS);
    if ((rows[0] & rows[1] & rows[2] & rows[3]) != NO_ROW) fill_inputs_of_kind(at, linkage, of_quads, OTHER_POSITION);
    if (ranges[VARYING_FLAT].count || (linkage->facing_row & linkage->primitive_row) != NO_ROW)
        fill_inputs_of_kind(at, linkage, of_quads, OTHER_CONSTANTS);
}

// All of a batch's divisions come first, since little else could start while one is awaited.
INLINE void find_reaches(InputFilling at, bool of_quads, const Face *only, Reach (*reaches)[PARTS]) {
    for (; at.next < at.end; at.next += of_quads ? 4 : 1, reaches++) {
        FOR_UNROLLED(int number = 0; number < PARTS; number++) {
            PacketPart part = part_of(at.tile, at.next, number, of_quads, only);
            (*reaches)[number] = in_perspective(&part, (Reach){part.dx, part.dy});
        }
    }
}

// The slopes of a few varyings stay in registers while it goes through the packets. A face that is not in perspective
// is given as `flat`, and needs no `reaches`.
INLINE void fill_down_batch(InputFilling at, Slopes four, const uint32_t *rows, int count, const Face *flat,
                            Reach (*reaches)[PARTS]) {
    Row *inputs[4];
    FOR_UNROLLED(int i = 0; i < 4; i++) inputs[i] = i < count ? &at.inputs[rows[i]] : NULL;
    for (size_t row = 0; at.next < at.end; at.next++, row += at.row_count, reaches++) {
        Reach own[PARTS];
        FOR_UNROLLED(int number = 0; number < PARTS; number++) {
            PacketPart part = flat ? part_of(at.tile, at.next, number, false, flat) : (PacketPart){};
            own[number] = flat ? (Reach){part.dx, part.dy} : (*reaches)[number];
        }
#define FILL_DOWN(i)                                                                                                   \
    if ((i) < count)                                                                                                   \
    store_varying(inputs[i] + row, 0, PARTS,                                                                           \
                  (Slopes){QUAD_LANE(four.first, i), QUAD_LANE(four.x, i), QUAD_LANE(four.y, i)}, own)
        FILL_DOWN(0);
        FILL_DOWN(1);
        FILL_DOWN(2);
        FILL_DOWN(3);
    }
}

INLINE void fill_from_one_face(InputFilling at, bool is_flat) {
    Face face = at.tile->faces[at.next->face];
    const Face *flat = is_flat ? &face : NULL;
    Reach reaches[MOST_BATCH_PACKETS][PARTS];
    if (!is_flat) find_reaches(at, false, &face, reaches);
    PacketPart part = part_of(at.tile, at.next, 0, false, &face);
    Gradients gradients = gradients_of(&part);
    for (uint32_t value = 0; value < at.range.count; value += 4) {
        Slopes four = slopes_of(&gradients, value, false);
        switch (at.range.count - value) {
        case 1: fill_down_batch(at, four, at.rows + value, 1, flat, reaches); break;
        case 2: fill_down_batch(at, four, at.rows + value, 2, flat, reaches); break;
        case 3: fill_down_batch(at, four, at.rows + value, 3, flat, reaches); break;
        default: fill_down_batch(at, four, at.rows + value, 4, flat, reaches);
        }
    }
}

INLINE void fill_blocks(InputFilling at) {
    Reach all[MOST_BATCH_PACKETS][PARTS], (*reaches)[PARTS] = all;
    find_reaches(at, false, NULL, all);
    for (; at.next < at.end; at.next++, at.inputs += at.row_count, reaches++) {
        PacketPart part = part_of(at.tile, at.next, 0, false, NULL);
        fill_varyings(&part, 0, PARTS, at.range, false, *reaches, at.rows, at.inputs);
    }
}

INLINE void fill_quads(InputFilling at) {
    Reach all[MOST_BATCH_PACKETS][PARTS], (*reaches)[PARTS] = all;
    find_reaches(at, true, NULL, all);
    for (; at.next < at.end; at.next += 4, at.inputs += at.row_count, reaches++) {
        FOR_UNROLLED(int i = 0; i < PARTS; i++) {
            PacketPart part = part_of(at.tile, at.next, i, true, NULL);
            fill_varyings(&part, i, 1, at.range, false, &(*reaches)[i], at.rows, at.inputs);
        }
    }
}

void interpolate_planes(Tile *tile, const DrawPlan *plan, uint32_t last_face) {
    uint32_t values = plan->linkage->value_count < MOST_MOSAIC_VALUES ? plan->linkage->value_count : MOST_MOSAIC_VALUES;
    Float4 *planes = tile->mosaic.planes;
    for (uint32_t face = tile->mosaic.first_face; face <= last_face;
         face += QUADS, planes += QUADS * MOST_MOSAIC_VALUES) {
        PacketPart part = {.of_quads = true};
        FOR_UNROLLED(uint32_t quad = 0; quad < QUADS; quad++)
            part.faces[quad] = &tile->faces[face + quad < last_face ? face + quad : last_face];
        Gradients gradients = gradients_of(&part);
        for (uint32_t value = 0; value < values; value += 4) {
            Slopes four = slopes_of(&gradients, value, false);
            Floats words[4] = {four.first, four.x, four.y, four.y};
            quads_transpose(words);
            FOR_UNROLLED(int i = 0; i < LANES; i++)
                planes[i / 4 * MOST_MOSAIC_VALUES + value + i % 4] = quad_of(words[i % 4], i / 4);
        }
    }
}

INLINE void fill_mosaic(InputFilling at) {
    const Mosaic *mosaic = &at.tile->mosaic;
    const Face *first = &at.tile->faces[mosaic->first_face];
    for (; at.next < at.end; at.next++, at.inputs += at.row_count) {
        FOR_UNROLLED(int number = 0; number < PARTS; number++) {
            const void *faces[LANES], *planes[LANES];
            FOR_UNROLLED(int lane = 0; lane < LANES; lane++) {
                size_t face = mosaic->faces[at.next->block].u[number * LANES + lane];
                faces[lane] = &first[face];
                planes[lane] = &mosaic->planes[face * MOST_MOSAIC_VALUES];
            }
            Floats words[4];
            lanes_gather_fours(faces, offsetof(Face, x), words);
            PacketPart part = part_of(at.tile, at.next, number, false, first);
            Floats dx = part.x - words[0], dy = part.y - words[1], scale = 1 / plane_at(1, words[2], words[3], dx, dy);
            for (size_t value = 0; value < at.range.count; value++) {
                lanes_gather_fours(planes, value * sizeof(Float4), words);
                row_store(&at.inputs[at.rows[value]], number,
                          plane_at(words[0], words[1], words[2], dx * scale, dy * scale));
            }
        }
    }
}

void interpolate_batch(const Tile *tile, const FragmentBatch *batch, Row *inputs) {
    const StageLinkage *linkage = batch->plan->linkage;
    InputFilling at = {tile,
                       batch->fragments,
                       batch->fragments + batch->packets * (batch->of_quads ? 4 : 1),
                       {0, linkage->varyings[VARYING_PERSPECTIVE].count},
                       linkage->value_rows,
                       linkage->kernels[STAGE_FRAGMENT]->interface.inputs.count,
                       inputs};
    if (!linkage->plain_inputs)
        batch->of_quads ? fill_other_inputs(at, linkage, true) : fill_other_inputs(at, linkage, false);
    if (batch->of_mosaic) {
        fill_mosaic(at);
    } else if (batch->of_quads) {
        fill_quads(at);
    } else if (batch->compacts || at.next->face != at.end[-1].face) { // Faces otherwise come in order.
        fill_blocks(at);
    } else if (tile->faces[at.next->face].q_x == 0 && tile->faces[at.next->face].q_y == 0) { // Then q is exactly 1.
        fill_from_one_face(at, true);
    } else {
        fill_from_one_face(at, false);
    }
}
