// A patch is an outer ring of points, spaced by each edge's own factor, around rings or a grid spaced by the inside
// factors. Places are in fixed point and mirror exactly, so two patches put the same points on the edge that they
// share.
#include "renderer/raster/tessellator.h"

#include <math.h>

enum { FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS };

// Where the points along a line lie, from 0 to ONE.
typedef struct Spacing {
    int32_t segments;
    int32_t at[MOST_SEGMENTS + 1];
} Spacing;

static int32_t without_top_bit(int32_t value) { return value & ~(1 << (31 - __builtin_clz((uint32_t)value))); }

// A fractional factor blends the even spacings of the whole factors below and above it. The two points that the
// upper one adds grow out of the point `split` and its mirror image.
static Spacing space_between(int32_t factor, bool odd) {
    int32_t half = (factor + 1) / 2 + (odd ? ONE / 2 : 0), fewer = half / ONE, more = (half + ONE - 1) / ONE;
    int32_t split = odd && fewer == 1 ? 0 : 2 * without_top_bit(fewer - odd) + 1;
    int64_t share = half % ONE;
    Spacing spacing = {.segments = 2 * more - odd};
    spacing.at[spacing.segments / 2] = ONE / 2;
    for (int32_t i = 0; i < more; i++) {
        int64_t from = (int64_t)(i - (i > split && share)) * ONE / (2 * fewer - odd);
        int64_t to = (int64_t)i * ONE / spacing.segments;
        spacing.at[i] = (int32_t)((from * (ONE - share) + to * share + ONE / 2) / ONE);
        spacing.at[spacing.segments - i] = ONE - spacing.at[i];
    }
    return spacing;
}

// With `has_inside`, there is at least one point between the ends.
static Spacing spacing_of(Partitioning partitioning, float factor, bool has_inside) {
    float least = partitioning == PARTITION_EVEN ? 2 : 1, most = MOST_SEGMENTS - (partitioning == PARTITION_ODD);
    factor = fminf(fmaxf(factor, least), most);
    if (partitioning == PARTITION_INTEGER) {
        int32_t whole = (int32_t)fmaxf(ceilf(factor), has_inside ? 2 : 1);
        return space_between(whole * ONE, whole % 2);
    }
    int32_t fixed = (int32_t)(factor * ONE);
    return space_between(fixed + (has_inside && fixed == ONE), partitioning == PARTITION_ODD);
}

// A row of points, and how far along their edge each lies.
typedef struct PatchSide {
    int32_t segments;
    uint16_t points[MOST_SEGMENTS + 1];
    const int32_t *along;
} PatchSide;

typedef struct Tessellator {
    PatchShape shape;
    PatchPattern *pattern;
} Tessellator;

static uint16_t add_point(Tessellator *tessellator, int32_t u, int32_t v) {
    PatchPattern *pattern = tessellator->pattern;
    float *point = pattern->points[pattern->point_count];
    point[0] = (float)u / ONE;
    point[1] = (float)v / ONE;
    point[2] = tessellator->shape.domain == DOMAIN_TRIANGLE ? (float)(ONE - u - v) / ONE : 0;
    return (uint16_t)pattern->point_count++;
}

static void add_index(Tessellator *tessellator, uint32_t point) {
    tessellator->pattern->indices[tessellator->pattern->index_count++] = (uint16_t)point;
}

// The corners turn from u towards v, which Direct3D calls clockwise.
static void add_triangle(Tessellator *tessellator, uint16_t a, uint16_t b, uint16_t c) {
    bool reversed = tessellator->shape.topology == TOPOLOGY_COUNTER_CLOCKWISE;
    add_index(tessellator, a);
    add_index(tessellator, reversed ? c : b);
    add_index(tessellator, reversed ? b : c);
}

// Fills the strip between two sides, always taking the segment whose middle comes first. Ties go to the outer side
// and then, past the middle, to the inner, so that the strip is symmetrical.
static void stitch(Tessellator *tessellator, const PatchSide *outer, const PatchSide *inner) {
    for (int32_t out = 0, in = 0; out < outer->segments || in < inner->segments;) {
        bool takes_outer = in == inner->segments;
        if (!takes_outer && out < outer->segments) {
            int32_t own = outer->along[out] + outer->along[out + 1], other = inner->along[in] + inner->along[in + 1];
            takes_outer = own < other || (own == other && own > ONE);
        }
        uint16_t from = outer->points[out], to = inner->points[in];
        add_triangle(tessellator, from, takes_outer ? outer->points[++out] : inner->points[++in], to);
    }
}

typedef struct Corner {
    int32_t u, v;
} Corner;

// Each side of a ring ends where the next begins.
static void close_ring(PatchSide *sides, int count) {
    for (int i = 0; i < count; i++) sides[i].points[sides[i].segments] = sides[(i + 1) % count].points[0];
}

// Side i runs from corner i to the next.
static void add_outer_ring(Tessellator *tessellator, const Corner *corners, const Spacing *edges, int count,
                           PatchSide *sides) {
    for (int i = 0; i < count; i++) {
        Corner from = corners[i], to = corners[(i + 1) % count];
        sides[i] = (PatchSide){.segments = edges[i].segments, .along = edges[i].at};
        for (int32_t k = 0; k < edges[i].segments; k++)
            sides[i].points[k] = add_point(tessellator, from.u * ONE + (to.u - from.u) * edges[i].at[k],
                                           from.v * ONE + (to.v - from.v) * edges[i].at[k]);
    }
    close_ring(sides, count);
}

