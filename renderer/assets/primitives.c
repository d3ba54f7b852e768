// Unity's primitives, with its sizes and UV layouts, and a few meshes of our own. Each is made on first use.
#include "renderer/assets/primitives.h"
#include "renderer/base/arena.h"

#include <pthread.h>
#include <strings.h>

enum { MOST_VERTICES = 2176, MOST_TRIANGLES = 4096, MOST_SIDES = 64 }; // Enough for the ball.

typedef struct Primitive {
    Mesh mesh;
    Submesh submesh;
    float positions[3 * MOST_VERTICES], normals[3 * MOST_VERTICES], tangents[4 * MOST_VERTICES];
    float uvs[2 * MOST_VERTICES];
    uint32_t indices[3 * MOST_TRIANGLES];
} Primitive;

static void add_vertex(Mesh *mesh, Vec3 position, Vec3 normal, Vec3 tangent, float u, float v) {
    size_t i = mesh->vertex_count++;
    vec3_store(mesh->positions + 3 * i, position);
    vec3_store(mesh->normals + 3 * i, normal);
    vec3_store(mesh->tangents + 4 * i, tangent);
    mesh->tangents[4 * i + 3] = -1;
    mesh->uvs[0][2 * i] = u;
    mesh->uvs[0][2 * i + 1] = v;
}

// Winds it to face the way of its normals. One with no area, as at a pole, is left out.
static void add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    Vec3 origin = vec3_load(mesh->positions + 3 * a);
    Vec3 face = vec3_cross(vec3_load(mesh->positions + 3 * b) - origin, vec3_load(mesh->positions + 3 * c) - origin);
    float facing = vec3_dot(face, vec3_load(mesh->normals + 3 * a));
    if (facing == 0) return;
    uint32_t *corners = mesh->indices + 3 * mesh->triangle_count++;
    corners[0] = a;
    corners[1] = facing > 0 ? b : c;
    corners[2] = facing > 0 ? c : b;
}

// Joins the last (columns + 1) * (rows + 1) vertices, which were added row after row.
static void join_grid(Mesh *mesh, uint32_t columns, uint32_t rows) {
    uint32_t stride = columns + 1, first = mesh->vertex_count - stride * (rows + 1);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++) {
            uint32_t corner = first + row * stride + column;
            add_triangle(mesh, corner, corner + stride, corner + 1);
            add_triangle(mesh, corner + stride, corner + stride + 1, corner + 1);
        }
}

static void add_square(Mesh *mesh, Vec3 centre, Vec3 normal, Vec3 tangent, float side, uint32_t cells) {
    Vec3 bitangent = vec3_cross(tangent, normal);
    float count = (float)cells;
    for (uint32_t row = 0; row <= cells; row++)
        for (uint32_t column = 0; column <= cells; column++) {
            Vec3 offset = tangent * ((float)column - count / 2) + bitangent * ((float)row - count / 2);
            add_vertex(mesh, centre + offset * (side / count), normal, tangent, (float)column / count,
                       (float)row / count);
        }
    join_grid(mesh, cells, cells);
}

static void make_quad(Mesh *mesh) { add_square(mesh, 0, vec3(0, 0, -1), vec3(1, 0, 0), 1, 1); }
static void make_plane(Mesh *mesh) { add_square(mesh, 0, vec3(0, 1, 0), vec3(-1, 0, 0), 10, 10); }

// As in Graphics.Blit, the positions equal the texture coordinates.
static void make_screen(Mesh *mesh) {
    add_square(mesh, vec3(0.5f, 0.5f, 0), vec3(0, 0, -1), vec3(1, 0, 0), 1, 1);
    mesh->screen = true;
}

