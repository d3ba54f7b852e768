// Calculates the normals that a file lacks. Each is a weighted sum over the faces that meet smoothly at its position.
#include "renderer/import/model/assemble/surface.h"

#include <string.h>

// Bounds the quadratic work where very many corners meet.
enum { LARGEST_GROUP = 256 };

typedef struct Smoothing {
    const Surface *surface;
    const uint32_t *faces; // Of each corner.
    const Vec3 *areas;     // Of each face.
    NormalWeights weights;
    float least_cosine;
    float *normals; // For each corner.
} Smoothing;

// One corner among those at a position.
typedef struct Wedge {
    Vec3 direction, share;
    uint32_t corner, before, after;
    uint32_t groups; // Its face's smoothing groups; or, with hard edges, the number of its smooth fan.
} Wedge;

// Abramowitz and Stegun's polynomial 4.4.46 for the arc cosine.
float angle_between(Vec3 a, Vec3 b) {
    static const float TERMS[] = {-0.0012624911f, 0.0066700901f, -0.0170881256f, 0.0308918810f,
                                  -0.0501743046f, 0.0889789874f, -0.2145988016f, 1.5707963050f};
    float cosine = vec3_dot(vec3_normalise(a), vec3_normalise(b)), x = fabsf(cosine) < 1 ? fabsf(cosine) : 1, sum = 0;
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) sum = sum * x + TERMS[i];
    return cosine < 0 ? (float)MATHS_PI - sum * sqrtf(1 - x) : sum * sqrtf(1 - x);
}

static Wedge wedge_at(const Smoothing *smoothing, uint32_t corner) {
    const Polygons *polygons = &smoothing->surface->polygons;
    uint32_t face = smoothing->faces[corner], first = polygons->face_starts[face];
    uint32_t last = polygons->face_starts[face + 1] - 1;
    Wedge wedge = {.direction = vec3_normalise(smoothing->areas[face]),
                   .corner = corner,
                   .before = corner == first ? last : corner - 1,
                   .after = corner == last ? first : corner + 1,
                   .groups = polygons->smoothing_groups ? polygons->smoothing_groups[face] : corner};
    wedge.share = smoothing->weights & NORMALS_BY_AREA ? smoothing->areas[face] : wedge.direction;
    Vec3 at = corner_position(polygons, corner);
    if (smoothing->weights & NORMALS_BY_ANGLE)
        wedge.share *=
            angle_between(corner_position(polygons, wedge.before) - at, corner_position(polygons, wedge.after) - at);
    return wedge;
}

static void join_across_soft_edges(const Polygons *polygons, Wedge *wedges, size_t count) {
    for (const Wedge *a = wedges; a < wedges + count; a++)
        for (const Wedge *b = wedges; b < wedges + count; b++) {
            if (a->groups == b->groups || polygons->corners[a->after] != polygons->corners[b->before]) continue;
            if (polygons->hard_edges[a->corner] || polygons->hard_edges[b->before]) continue;
            for (uint32_t i = 0, joined = b->groups; i < count; i++)
                if (wedges[i].groups == joined) wedges[i].groups = a->groups;
        }
}

static bool meet_smoothly(const Smoothing *smoothing, const Wedge *a, const Wedge *b) {
    const Polygons *polygons = &smoothing->surface->polygons;
    if (polygons->smoothing_groups) return a->groups & b->groups;
    if (polygons->hard_edges) return a->groups == b->groups;
    return vec3_dot(a->direction, b->direction) >= smoothing->least_cosine;
}

static void smooth_corners(const Smoothing *smoothing, const uint32_t *corners, size_t count) {
    const Polygons *polygons = &smoothing->surface->polygons;
    Wedge wedges[LARGEST_GROUP];
    for (size_t i = 0; i < count; i++) wedges[i] = wedge_at(smoothing, corners[i]);
    if (polygons->hard_edges && !polygons->smoothing_groups) join_across_soft_edges(polygons, wedges, count);
    for (const Wedge *a = wedges; a < wedges + count; a++) {
        Vec3 sum = 0;
        for (const Wedge *b = wedges; b < wedges + count; b++)
            if (a == b || meet_smoothly(smoothing, a, b)) sum += b->share;
        vec3_store(smoothing->normals + 3 * (size_t)a->corner, vec3_normalise_or(sum, a->direction));
    }
}

static bool has_normal(const Polygons *polygons, uint32_t corner) {
    if (!polygons->layers[LAYER_NORMAL].values) return false;
    Vec3 normal = vec3_load(corner_value(polygons, LAYER_NORMAL, corner));
    return vec3_dot(normal, normal) > 0;
}

static void calculate_normals(Smoothing *smoothing) {
    const Surface *surface = smoothing->surface;
    const Polygons *polygons = &surface->polygons;
    Vec3 *areas = ARENA_NEW(surface->arena, Vec3, polygons->face_count);
    uint32_t *faces = ARENA_NEW(surface->arena, uint32_t, polygons->corner_count);
    uint32_t *places = ARENA_NEW(surface->arena, uint32_t, polygons->corner_count);
    for (uint32_t face = 0; face < polygons->face_count; face++) {
        areas[face] = face_area(polygons, face);
        for (uint32_t i = polygons->face_starts[face]; i < polygons->face_starts[face + 1]; i++) {
            faces[i] = face;
            places[i] = surface->places[polygons->corners[i]];
        }
    }
    smoothing->faces = faces;
    smoothing->areas = areas;
    Buckets meeting = buckets_sort(surface->arena, places, polygons->corner_count, polygons->point_count);
    for (uint32_t place = 0; place < polygons->point_count; place++)
        for (size_t first = meeting.starts[place], end = meeting.starts[place + 1]; first < end; first += LARGEST_GROUP)
            smooth_corners(smoothing, meeting.items + first, end - first < LARGEST_GROUP ? end - first : LARGEST_GROUP);
}

void surface_add_normals(Surface *surface, NormalWeights weights) {
    Polygons *polygons = &surface->polygons;
    uint32_t known = 0;
    while (known < polygons->corner_count && has_normal(polygons, known)) known++;
    if (known == polygons->corner_count) return;
    surface_find_places(surface);
    Smoothing smoothing = {.surface = surface,
                           .weights = weights,
                           .least_cosine = (float)maths_cos_degrees(polygons->smoothing_angle) - 1e-6f,
                           .normals = ARENA_NEW(surface->arena, float, 3 * (size_t)polygons->corner_count)};
    calculate_normals(&smoothing);
    uint32_t *indices = ARENA_NEW(surface->arena, uint32_t, polygons->corner_count);
    for (uint32_t i = 0; i < polygons->corner_count; i++) {
        indices[i] = i;
        if (has_normal(polygons, i))
            memcpy(smoothing.normals + 3 * (size_t)i, corner_value(polygons, LAYER_NORMAL, i), sizeof(float[3]));
    }
    polygons->layers[LAYER_NORMAL] = (Layer){smoothing.normals, indices};
}