// A ring's points lie straight in from those of an edge with the inside factor.
static void add_triangle_ring(Tessellator *tessellator, const Spacing *inside, int32_t ring, PatchSide sides[3]) {
    int32_t segments = inside->segments - 2 * ring, depth = (2 * inside->at[ring] + 1) / 3;
    uint16_t centre = segments ? 0 : add_point(tessellator, ONE / 3, ONE / 3);
    for (int i = 0; i < 3; i++) {
        sides[i] = (PatchSide){.segments = segments, .points = {centre}, .along = inside->at + ring};
        for (int32_t k = 0; k < segments; k++) {
            int32_t weights[3];
            weights[i] = depth;
            weights[(i + 2) % 3] = inside->at[ring + k] - depth / 2;
            weights[(i + 1) % 3] = ONE - depth - weights[(i + 2) % 3];
            sides[i].points[k] = add_point(tessellator, weights[0], weights[1]);
        }
    }
    close_ring(sides, 3);
}

static void fill_triangle(Tessellator *tessellator, const Spacing *inside, PatchSide outer[3]) {
    PatchSide inner[3];
    for (int32_t ring = 1; 2 * ring <= inside->segments; ring++) {
        add_triangle_ring(tessellator, inside, ring, inner);
        for (int i = 0; i < 3; i++) stitch(tessellator, &outer[i], &inner[i]);
        for (int i = 0; i < 3; i++) outer[i] = inner[i];
    }
    if (outer[0].segments == 1) add_triangle(tessellator, outer[2].points[0], outer[0].points[0], outer[1].points[0]);
}

static PatchSide grid_side(const Spacing *spacing, int32_t first, int32_t step) {
    PatchSide side = {.segments = spacing->segments - 2, .along = spacing->at + 1};
    for (int32_t k = 0; k <= side.segments; k++) side.points[k] = (uint16_t)(first + k * step);
    return side;
}

static void fill_quad(Tessellator *tessellator, const Spacing inside[2], const PatchSide outer[4]) {
    if (inside[0].segments == 1) {
        add_triangle(tessellator, outer[1].points[0], outer[2].points[0], outer[0].points[0]);
        add_triangle(tessellator, outer[2].points[0], outer[3].points[0], outer[0].points[0]);
        return;
    }
    int32_t across = inside[0].segments - 1, up = inside[1].segments - 1;
    int32_t first = (int32_t)tessellator->pattern->point_count, last = first + across * up - 1;
    for (int32_t y = 0; y < up; y++)
        for (int32_t x = 0; x < across; x++) {
            uint16_t point = add_point(tessellator, inside[0].at[x + 1], inside[1].at[y + 1]);
            if (!x || !y) continue;
            add_triangle(tessellator, point - across - 1, point - across, point - 1);
            add_triangle(tessellator, point - across, point, point - 1);
        }
    PatchSide inner[4] = {grid_side(&inside[1], last - across + 1, -across), grid_side(&inside[0], first, 1),
                          grid_side(&inside[1], first + across - 1, across), grid_side(&inside[0], last, -1)};
    for (int i = 0; i < 4; i++) stitch(tessellator, &outer[i], &inner[i]);
}

static void tessellate_surface(Tessellator *tessellator, const PatchFactors *factors) {
    // Edge 0 is where u is 0, and edge 1 where v is.
    static const Corner TRIANGLE[] = {{0, 1}, {0, 0}, {1, 0}}, QUAD[] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    bool is_quad = tessellator->shape.domain == DOMAIN_QUAD, divided = false;
    Partitioning partitioning = tessellator->shape.partitioning;
    Spacing edges[MOST_EDGE_FACTORS], inside[MOST_INSIDE_FACTORS];
    for (int i = 0; i < 3 + is_quad; i++) {
        edges[i] = spacing_of(partitioning, factors->edges[i], false);
        divided |= edges[i].segments > 1;
    }
    for (int i = 0; i <= is_quad; i++) divided |= spacing_of(partitioning, factors->inside[i], false).segments > 1;
    for (int i = 0; i <= is_quad; i++) inside[i] = spacing_of(partitioning, factors->inside[i], divided);
    PatchSide outer[MOST_EDGE_FACTORS];
    add_outer_ring(tessellator, is_quad ? QUAD : TRIANGLE, edges, 3 + is_quad, outer);
    is_quad ? fill_quad(tessellator, inside, outer) : fill_triangle(tessellator, inside, outer);
}

// The line at v = 1 is left to the next patch.
static void tessellate_lines(Tessellator *tessellator, const PatchFactors *factors) {
    Spacing lines = spacing_of(PARTITION_INTEGER, factors->edges[0], false);
    Spacing along = spacing_of(tessellator->shape.partitioning, factors->edges[1], false);
    for (int32_t line = 0; line < lines.segments; line++)
        for (int32_t k = 0; k <= along.segments; k++) {
            uint16_t point = add_point(tessellator, along.at[k], lines.at[line]);
            for (uint32_t end = 0; k && end < 2; end++) add_index(tessellator, point - 1 + end);
        }
}

void tessellate(PatchShape shape, const PatchFactors *factors, PatchPattern *pattern) {
    static const int EDGES[] = {[DOMAIN_TRIANGLE] = 3, [DOMAIN_QUAD] = 4, [DOMAIN_ISOLINE] = 2};
    Tessellator tessellator = {.shape = shape, .pattern = pattern};
    pattern->point_count = pattern->index_count = 0;
    for (int i = 0; i < EDGES[shape.domain]; i++)
        if (!(factors->edges[i] > 0)) return;
    (shape.domain == DOMAIN_ISOLINE ? tessellate_lines : tessellate_surface)(&tessellator, factors);
    if (shape.topology != TOPOLOGY_POINT) return;
    pattern->index_count = 0;
    for (uint32_t point = 0; point < pattern->point_count; point++) add_index(&tessellator, point);
}
