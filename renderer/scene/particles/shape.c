// Each shape is filled evenly. Round ones lie about the Z axis, and arcs start at +X.
#include "renderer/scene/particles/shape.h"

static const float TURN = (float)(2 * MATHS_PI);
static const Vec3 FORWARD = {0, 0, 1};

// Taylor's series for half the angle, which is then doubled.
Vec2 circle_point(float radians) {
    float half = (fraction_of(radians / (2 * MATHS_PI) + 0.5) - 0.5f) * (float)MATHS_PI, square = half * half;
    static const Vec2 TERMS[] = {{1 / 132.f, 1 / 156.f}, {1 / 90.f, 1 / 110.f}, {1 / 56.f, 1 / 72.f},
                                 {1 / 30.f, 1 / 42.f},   {1 / 12.f, 1 / 20.f},  {1 / 2.f, 1 / 6.f}};
    Vec2 sum = 1;
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) sum = 1 - sum * (square * TERMS[i]);
    float sine = sum.y * half;
    return (Vec2){1 - 2 * sine * sine, 2 * sine * sum.x};
}

static Vec3 on_sphere(Vec2 around, float z) {
    float across = sqrtf(fmaxf(1 - z * z, 0));
    return vec3(around.x * across, around.y * across, z);
}

static Vec3 any_direction(uint32_t seed, Chance what) {
    return on_sphere(circle_point(TURN * chance(seed, what)), 2 * chance(seed, what + 1) - 1);
}

bool shape_has_ends(const EmitterShape *shape) { return shape->kind == FROM_EDGE || shape->arc < 0.9999f * TURN; }

static float sweep_share(const EmitterShape *shape, const Birth *birth, float phase) {
    const ShapeSweep *sweep = &shape->sweep;
    float share = chance(birth->seed, CHANCE_ARC);
    if (sweep->mode == SWEEP_BURST) share = birth->burst_share;
    if (sweep->mode == SWEEP_LOOP || sweep->mode == SWEEP_PING_PONG) {
        double sweeps = birth->emitting * ranged_value(&sweep->speed, phase, birth->seed, CHANCE_ARC);
        share = sweep->mode == SWEEP_LOOP ? fraction_of(sweeps) : 1 - fabsf(2 * fraction_of(sweeps / 2) - 1);
    }
    return sweep->spread > 0 ? floorf(share / sweep->spread + 1e-4f) * sweep->spread : share;
}

// As shares of the radius.
static float disc_radius(const EmitterShape *shape, uint32_t seed) {
    float inner = (1 - shape->thickness) * (1 - shape->thickness);
    return sqrtf(inner + (1 - inner) * chance(seed, CHANCE_RADIUS));
}

static float ball_radius(const EmitterShape *shape, uint32_t seed) {
    float hollow = 1 - shape->thickness, inner = hollow * hollow * hollow;
    float volume = inner + (1 - inner) * chance(seed, CHANCE_RADIUS), root = sqrtf(sqrtf(volume));
    for (int i = 0; i < 6 && root > 0; i++) root = (2 * root + volume / (root * root)) / 3; // Newton's cube root.
    return root;
}

static Outset from_round(const EmitterShape *shape, uint32_t seed, Vec2 around) {
    Vec3 outward = vec3(around.x, around.y, 0);
    float other = chance(seed, CHANCE_PLACE);
    if (shape->kind == FROM_SPHERE || shape->kind == FROM_HEMISPHERE) {
        Vec3 way = on_sphere(around, shape->kind == FROM_SPHERE ? 2 * other - 1 : other);
        return (Outset){.position = way * shape->radius * ball_radius(shape, seed), .direction = way};
    }
    float share = disc_radius(shape, seed);
    if (shape->kind == FROM_CIRCLE) return (Outset){.position = outward * shape->radius * share, .direction = outward};
    Vec2 tilt = circle_point(shape->kind == FROM_DOUGHNUT ? TURN * other : shape->angle);
    if (shape->kind == FROM_DOUGHNUT) {
        Vec3 way = outward * tilt.x + FORWARD * tilt.y;
        return (Outset){.position = outward * shape->radius + way * shape->tube_radius * share, .direction = way};
    }
    Vec3 way = vec3_normalise_or(outward * tilt.y * share + FORWARD * tilt.x, FORWARD);
    float along = shape->kind == FROM_CONE_VOLUME ? shape->length * other : 0;
    return (Outset){.position = outward * shape->radius * share + way * along, .direction = way};
}

// A shell has one axis at a face, and an edge has two.
static Outset from_box(const EmitterShape *shape, uint32_t seed) {
    Vec3 point = 0;
    int chosen = (int)(3 * chance(seed, CHANCE_RADIUS));
    for (int i = 0; i < 3; i++) {
        point[i] = chance(seed, CHANCE_PLACE + i) - 0.5f;
        if (shape->kind == (i == chosen ? FROM_BOX_SHELL : FROM_BOX_EDGES))
            point[i] = copysignf(0.5f - fabsf(point[i]) * shape->box_thickness[i], point[i]);
    }
    if (shape->kind == FROM_RECTANGLE) point.z = 0;
    return (Outset){.position = point, .direction = FORWARD};
}

