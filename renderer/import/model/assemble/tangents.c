// Tangents by the rules of MikkTSpace, which normal maps are baked for. Corners share a tangent when they agree in
// position, normal and UV, and their triangles lie the same way up in the texture. It is the sum of the directions in
// which u grows across those triangles, each laid flat against the normal and weighted by the corner's angle.
#include "renderer/import/model/assemble/surface.h"

typedef enum Side : uint8_t { SIDE_UNKNOWN, SIDE_UPRIGHT, SIDE_MIRRORED } Side;

// Sets `along` to the way that u grows. A triangle with no area in the texture has no side.
static Side measure_triangle(const Polygons *polygons, LayerKind set, const uint32_t corners[3], Vec3 *along) {
    const float *origin = corner_value(polygons, set, corners[0]);
    Vec3 edges[2];
    Vec2 steps[2];
    for (int i = 0; i < 2; i++) {
        const float *uv = corner_value(polygons, set, corners[i + 1]);
        edges[i] = corner_position(polygons, corners[i + 1]) - corner_position(polygons, corners[0]);
        steps[i] = (Vec2){uv[0] - origin[0], uv[1] - origin[1]};
    }
    float area = steps[0].x * steps[1].y - steps[1].x * steps[0].y;
    *along = (edges[0] * steps[1].y - edges[1] * steps[0].y) * (float)((area > 0) - (area < 0));
    return area > 0 ? SIDE_UPRIGHT : area < 0 ? SIDE_MIRRORED : SIDE_UNKNOWN;
}

static uint32_t place_of(const Surface *surface, size_t tip) {
    return surface->places[surface->polygons.corners[surface->triangles[tip]]];
}

// The triangle's three tips. MikkTSpace cuts a quad its own way, along the diagonal that is shorter in the texture.
typedef struct Tips {
    size_t at[3];
} Tips;

static bool fans_on(const Surface *surface, size_t tip) {
    const uint32_t *corners = surface->triangles + tip;
    return tip + 3 < surface->tip_count && corners[0] == corners[3] && corners[2] == corners[4];
}

static float uv_distance(const Surface *surface, LayerKind set, size_t from, size_t to) {
    const float *a = corner_value(&surface->polygons, set, surface->triangles[from]);
    const float *b = corner_value(&surface->polygons, set, surface->triangles[to]);
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}

static bool is_cut_otherwise(const Surface *surface, LayerKind set, size_t first) {
    if (!fans_on(surface, first) || fans_on(surface, first + 3) || (first && fans_on(surface, first - 3))) return false;
    return uv_distance(surface, set, first + 1, first + 5) < uv_distance(surface, set, first, first + 2);
}

static Tips tips_of(const Surface *surface, LayerKind set, size_t triangle) {
    size_t tip = 3 * triangle;
    if (is_cut_otherwise(surface, set, tip)) return (Tips){{tip, tip + 1, tip + 5}};
    if (tip && is_cut_otherwise(surface, set, tip - 3)) return (Tips){{tip - 2, tip + 1, tip + 2}};
    return (Tips){{tip, tip + 1, tip + 2}};
}

// A key is twice the place, and one more if mirrored. A triangle with no side joins one that has.
static uint32_t *list_keys(const Surface *surface, LayerKind set) {
    Side *sides = ARENA_NEW(surface->arena, Side, surface->tip_count / 3);
    Side *known = ARENA_NEW(surface->arena, Side, surface->polygons.point_count);
    for (size_t t = 0; t < surface->tip_count / 3; t++) {
        sides[t] = measure_triangle(&surface->polygons, set, surface->triangles + 3 * t, &(Vec3){});
        for (size_t i = 0; i < 3 && sides[t]; i++) known[place_of(surface, 3 * t + i)] = sides[t];
    }
    uint32_t *keys = ARENA_NEW(surface->arena, uint32_t, surface->tip_count);
    for (size_t tip = 0; tip < surface->tip_count; tip++) {
        uint32_t place = place_of(surface, tip);
        keys[tip] = 2 * place + ((sides[tip / 3] ? sides[tip / 3] : known[place]) != SIDE_UPRIGHT);
    }
    return keys;
}

static Vec3 flatten(Vec3 v, Vec3 normal) { return v - normal * vec3_dot(normal, v); }

static void add_triangle(const Surface *surface, LayerKind set, Tips tips, const Vec3 *normals) {
    uint32_t corners[3];
    Vec3 points[3], along;
    for (int i = 0; i < 3; i++)
        points[i] = corner_position(&surface->polygons, corners[i] = surface->triangles[tips.at[i]]);
    if (!measure_triangle(&surface->polygons, set, corners, &along)) return;
    for (size_t i = 0; i < 3; i++) {
        size_t group = surface->tangent_of[tips.at[i]];
        Vec3 normal = normals[group];
        float angle = angle_between(flatten(points[(i + 1) % 3] - points[i], normal),
                                    flatten(points[(i + 2) % 3] - points[i], normal));
        float *sum = surface->tangents + 4 * group;
        vec3_store(sum, vec3_load(sum) + vec3_normalise(flatten(along, normal)) * angle);
    }
}

void surface_add_tangents(Surface *surface) {
    const Polygons *polygons = &surface->polygons;
    LayerKind set = polygons->layers[LAYER_TANGENT_UV].values ? LAYER_TANGENT_UV : LAYER_UV;
    if (!polygons->layers[set].values) return;
    surface_find_places(surface);
    const uint32_t *keys = list_keys(surface, set);
    Welding groups = welding_start(surface, keys, 2 * (size_t)polygons->point_count, 1U << LAYER_NORMAL | 1U << set);
    welding_add(&groups, surface, 0, surface->tip_count);
    surface->tangent_of = groups.vertices;
    surface->tangent_count = groups.count;
    surface->tangents = ARENA_NEW(surface->arena, float, 4 * (size_t)groups.count);
    Vec3 *normals = ARENA_NEW(surface->arena, Vec3, groups.count);
    for (size_t i = 0; i < groups.count; i++) {
        normals[i] =
            vec3_normalise(vec3_load(corner_value(polygons, LAYER_NORMAL, surface->triangles[groups.tips[i]])));
        surface->tangents[4 * i + 3] = keys[groups.tips[i]] % 2 ? -1 : 1;
    }
    for (size_t t = 0; t < surface->tip_count / 3; t++) add_triangle(surface, set, tips_of(surface, set, t), normals);
}
