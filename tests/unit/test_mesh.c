// The built-in meshes against Unity's sizes and UV layouts, and their directions against their triangles.
#include "renderer/assets/primitives.h"
#include "renderer/formats/mesh.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct Vertex {
    Vec3 position, normal, tangent;
    float u, v, handedness;
} Vertex;

static Vertex vertex_of(const Mesh *mesh, size_t i) {
    return (Vertex){vec3_load(mesh->positions + 3 * i),
                    vec3_load(mesh->normals + 3 * i),
                    vec3_load(mesh->tangents + 4 * i),
                    mesh->uvs[0][2 * i],
                    mesh->uvs[0][2 * i + 1],
                    mesh->tangents[4 * i + 3]};
}

static void sizes_are_unitys([[maybe_unused]] void **state) {
    static const struct {
        const char *name;
        uint32_t triangles;
        Vec3 size;
    } MESHES[] = {
        {"Quad", 2, {1, 1, 0}},        {"plane", 200, {10, 0, 10}}, {"cube", 12, {1, 1, 1}},
        {"sphere", 768, {1, 1, 1}},    {"cylinder", 80, {1, 2, 1}}, {"capsule", 832, {1, 2, 1}},
        {"torus", 2304, {1, 0.3f, 1}},
    };
    for (size_t i = 0; i < sizeof MESHES / sizeof *MESHES; i++) {
        const Mesh *mesh = mesh_built_in(MESHES[i].name);
        assert_int_equal(mesh->triangle_count, MESHES[i].triangles);
        assert_true(vec3_length(mesh->bounds.high - MESHES[i].size / 2) < 0.005f);
        assert_true(vec3_length(mesh->bounds.low + MESHES[i].size / 2) < 0.005f);
    }
    assert_null(mesh_built_in("teapot"));
}

static Vec2 cube_uv(Vertex v) {
    Vec3 p = v.position, n = v.normal;
    if (n.x != 0) return (Vec2){0.5f + n.x * p.z, 0.5f + p.y};
    return (Vec2){0.5f - p.x, n.z != 0 ? 0.5f + n.z * p.y : 0.5f - n.y * p.z};
}
static Vec2 quad_uv(Vertex v) { return 0.5f + v.position.xy; }
static Vec2 plane_uv(Vertex v) { return 0.5f - v.position.xz / 10; }
static float turns(Vertex v) { return atan2f(v.position.z, v.position.x) / (float)(2 * M_PI); }
static Vec2 sphere_uv(Vertex v) { return (Vec2){0.5f + turns(v), 0.5f + asinf(v.normal.y) / (float)M_PI}; }
static Vec2 capsule_uv(Vertex v) { return (Vec2){turns(v), (v.position.y + 1) / 2}; }
static Vec2 cylinder_uv(Vertex v) {
    if (v.normal.y != 0) return (Vec2){0.5f - v.normal.y * v.position.x, 0.5f - v.position.z};
    return (Vec2){2 * turns(v), (v.position.y + 1) / 2};
}

static void check_uvs(const char *name, Vec2 (*formula)(Vertex), bool wraps) {
    const Mesh *mesh = mesh_built_in(name);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vertex vertex = vertex_of(mesh, i);
        Vec2 off = formula(vertex) - (Vec2){vertex.u, vertex.v};
        if (wraps) off.x = vertex.position.x == 0 && vertex.position.z == 0 ? 0 : remainderf(off.x, 1);
        if (fabsf(off.x) > 1e-5f || fabsf(off.y) > 1e-5f) fail_msg("vertex %zu of the %s", i, name);
    }
}

static void uvs_are_unitys([[maybe_unused]] void **state) {
    check_uvs("quad", quad_uv, false);
    check_uvs("plane", plane_uv, false);
    check_uvs("cube", cube_uv, false);
    check_uvs("sphere", sphere_uv, true);
    check_uvs("capsule", capsule_uv, true);
    check_uvs("cylinder", cylinder_uv, true);
}

static void no_triangle_crosses_the_spheres_seam([[maybe_unused]] void **state) {
    const Mesh *mesh = mesh_built_in("sphere");
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        assert_true(fabsf(vertex_of(mesh, mesh->indices[i]).u - vertex_of(mesh, mesh->indices[i / 3 * 3]).u) < 0.26f);
}

// The winding is clockwise, and tangents follow +u with w = -1.
static void directions_agree_with_the_triangles([[maybe_unused]] void **state) {
    for (int m = 0; m < MESH_BUILT_IN_COUNT; m++) {
        const Mesh *mesh = mesh_built_in(MESH_BUILT_IN_NAMES[m]);
        for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i += 3) {
            const uint32_t *corners = mesh->indices + i;
            Vertex a = vertex_of(mesh, corners[0]), b = vertex_of(mesh, corners[1]), c = vertex_of(mesh, corners[2]);
            Vec3 first = b.position - a.position, second = c.position - a.position;
            Vec3 along =
                (first * (c.v - a.v) - second * (b.v - a.v)) * ((b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v));
            assert_true(vec3_dot(a.normal, vec3_normalise(vec3_cross(first, second))) > 0.95f);
            assert_true(vec3_dot(a.tangent, vec3_normalise(along)) > (fabsf(a.normal.y) > 0.9f ? 0.7f : 0.95f));
            assert_true(a.handedness == -1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_unitys),
        cmocka_unit_test(uvs_are_unitys),
        cmocka_unit_test(no_triangle_crosses_the_spheres_seam),
        cmocka_unit_test(directions_agree_with_the_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
