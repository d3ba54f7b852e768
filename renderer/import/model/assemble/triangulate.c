// Cuts a face into triangles by clipping ears. A convex face becomes a fan about its first corner.
#include "renderer/import/model/assemble/surface.h"

// Above this, ears would take too long to find, and the face is taken to be convex.
enum { LARGEST_CONCAVE_FACE = 2048 };

Vec3 face_area(const Polygons *polygons, uint32_t face) {
    uint32_t first = polygons->face_starts[face], end = polygons->face_starts[face + 1];
    if (end - first < 3) return 0;
    Vec3 origin = corner_position(polygons, first), sum = 0;
    for (uint32_t i = first + 1; i + 1 < end; i++)
        sum += vec3_cross(corner_position(polygons, i) - origin, corner_position(polygons, i + 1) - origin);
    return sum;
}

// Above 0 when the way from a through b to c turns anticlockwise.
static float turn(Vec3 normal, Vec3 a, Vec3 b, Vec3 c) { return vec3_dot(normal, vec3_cross(b - a, c - b)); }

static bool is_convex(const Polygons *polygons, uint32_t first, uint32_t count, Vec3 normal) {
    Vec3 a = corner_position(polygons, first + count - 2), b = corner_position(polygons, first + count - 1);
    for (uint32_t i = 0; i < count; i++) {
        Vec3 c = corner_position(polygons, first + i);
        if (turn(normal, a, b, c) < 0) return false;
        a = b;
        b = c;
    }
    return true;
}

static bool is_same(Vec3 a, Vec3 b) { return __builtin_reduce_and(a == b); }

// The ring is the corners that are left; `next` leads round it. The ear's tip follows `before`.
static bool is_ear(const Polygons *polygons, uint32_t first, const uint32_t *next, uint32_t before, Vec3 normal) {
    uint32_t tip = next[before], after = next[tip];
    Vec3 a = corner_position(polygons, first + before), b = corner_position(polygons, first + tip);
    Vec3 c = corner_position(polygons, first + after);
    if (!(turn(normal, a, b, c) > 0)) return false;
    for (uint32_t i = next[after]; i != before; i = next[i]) {
        Vec3 p = corner_position(polygons, first + i);
        bool inside = turn(normal, a, b, p) >= 0 && turn(normal, b, c, p) >= 0 && turn(normal, c, a, p) >= 0;
        if (inside && !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) return false;
    }
    return true;
}

static void clip_ears(const Polygons *polygons, uint32_t first, uint32_t count, Vec3 normal, uint32_t *triangles) {
    uint32_t next[LARGEST_CONCAVE_FACE], before = 0;
    for (uint32_t i = 0; i < count; i++) next[i] = (i + 1) % count;
    bool has_ears = true; // A face that crosses itself runs out of them.
    for (; count >= 3; count--, triangles += 3) {
        for (uint32_t tries = 0; has_ears && !is_ear(polygons, first, next, before, normal); before = next[before])
            has_ears = ++tries < count;
        triangles[0] = first + before;
        triangles[1] = first + next[before];
        triangles[2] = first + (next[before] = next[next[before]]);
    }
}

void triangulate_face(const Polygons *polygons, uint32_t face, uint32_t *triangles) {
    uint32_t first = polygons->face_starts[face], count = polygons->face_starts[face + 1] - first;
    if (count > 3 && count <= LARGEST_CONCAVE_FACE) {
        Vec3 normal = vec3_normalise(face_area(polygons, face));
        if (!is_convex(polygons, first, count, normal)) {
            clip_ears(polygons, first, count, normal, triangles);
            return;
        }
    }
    for (uint32_t i = 1; i + 1 < count; i++, triangles += 3) {
        triangles[0] = first;
        triangles[1] = first + i;
        triangles[2] = first + i + 1;
    }
}
