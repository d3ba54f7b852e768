// Generates normals and tangents for models that bring none.
#include "renderer/formats/mesh.h"

#include <stdlib.h>
#include <string.h>

static Vec3 position_of(const Mesh *mesh, uint32_t vertex) { return vec3_load(mesh->positions + 3 * (size_t)vertex); }

// Sums the normals of the faces that use each vertex, weighted by area.
static void sum_face_normals(const Mesh *mesh, Vec3 *sums) {
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + 3 * triangle;
        Vec3 origin = position_of(mesh, corners[0]);
        Vec3 normal = vec3_cross(position_of(mesh, corners[1]) - origin, position_of(mesh, corners[2]) - origin);
        for (int i = 0; i < 3; i++) sums[corners[i]] += normal;
    }
}

typedef struct WeldedPlace {
    float position[3];
    uint32_t vertex;
} WeldedPlace;

// Any total order that puts equal positions side by side will do.
static int compare_places(const void *a, const void *b) { return memcmp(a, b, sizeof(WeldedPlace)); }

static bool same_position(const WeldedPlace *a, const WeldedPlace *b) {
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] && a->position[2] == b->position[2];
}

static void smooth_group(Mesh *mesh, const Vec3 *sums, const WeldedPlace *group, size_t count) {
    static const float COS_CREASE = 0.5f;
    for (size_t i = 0; i < count; i++) {
        Vec3 own = vec3_normalise(sums[group[i].vertex]), total = 0;
        for (size_t j = 0; j < count; j++) {
            Vec3 other = sums[group[j].vertex];
            if (vec3_dot(own, other) >= COS_CREASE * vec3_length(other)) total += other;
        }
        vec3_store(mesh->normals + 3 * (size_t)group[i].vertex, vec3_normalise_or(total, vec3(0, 1, 0)));
    }
}

bool mesh_generate_normals(Mesh *mesh, Error *error) {
    enum { LARGEST_GROUP = 256 }; // Bounds the quadratic work where very many vertices coincide.
    size_t count = mesh->vertex_count;
    Vec3 *sums = calloc(count + 1, sizeof *sums);
    WeldedPlace *places = calloc(count + 1, sizeof *places);
    bool allocated = sums && places;
    if (allocated) {
        sum_face_normals(mesh, sums);
        for (uint32_t i = 0; i < count; i++) {
            vec3_store(places[i].position, position_of(mesh, i) + 0.0f); // Adding zero makes -0 into 0.
            places[i].vertex = i;
        }
        qsort(places, count, sizeof *places, compare_places);
        for (size_t first = 0, size; first < count; first += size) {
            size = 1;
            while (size < LARGEST_GROUP && first + size < count && same_position(places + first, places + first + size))
                size++;
            smooth_group(mesh, sums, places + first, size);
        }
    }
    free(sums);
    free(places);
    return allocated || error_out_of_memory(error);
}

typedef struct UvAxes {
    Vec3 u, v;
} UvAxes;

// Adds, to each corner, the directions in which u and v grow across the triangle, weighted by its area.
static void sum_uv_axes(const Mesh *mesh, const uint32_t corners[3], UvAxes *sums) {
    const float *uvs = mesh->uvs[0];
    Vec3 edges[2];
    Vec2 steps[2];
    for (int i = 0; i < 2; i++) {
        const float *from = uvs + 2 * (size_t)corners[0], *to = uvs + 2 * (size_t)corners[i + 1];
        edges[i] = position_of(mesh, corners[i + 1]) - position_of(mesh, corners[0]);
        steps[i] = (Vec2){to[0] - from[0], to[1] - from[1]};
    }
    float determinant = steps[0].x * steps[1].y - steps[1].x * steps[0].y;
    float weight = copysignf(vec3_length(vec3_cross(edges[0], edges[1])), determinant);
    if (determinant == 0 || !isfinite(weight)) return;
    Vec3 u = vec3_normalise(edges[0] * steps[1].y - edges[1] * steps[0].y) * weight;
    Vec3 v = vec3_normalise(edges[1] * steps[0].x - edges[0] * steps[1].x) * weight;
    for (int i = 0; i < 3; i++) {
        sums[corners[i]].u += u;
        sums[corners[i]].v += v;
    }
}

bool mesh_generate_tangents(Mesh *mesh, Error *error) {
    UvAxes *sums = calloc((size_t)mesh->vertex_count + 1, sizeof *sums);
    if (!sums) return error_out_of_memory(error);
    for (size_t i = 0; mesh->uvs[0] && i < mesh->triangle_count; i++) sum_uv_axes(mesh, mesh->indices + 3 * i, sums);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 normal = vec3_normalise(vec3_load(mesh->normals + 3 * i));
        Vec3 any = vec3_normalise_or(vec3_cross(normal, vec3(0, 1, 0)), vec3(1, 0, 0));
        Vec3 tangent = vec3_normalise_or(sums[i].u - normal * vec3_dot(normal, sums[i].u), any);
        vec3_store(mesh->tangents + 4 * i, tangent);
        mesh->tangents[4 * i + 3] = vec3_dot(vec3_cross(normal, tangent), sums[i].v) > 0 ? 1 : -1;
    }
    free(sums);
    return true;
}
