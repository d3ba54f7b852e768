// Clips primitives one plane at a time, and turns what is left into triangles: a fan, or a strip one pixel wide.
#include "renderer/raster/vector/geometry.h"

#include <stdlib.h>

// Each plane adds at most one corner to a convex polygon. Rounding can bend one slightly, so there is room to spare.
enum { MOST_CORNERS = 2 * (3 + PLANE_INVALID) };

typedef struct Polygon {
    ShadedVertex *corners[MOST_CORNERS];
    uint32_t count;
} Polygon;

static ShadedVertex *copy_vertex(Assembly *assembly, const ShadedVertex *vertex) {
    size_t size = assembly->chunk->plan->vertex_size;
    ShadedVertex *copy = arena_allocate(&assembly->chunk->vertices, 1, size);
    assembly->failed |= !copy;
    return copy ? memcpy(copy, vertex, size) : NULL;
}

// Negative outside.
static double distance_to(const Assembly *assembly, ClipPlane plane, const ShadedVertex *vertex) {
    const RasterPass *pass = &assembly->round->pass;
    double x = vertex->clip[0], y = vertex->clip[1], z = vertex->clip[2], w = vertex->clip[3];
    switch (plane) {
    case PLANE_NEAR: return w - z;
    case PLANE_FAR: return z;
    case PLANE_LEFT: return w * guard_ratio(pass->width) + x;
    case PLANE_RIGHT: return w * guard_ratio(pass->width) - x;
    case PLANE_BOTTOM: return w * guard_ratio(pass->height) - y;
    case PLANE_TOP: return w * guard_ratio(pass->height) + y;
    case PLANE_EYE: return w - SMALLEST_W;
    default:
        return vertex
            ->values[assembly->chunk->plan->linkage->varyings[VARYING_CLIP_DISTANCE].start + plane - PLANE_DISTANCES];
    }
}

static void move_towards(float *values, const float *others, uint32_t count, double share) {
    for (uint32_t i = 0; i < count; i++) values[i] = (float)(values[i] + ((double)others[i] - values[i]) * share);
}

// Always measured from the inner vertex, so that two triangles cut their shared edge at the same bits.
static ShadedVertex *cut_edge(Assembly *assembly, const ShadedVertex *inner, const ShadedVertex *outer, double share) {
    ShadedVertex *cut = copy_vertex(assembly, inner);
    if (!cut) return NULL;
    move_towards(cut->clip, outer->clip, 4, share);
    double screen_share = cut->clip[3] > 0 ? share * outer->clip[3] / cut->clip[3] : share;
    for (VaryingClass class = 0; class < VARYING_CLASS_COUNT; class ++) {
        VaryingRange range = assembly->chunk->plan->linkage->varyings[class];
        bool linear = class == VARYING_LINEAR || class == VARYING_LINEAR_CENTROID;
        if (class != VARYING_FLAT)
            move_towards(cut->values + range.start, outer->values + range.start, range.count,
                         linear ? screen_share : share);
    }
    return cut;
}

static void add_corner(Polygon *polygon, ShadedVertex *corner) {
    if (corner && polygon->count < MOST_CORNERS) polygon->corners[polygon->count++] = corner;
}

static void clip_by_plane(Assembly *assembly, Polygon *polygon, ClipPlane plane, bool closed) {
    Polygon whole = *polygon;
    polygon->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        ShadedVertex *from = whole.corners[i], *to = whole.corners[i + 1 < whole.count ? i + 1 : closed ? 0 : i];
        double here = distance_to(assembly, plane, from), there = distance_to(assembly, plane, to);
        if (here >= 0) add_corner(polygon, from);
        if (here >= 0 && there < 0) add_corner(polygon, cut_edge(assembly, from, to, here / (here - there)));
        if (here < 0 && there >= 0) add_corner(polygon, cut_edge(assembly, to, from, there / (there - here)));
    }
}

static void project_vertex(const Assembly *assembly, ShadedVertex *vertex) {
    Floats header[4];
    project(&assembly->round->pass, (Floats[]){vertex->clip[0], vertex->clip[1], vertex->clip[2], vertex->clip[3]},
            header);
    vertex->x = BITS_AS(Ints, header[0])[0];
    vertex->y = BITS_AS(Ints, header[1])[0];
    vertex->depth = header[2][0];
    vertex->w = header[3][0];
}

// A line is one pixel thick along the axis that it moves least in. A point is a line one pixel long.
static void add_thin(Assembly *assembly, const ShadedVertex *from, const ShadedVertex *to) {
    bool steep = abs(to->y - from->y) > abs(to->x - from->x);
    ShadedVertex *corners[4];
    for (int i = 0; i < 4; i++) {
        if (!(corners[i] = copy_vertex(assembly, i < 2 ? from : to))) return;
        *(steep ? &corners[i]->x : &corners[i]->y) += i % 2 ? SUBPIXELS / 2 : -SUBPIXELS / 2;
        if (from == to) corners[i]->x += i < 2 ? -SUBPIXELS / 2 : SUBPIXELS / 2;
    }
    assemble_triangle(assembly, corners[0], corners[1], corners[2], false);
    assemble_triangle(assembly, corners[1], corners[3], corners[2], false);
}

void clip_primitive(Assembly *assembly, const ShadedVertex *const *vertices, uint32_t count) {
    uint32_t any = 0, all = ~0u;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t planes = vertices[i]->x == VERTEX_OUTSIDE ? (uint32_t)vertices[i]->y : 0;
        any |= planes;
        all &= planes;
    }
    if (all || any >> PLANE_INVALID) return;
    if (!any && count == 3) {
        assemble_triangle(assembly, vertices[0], vertices[1], vertices[2], true);
        return;
    }

    Polygon polygon = {};
    VaryingRange flat = assembly->chunk->plan->linkage->varyings[VARYING_FLAT];
    for (uint32_t i = 0; i < count; i++) {
        ShadedVertex *corner = copy_vertex(assembly, vertices[i]);
        if (!corner) return;
        memcpy(corner->values + flat.start, vertices[0]->values + flat.start, flat.count * sizeof(float));
        add_corner(&polygon, corner);
    }
    uint32_t cutting = any & ~(assembly->chunk->plan->linkage->cull_distances << PLANE_DISTANCES);
    for (ClipPlane plane = 0; plane < PLANE_INVALID; plane++)
        if (cutting >> plane & 1) clip_by_plane(assembly, &polygon, plane, count == 3);
    for (uint32_t i = 0; any && i < polygon.count; i++) project_vertex(assembly, polygon.corners[i]);

    if (count < 3 && polygon.count == count) add_thin(assembly, polygon.corners[0], polygon.corners[count - 1]);
    for (uint32_t i = 2; count == 3 && i < polygon.count; i++)
        assemble_triangle(assembly, polygon.corners[0], polygon.corners[i - 1], polygon.corners[i], true);
}