static const uint32_t *triangle_corners(const EmitterShape *shape, size_t triangle) {
    return shape->mesh->indices + 3 * (shape->part.first_triangle + triangle);
}

void shape_measure(EmitterShape *shape, Arena *arena) {
    float *areas = ARENA_NEW(arena, float, shape->part.triangle_count);
    double total = 0;
    for (size_t i = 0; i < shape->part.triangle_count; i++) {
        Vec3 at[3];
        for (int n = 0; n < 3; n++)
            at[n] = vec3_load(shape->mesh->positions + 3 * (size_t)triangle_corners(shape, i)[n]);
        float area = vec3_length(vec3_cross(at[1] - at[0], at[2] - at[0]));
        areas[i] = (float)(total += shape->kind != FROM_MESH_TRIANGLES ? 1 : isfinite(area) ? area : 0);
    }
    shape->areas = areas;
}

static Outset from_vertex(const EmitterShape *shape, size_t vertex) {
    const Mesh *mesh = shape->mesh;
    Vec3 normal = vec3_load(mesh->normals + 3 * vertex);
    return (Outset){.position = vec3_load(mesh->positions + 3 * vertex) + normal * shape->normal_offset,
                    .direction = normal,
                    .colour = shape->takes_colours && mesh->colours
                                  ? vec3_extend(vec3_load(mesh->colours + 4 * vertex), mesh->colours[4 * vertex + 3])
                                  : shape->colour};
}

static Outset from_vertices(const EmitterShape *shape, float share) {
    double count = shape->part.vertex_count;
    return from_vertex(shape, shape->part.first_vertex + (size_t)maths_clamp(share * count + 1e-3, 0, count - 1));
}

static Outset from_triangles(const EmitterShape *shape, uint32_t seed, float share) {
    size_t low = 0;
    float wanted = share * shape->areas[shape->part.triangle_count - 1];
    for (size_t high = shape->part.triangle_count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (shape->areas[middle] <= wanted)
            low = middle + 1;
        else
            high = middle;
    }
    float out = shape->kind == FROM_MESH_EDGES ? 1 : sqrtf(chance(seed, CHANCE_PLACE));
    float across = chance(seed, CHANCE_PLACE + 1), weights[3] = {1 - out, out * across, out * (1 - across)};
    int first = (int)(3 * chance(seed, CHANCE_PLACE + 2));
    Outset outset = {};
    for (int i = 0; i < 3; i++) {
        Outset corner = from_vertex(shape, triangle_corners(shape, low)[(first + i) % 3]);
        outset.position += corner.position * weights[i];
        outset.direction += corner.direction * weights[i];
        outset.colour += corner.colour * weights[i];
    }
    return outset;
}

static Outset from_shape(const EmitterShape *shape, uint32_t seed, float share) {
    switch (shape->kind) {
    case FROM_BOX:
    case FROM_BOX_SHELL:
    case FROM_BOX_EDGES:
    case FROM_RECTANGLE: return from_box(shape, seed);
    case FROM_EDGE: return (Outset){.position = {shape->radius * (2 * share - 1), 0, 0}, .direction = {0, 1, 0}};
    case FROM_MESH_VERTICES: return from_vertices(shape, share);
    case FROM_MESH_EDGES:
    case FROM_MESH_TRIANGLES: return from_triangles(shape, seed, share);
    default: return from_round(shape, seed, circle_point(shape->arc * share));
    }
}

Outset shape_outset(const EmitterShape *shape, const Birth *birth, float phase) {
    if (shape->kind == FROM_POINT) return (Outset){.direction = FORWARD, .colour = 1};
    Outset outset = from_shape(shape, birth->seed, sweep_share(shape, birth, phase));
    Vec3 way = outset.direction;
    if (!shape->mesh) outset.colour = 1;
    if (shape->random_direction > 0)
        way += (any_direction(birth->seed, CHANCE_DIRECTION) - way) * shape->random_direction;
    if (shape->spherical_direction > 0)
        way += (vec3_normalise_or(outset.position, way) - way) * shape->spherical_direction;
    outset.position = placement_point(&shape->place, outset.position) * birth->shape_scale;
    if (shape->scatter > 0)
        outset.position +=
            any_direction(birth->seed, CHANCE_SCATTER) * (shape->scatter * chance(birth->seed, CHANCE_SCATTER + 2));
    outset.direction = quat_rotate(shape->place.rotation, vec3_normalise_or(way * shape->place.scale, way));
    return outset;
}
