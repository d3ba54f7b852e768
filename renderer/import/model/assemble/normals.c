// Calculates the normals that a file lacks. Each is a weighted sum over the faces that meet smoothly at its position.
#include "renderer/import/model/assemble/surface.h"

#include <string.h>

// Bounds the quadratic work where very many corners meet.
enum { LARGEST_GROUP = 256 };

typedef struct Smoothing {
    const Surface *surface;
    const uint32_t *faces;           // Of each corner.
    const float *shares;             // How much each corner's face counts there.
    const Vec3 *directions;          // Of each face.
    float least_cosine, half_cosine; // Of the smoothing angle, and of half that.
    float *normals;                  // For each corner.
} Smoothing;

// One corner among those at a position.
typedef struct Wedge {
    Vec3 direction;
    float share;
    uint32_t corner;
    uint32_t groups; // Its face's smoothing groups; or, with hard edges, the number of its smooth fan.
} Wedge;

static float cosine_between(Vec3 a, Vec3 b) {
    double lengths = sqrt((double)vec3_dot(a, a) * vec3_dot(b, b));
    return lengths > 0 ? (float)(vec3_dot(a, b) / lengths) : 0;
}

// Abramowitz and Stegun's polynomial 4.4.46.
static float arc_cosine(float cosine) {
    static const float TERMS[] = {-0.0012624911f, 0.0066700901f, -0.0170881256f, 0.0308918810f,
                                  -0.0501743046f, 0.0889789874f, -0.2145988016f, 1.5707963050f};
    float x = fabsf(cosine) < 1 ? fabsf(cosine) : 1, sum = 0;
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) sum = sum * x + TERMS[i];
    sum *= sqrtf(1 - x);
    return cosine < 0 ? (float)MATHS_PI - sum : sum;
}

float angle_between(Vec3 a, Vec3 b) { return arc_cosine(cosine_between(a, b)); }

static Wedge wedge_at(const Smoothing *smoothing, uint32_t corner) {
    const uint32_t *groups = smoothing->surface->polygons.smoothing_groups;
    uint32_t face = smoothing->faces[corner];
    return (Wedge){.direction = smoothing->directions[face],
                   .share = smoothing->shares[corner],
                   .corner = corner,
                   .groups = groups ? groups[face] : corner};
}

// The next corner round its face, forwards or backwards.
static uint32_t corner_after(const Polygons *polygons, uint32_t face, uint32_t corner, int step) {
    uint32_t first = polygons->face_starts[face], last = polygons->face_starts[face + 1] - 1;
    return step > 0 ? (corner == last ? first : corner + 1) : corner == first ? last : corner - 1;
}

