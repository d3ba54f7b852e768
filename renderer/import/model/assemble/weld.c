// Finds what is equal: points at one position, and corners that can share a vertex.
#include "renderer/import/model/assemble/surface.h"

#include <string.h>

Buckets buckets_sort(Arena *arena, const uint32_t *keys, size_t count, size_t key_count) {
    Buckets buckets = {ARENA_NEW(arena, uint32_t, key_count + 2), ARENA_NEW(arena, uint32_t, count)};
    for (size_t i = 0; i < count; i++) buckets.starts[keys[i] + 2]++;
    for (size_t key = 2; key < key_count + 2; key++) buckets.starts[key] += buckets.starts[key - 1];
    for (size_t i = 0; i < count; i++) buckets.items[buckets.starts[keys[i] + 1]++] = (uint32_t)i;
    return buckets;
}

static inline bool are_equal(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i]) return false;
    return true;
}

static uint64_t hash_position(const float *position) {
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t bits;
        memcpy(&bits, &(float){position[i] + 0.0f}, sizeof bits); // Adding zero makes -0 into 0.
        hash = (hash ^ hash >> 29 ^ bits) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return hash >> 32;
}

void surface_find_places(Surface *surface) {
    if (surface->places) return;
    const Polygons *polygons = &surface->polygons;
    size_t size = 2;
    while (size < 2 * (size_t)polygons->point_count) size *= 2;
    uint32_t *table = ARENA_NEW(surface->arena, uint32_t, size); // Points, counted from 1.
    uint32_t *places = ARENA_NEW(surface->arena, uint32_t, polygons->point_count);
    for (uint32_t point = 0; point < polygons->point_count; point++) {
        const float *position = polygons->points + 3 * (size_t)point;
        places[point] = point;
        if (!are_equal(position, position, 3)) continue;
        size_t at = hash_position(position) & (size - 1);
        while (table[at] && !are_equal(polygons->points + 3 * (size_t)(table[at] - 1), position, 3))
            at = (at + 1) & (size - 1);
        if (!table[at]) table[at] = point + 1;
        places[point] = table[at] - 1;
    }
    surface->places = places;
}

Welding welding_start(const Surface *surface, const uint32_t *keys, size_t key_count, unsigned layers) {
    layers &= (1U << LAYER_KINDS) - 1;
    for (LayerKind kind = 0; kind < LAYER_KINDS; kind++)
        if (!surface->polygons.layers[kind].values) layers &= ~(1U << kind);
    return (Welding){.keys = keys,
                     .layers = layers,
                     .vertices = ARENA_NEW(surface->arena, uint32_t, surface->tip_count),
                     .tips = ARENA_NEW(surface->arena, uint32_t, surface->tip_count),
                     .latest = ARENA_NEW(surface->arena, uint32_t, key_count),
                     .earlier = ARENA_NEW(surface->arena, uint32_t, surface->tip_count)};
}

static inline bool corners_match(const Welding *welding, const Polygons *polygons, uint32_t a, uint32_t b) {
    if (welding->by_point && polygons->corners[a] != polygons->corners[b]) return false;
    for (unsigned left = welding->layers; left; left &= left - 1) {
        LayerKind kind = (LayerKind)__builtin_ctz(left);
        const float *first = corner_value(polygons, kind, a), *second = corner_value(polygons, kind, b);
        if (first != second && !are_equal(first, second, layer_width(kind))) return false;
    }
    return true;
}

void welding_add(Welding *welding, const Surface *surface, size_t first_tip, size_t end_tip) {
    enum { LONGEST_SEARCH = 32 }; // Bounds the work at a point with very many different corners.
    uint32_t floor = welding->count;
    for (size_t tip = first_tip; tip < end_tip; tip++) {
        uint32_t *latest = &welding->latest[welding->keys[tip]], found = *latest, corner = surface->triangles[tip];
        for (int tries = 1; found > floor; tries++) {
            if (corners_match(welding, &surface->polygons, corner, surface->triangles[welding->tips[found - 1]])) break;
            found = tries < LONGEST_SEARCH ? welding->earlier[found - 1] : 0;
        }
        if (found <= floor) {
            welding->tips[welding->count] = (uint32_t)tip;
            welding->earlier[welding->count] = *latest;
            found = *latest = ++welding->count;
        }
        welding->vertices[tip] = found - 1;
    }
}