static const struct {
    Vec3 normal, tangent;
} CUBE_SIDES[] = {
    {{0, 0, 1}, {-1, 0, 0}},  {{0, 1, 0}, {-1, 0, 0}},  {{0, 0, -1}, {-1, 0, 0}},
    {{0, -1, 0}, {-1, 0, 0}}, {{-1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
};

static void make_cube(Mesh *mesh) {
    for (size_t i = 0; i < COUNT_OF(CUBE_SIDES); i++)
        add_square(mesh, CUBE_SIDES[i].normal / 2, CUBE_SIDES[i].normal, CUBE_SIDES[i].tangent, 1, 1);
}

// Projects a point of the cube from -1 to 1 onto the sphere. `inside` is a point within the same patch, which says
// which side of the seam this vertex is on, and gives a pole its longitude.
static void add_sphere_vertex(Mesh *mesh, Vec3 point, Vec3 inside) {
    for (int i = 0; i < 3; i++) point[i] = (float)maths_tan(point[i] * MATHS_PI / 4); // Evens out the cells.
    Vec3 normal = vec3_normalise(point), around = point.x == 0 && point.z == 0 ? inside : point;
    double longitude = copysign(maths_atan2(around.z, around.x), inside.z);
    add_vertex(mesh, normal / 2, normal, vec3_normalise(vec3(-around.z, 0, around.x)),
               (float)(0.5 + longitude / (2 * MATHS_PI)), (float)(0.5 + maths_asin(normal.y) / MATHS_PI));
}

// A cube of 8 x 8 cells a side, in quarters, so that the seam and the poles lie between patches.
static void make_sphere(Mesh *mesh) {
    enum { CELLS = 4 };
    for (size_t side = 0; side < COUNT_OF(CUBE_SIDES); side++) {
        Vec3 normal = CUBE_SIDES[side].normal, across = CUBE_SIDES[side].tangent;
        for (int quarter = 0; quarter < 4; quarter++) {
            Vec3 up = vec3_cross(across, normal);
            for (int row = 0; row <= CELLS; row++)
                for (int column = 0; column <= CELLS; column++)
                    add_sphere_vertex(mesh, normal + (across * (float)column + up * (float)row) / (float)CELLS,
                                      normal + across + up);
            join_grid(mesh, CELLS, CELLS);
            across = up;
        }
    }
}

typedef struct Ring {
    float radius, height;
    float outwards, upwards; // The normal.
    float v;
} Ring;

// Turns an outline about Y, from +X towards +Z, while u runs from 0 to 1.
static void add_lathe(Mesh *mesh, const Ring *rings, uint32_t ring_count, double start, double sweep, uint32_t sides) {
    float x[MOST_SIDES + 1], z[MOST_SIDES + 1];
    for (uint32_t side = 0; side <= sides; side++) {
        x[side] = (float)maths_cos_degrees(start + sweep * side / sides);
        z[side] = (float)maths_sin_degrees(start + sweep * side / sides);
    }
    for (const Ring *ring = rings; ring < rings + ring_count; ring++)
        for (uint32_t side = 0; side <= sides; side++)
            add_vertex(mesh, vec3(x[side] * ring->radius, ring->height, z[side] * ring->radius),
                       vec3(x[side] * ring->outwards, ring->upwards, z[side] * ring->outwards),
                       vec3(-z[side], 0, x[side]), (float)side / (float)sides, ring->v);
    join_grid(mesh, sides, ring_count - 1);
}

static void add_disc(Mesh *mesh, float up, uint32_t sides) {
    uint32_t centre = mesh->vertex_count;
    add_vertex(mesh, vec3(0, up, 0), vec3(0, up, 0), vec3(-up, 0, 0), 0.5f, 0.5f);
    for (uint32_t side = 0; side < sides; side++) {
        double degrees = 360.0 * side / sides;
        float x = (float)maths_cos_degrees(degrees) / 2, z = (float)maths_sin_degrees(degrees) / 2;
        add_vertex(mesh, vec3(x, up, z), vec3(0, up, 0), vec3(-up, 0, 0), 0.5f - up * x, 0.5f - z);
    }
    for (uint32_t side = 0; side < sides; side++)
        add_triangle(mesh, centre, centre + 1 + side, centre + 1 + (side + 1) % sides);
}

static void make_cylinder(Mesh *mesh) {
    enum { SIDES = 20 };
    static const Ring WALL[] = {{0.5f, -1, 1, 0, 0}, {0.5f, 1, 1, 0, 1}};
    add_lathe(mesh, WALL, COUNT_OF(WALL), 0, 180, SIDES / 2);
    add_lathe(mesh, WALL, COUNT_OF(WALL), 180, 180, SIDES / 2);
    add_disc(mesh, 1, SIDES);
    add_disc(mesh, -1, SIDES);
}

static void make_capsule(Mesh *mesh) {
    enum { STEPS = 8 }; // From each pole to its equator.
    Ring rings[2 * (STEPS + 1)];
    for (int i = 0; i < (int)COUNT_OF(rings); i++) {
        bool upper = i > STEPS;
        double latitude = 90.0 * (i - upper - STEPS) / STEPS;
        float outwards = (float)maths_cos_degrees(latitude), upwards = (float)maths_sin_degrees(latitude);
        float height = (upwards + (upper ? 1.f : -1.f)) / 2;
        rings[i] = (Ring){outwards / 2, height, outwards, upwards, (height + 1) / 2};
    }
    add_lathe(mesh, rings, COUNT_OF(rings), 0, 360, 26);
}

// A sphere with a smooth outline, and the middle of its texture towards -Z.
static void make_ball(Mesh *mesh) {
    enum { STEPS = MOST_SIDES / 2 };
    Ring rings[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        double latitude = 180.0 * i / STEPS - 90;
        float outwards = (float)maths_cos_degrees(latitude), upwards = (float)maths_sin_degrees(latitude);
        rings[i] = (Ring){outwards / 2, upwards / 2, outwards, upwards, (float)i / STEPS};
    }
    add_lathe(mesh, rings, COUNT_OF(rings), 90, 360, 2 * STEPS);
}

// It lies flat and is one unit across.
static void make_torus(Mesh *mesh) {
    enum { STEPS = 24 };
    static const float MAJOR = 0.35f, MINOR = 0.15f;
    Ring rings[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        double degrees = 360.0 * i / STEPS - 180;
        float outwards = (float)maths_cos_degrees(degrees), upwards = (float)maths_sin_degrees(degrees);
        rings[i] = (Ring){MAJOR + MINOR * outwards, MINOR * upwards, outwards, upwards, (float)i / STEPS};
    }
    add_lathe(mesh, rings, COUNT_OF(rings), 0, 360, 2 * STEPS);
}

// Skies are worked out at its vertices, so its rings crowd above the horizon. Unity's first ring below it is at -0.05,
// which is therefore where a procedural sky has become ground.
static void make_sky_dome(Mesh *mesh) {
    static const float HEIGHTS[] = {-1,    -0.7f, -0.35f, -0.15f, -0.05f, -0.005f, 0,    0.025f, 0.05f, 0.08f,
                                    0.12f, 0.17f, 0.23f,  0.31f,  0.41f,  0.54f,   0.7f, 0.86f,  0.96f, 1};
    Ring rings[COUNT_OF(HEIGHTS)];
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        float outwards = sqrtf(1 - HEIGHTS[i] * HEIGHTS[i]);
        rings[i] = (Ring){outwards, HEIGHTS[i], outwards, HEIGHTS[i]};
    }
    add_lathe(mesh, rings, COUNT_OF(rings), 0, 360, 24);
}

const char *const MESH_BUILT_IN_NAMES[MESH_BUILT_IN_COUNT] = {"sphere",  "cube",  "quad",   "plane", "cylinder",
                                                              "capsule", "torus", "screen", "ball"};
static void (*const MAKERS[MESH_BUILT_IN_COUNT])(Mesh *) = {
    make_sphere, make_cube, make_quad, make_plane, make_cylinder, make_capsule, make_torus, make_screen, make_ball};

static void make_primitive(Primitive *primitive, void (*make)(Mesh *)) {
    primitive->mesh = (Mesh){
        .positions = primitive->positions,
        .normals = primitive->normals,
        .tangents = primitive->tangents,
        .uvs = {primitive->uvs},
        .indices = primitive->indices,
        .submeshes = &primitive->submesh,
        .submesh_count = 1,
    };
    make(&primitive->mesh);
    primitive->submesh = (Submesh){.name = "", .triangle_count = primitive->mesh.triangle_count};
    mesh_measure(&primitive->mesh);
}

static const Mesh *made_once(Primitive *primitive, void (*make)(Mesh *)) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!primitive->mesh.vertex_count) make_primitive(primitive, make);
    pthread_mutex_unlock(&lock);
    return &primitive->mesh;
}

const Mesh *mesh_built_in(const char *name) {
    static Primitive primitives[MESH_BUILT_IN_COUNT];
    for (int i = 0; i < MESH_BUILT_IN_COUNT; i++)
        if (strcasecmp(name, MESH_BUILT_IN_NAMES[i]) == 0) return made_once(&primitives[i], MAKERS[i]);
    return NULL;
}

const Mesh *mesh_sky_dome(void) {
    static Primitive dome;
    return made_once(&dome, make_sky_dome);
}