static void join_across_soft_edges(const Smoothing *smoothing, Wedge *wedges, size_t count) {
    const Polygons *polygons = &smoothing->surface->polygons;
    for (const Wedge *a = wedges; a < wedges + count; a++)
        for (const Wedge *b = wedges; b < wedges + count; b++) {
            uint32_t after = corner_after(polygons, smoothing->faces[a->corner], a->corner, 1);
            uint32_t before = corner_after(polygons, smoothing->faces[b->corner], b->corner, -1);
            if (a->groups == b->groups || polygons->corners[after] != polygons->corners[before]) continue;
            if (polygons->hard_edges[a->corner] || polygons->hard_edges[before]) continue;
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

// Most places are smooth all round, and then one sum serves. Faces within half the angle of one are within it of all.
static bool are_all_smooth(const Smoothing *smoothing, const Wedge *wedges, size_t count) {
    const Polygons *polygons = &smoothing->surface->polygons;
    bool by_angle = !polygons->smoothing_groups && !polygons->hard_edges;
    for (size_t i = 0; i < count; i++)
        if (by_angle ? !(vec3_dot(wedges->direction, wedges[i].direction) > smoothing->half_cosine)
                     : !wedges[i].groups || wedges[i].groups != wedges->groups)
            return false;
    return true;
}

static Vec3 sum_around(const Smoothing *smoothing, const Wedge *own, const Wedge *wedges, size_t count) {
    Vec3 sum = 0;
    for (const Wedge *other = wedges; other < wedges + count; other++)
        if (other == own || meet_smoothly(smoothing, own, other)) sum += other->direction * other->share;
    return vec3_normalise(sum);
}

static void smooth_corners(const Smoothing *smoothing, const uint32_t *corners, size_t count) {
    const Polygons *polygons = &smoothing->surface->polygons;
    Wedge wedges[LARGEST_GROUP];
    for (size_t i = 0; i < count; i++) wedges[i] = wedge_at(smoothing, corners[i]);
    if (polygons->hard_edges && !polygons->smoothing_groups) join_across_soft_edges(smoothing, wedges, count);
    bool all_alike = are_all_smooth(smoothing, wedges, count);
    Vec3 sum = 0;
    for (const Wedge *a = wedges; a < wedges + count; a++) {
        if (a == wedges || !all_alike) sum = sum_around(smoothing, a, wedges, count);
        vec3_store(smoothing->normals + 3 * (size_t)a->corner, vec3_dot(sum, sum) > 0 ? sum : a->direction);
    }
}

static bool has_normal(const Polygons *polygons, uint32_t corner) {
    if (!polygons->layers[LAYER_NORMAL].values) return false;
    Vec3 normal = vec3_load(corner_value(polygons, LAYER_NORMAL, corner));
    return vec3_dot(normal, normal) > 0;
}

static float cosine_at(const Polygons *polygons, uint32_t face, uint32_t corner) {
    Vec3 at = corner_position(polygons, corner);
    return cosine_between(corner_position(polygons, corner_after(polygons, face, corner, -1)) - at,
                          corner_position(polygons, corner_after(polygons, face, corner, 1)) - at);
}

// In two loops, since one would wait on each corner's square roots in turn.
static void weigh_by_angles(const Surface *surface, const uint32_t *faces, float *shares) {
    enum { RUN = 1024 };
    const Polygons *polygons = &surface->polygons;
    for (uint32_t first = 0; first < polygons->corner_count; first += RUN) {
        float cosines[RUN];
        uint32_t count = polygons->corner_count - first < RUN ? polygons->corner_count - first : RUN;
        for (uint32_t i = 0; i < count; i++) cosines[i] = cosine_at(polygons, faces[first + i], first + i);
        for (size_t i = 0; i < count; i++) shares[first + i] *= arc_cosine(cosines[i]);
    }
}

static void calculate_normals(Smoothing *smoothing, NormalWeights weights) {
    const Surface *surface = smoothing->surface;
    const Polygons *polygons = &surface->polygons;
    Vec3 *directions = ARENA_NEW(surface->arena, Vec3, polygons->face_count);
    float *shares = ARENA_NEW(surface->arena, float, polygons->corner_count);
    uint32_t *faces = ARENA_NEW(surface->arena, uint32_t, polygons->corner_count);
    uint32_t *places = ARENA_NEW(surface->arena, uint32_t, polygons->corner_count);
    for (uint32_t face = 0; face < polygons->face_count; face++) {
        Vec3 area = face_area(polygons, face);
        float size = vec3_length(area);
        directions[face] = size > 0 ? area / size : 0;
        for (uint32_t i = polygons->face_starts[face]; i < polygons->face_starts[face + 1]; i++) {
            faces[i] = face;
            places[i] = surface->places[polygons->corners[i]];
            shares[i] = weights & NORMALS_BY_AREA ? size : 1;
        }
    }
    if (weights & NORMALS_BY_ANGLE) weigh_by_angles(surface, faces, shares);
    smoothing->faces = faces;
    smoothing->shares = shares;
    smoothing->directions = directions;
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
                           .half_cosine = (float)maths_cos_degrees(polygons->smoothing_angle / 2),
                           .least_cosine = (float)maths_cos_degrees(polygons->smoothing_angle) - 1e-6f,
                           .normals = ARENA_NEW(surface->arena, float, 3 * (size_t)polygons->corner_count)};
    calculate_normals(&smoothing, weights);
    uint32_t *indices = ARENA_NEW(surface->arena, uint32_t, polygons->corner_count);
    for (uint32_t i = 0; i < polygons->corner_count; i++) {
        indices[i] = i;
        if (has_normal(polygons, i))
            memcpy(smoothing.normals + 3 * (size_t)i, corner_value(polygons, LAYER_NORMAL, i), sizeof(float[3]));
    }
    polygons->layers[LAYER_NORMAL] = (Layer){smoothing.normals, indices};
}
