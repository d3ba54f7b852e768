// Takes blend shapes from points to vertices. The work for a shape grows with what it moves, not with the mesh.
#include "renderer/import/model/assemble/surface.h"

typedef struct PointChange {
    Vec3 position, normal;
    Vec3 area;      // What the triangles about it gain.
    uint32_t frame; // The last one to touch it.
} PointChange;

typedef struct Shaping {
    const Surface *surface;
    Buckets vertices, tips; // Of each point.
    Vec3 *areas;            // Of the triangles about each point.
    PointChange *changes;
    uint32_t *triangle_frames; // The last one to turn each triangle.
    uint32_t frame;
    LIST(uint32_t) touched;
} Shaping;

static PointChange *touch(Shaping *shaping, uint32_t point) {
    PointChange *change = &shaping->changes[point];
    if (change->frame != shaping->frame) {
        *change = (PointChange){.frame = shaping->frame};
        *LIST_PUSH(shaping->surface->arena, shaping->touched) = point;
    }
    return change;
}

static Vec3 triangle_area(const Vec3 p[3]) { return vec3_cross(p[1] - p[0], p[2] - p[0]); }

static void measure_points(Shaping *shaping) {
    const Surface *surface = shaping->surface;
    const Polygons *polygons = &surface->polygons;
    uint32_t *points = ARENA_NEW(surface->arena, uint32_t, surface->tip_count);
    shaping->areas = ARENA_NEW(surface->arena, Vec3, polygons->point_count);
    for (size_t tip = 0; tip < surface->tip_count; tip += 3) {
        Vec3 p[3];
        for (size_t i = 0; i < 3; i++) p[i] = corner_position(polygons, surface->triangles[tip + i]);
        for (size_t i = tip; i < tip + 3; i++) {
            points[i] = polygons->corners[surface->triangles[i]];
            shaping->areas[points[i]] += triangle_area(p);
        }
    }
    shaping->tips = buckets_sort(surface->arena, points, surface->tip_count, polygons->point_count);
    shaping->triangle_frames = ARENA_NEW(surface->arena, uint32_t, surface->tip_count / 3);
}

static void turn_triangle(Shaping *shaping, size_t triangle) {
    if (shaping->triangle_frames[triangle] == shaping->frame) return;
    shaping->triangle_frames[triangle] = shaping->frame;
    const Polygons *polygons = &shaping->surface->polygons;
    PointChange *changes[3];
    Vec3 before[3], after[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t corner = shaping->surface->triangles[3 * triangle + i];
        changes[i] = touch(shaping, polygons->corners[corner]);
        before[i] = corner_position(polygons, corner);
        after[i] = before[i] + changes[i]->position;
    }
    Vec3 gain = triangle_area(after) - triangle_area(before);
    for (int i = 0; i < 3; i++) changes[i]->area += gain;
}

// The normals that exporters save with an FBX's shapes are often zero or noise, so Unity works them out.
static void turn_normals(Shaping *shaping) {
    if (!shaping->areas) measure_points(shaping);
    for (size_t i = 0, moved = shaping->touched.count; i < moved; i++) {
        const uint32_t *span = shaping->tips.starts + shaping->touched.items[i];
        for (uint32_t at = span[0]; at < span[1]; at++) turn_triangle(shaping, shaping->tips.items[at] / 3);
    }
    for (size_t i = 0; i < shaping->touched.count; i++) {
        PointChange *change = &shaping->changes[shaping->touched.items[i]];
        Vec3 area = shaping->areas[shaping->touched.items[i]], before = vec3_normalise(area);
        change->normal = vec3_normalise_or(area + change->area, before) - before;
    }
}

static void move_points(Shaping *shaping, const PointFrame *frame) {
    shaping->frame++;
    shaping->touched.count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        Vec3 position = vec3_load(frame->positions + 3 * i);
        Vec3 normal = frame->normals ? vec3_load(frame->normals + 3 * i) : 0;
        if (__builtin_reduce_and((position == 0) & (normal == 0))) continue;
        PointChange *change = touch(shaping, frame->points ? frame->points[i] : (uint32_t)i);
        change->position = position;
        change->normal = normal;
    }
    if (shaping->surface->polygons.shapes_turn_normals) turn_normals(shaping);
}

static ShapeFrame list_deltas(const Shaping *shaping, Mat4 normal_matrix, Arena *lasting) {
    const uint32_t *starts = shaping->vertices.starts;
    uint32_t count = 0;
    for (size_t i = 0; i < shaping->touched.count; i++)
        count += starts[shaping->touched.items[i] + 1] - starts[shaping->touched.items[i]];
    ShapeDelta *deltas = ARENA_NEW(lasting, ShapeDelta, count), *next = deltas;
    for (size_t i = 0; i < shaping->touched.count; i++) {
        uint32_t point = shaping->touched.items[i];
        ShapeDelta delta;
        vec3_store(delta.position,
                   mat4_direction(shaping->surface->polygons.to_unity, shaping->changes[point].position));
        vec3_store(delta.normal, mat4_direction(normal_matrix, shaping->changes[point].normal));
        for (uint32_t at = starts[point]; at < starts[point + 1]; at++) {
            delta.vertex = shaping->vertices.items[at];
            *next++ = delta;
        }
    }
    return (ShapeFrame){.delta_count = count, .deltas = deltas};
}

void surface_convert_shapes(const Surface *surface, const uint32_t *points, Mat4 normal_matrix, Arena *lasting,
                            Mesh *mesh) {
    const Polygons *polygons = &surface->polygons;
    Shaping shaping = {.surface = surface,
                       .vertices = buckets_sort(surface->arena, points, mesh->vertex_count, polygons->point_count),
                       .changes = ARENA_NEW(surface->arena, PointChange, polygons->point_count)};
    BlendShape *shapes = ARENA_NEW(lasting, BlendShape, polygons->shapes.count);
    for (size_t s = 0; s < polygons->shapes.count; s++) {
        const PointShape *shape = &polygons->shapes.items[s];
        ShapeFrame *frames = ARENA_NEW(lasting, ShapeFrame, shape->frames.count);
        for (size_t i = 0; i < shape->frames.count; i++) {
            move_points(&shaping, &shape->frames.items[i]);
            frames[i] = list_deltas(&shaping, normal_matrix, lasting);
            frames[i].weight = shape->frames.items[i].weight;
        }
        shapes[s] = (BlendShape){.name = shape->name, .frame_count = (uint32_t)shape->frames.count, .frames = frames};
    }
    mesh->shapes = shapes;
    mesh->shape_count = (uint32_t)polygons->shapes.count;
}
