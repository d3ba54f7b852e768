// A strip is a row of cross sections. Round corners and caps are more of them, at one point or beyond an end.
#include "renderer/scene/particles/strips.h"

#include "renderer/scene/particles/shape.h"

void strips_add_point(Strips *strips, StripPoint point) {
    Vec3 step = strips->points.count ? point.position - strips->points.items[strips->points.count - 1].position : 1;
    float squared = vec3_dot(step, step), sum = point.position.x + point.position.y + point.position.z;
    if (squared > 1e-12f && isfinite(sum)) *LIST_PUSH(strips->arena, strips->points) = point;
}

static void add_section(Strips *strips, StripSection section) { *LIST_PUSH(strips->arena, strips->sections) = section; }

// `outward` is 1 long. The sections run from the tip inwards at the head, and outwards at the tail.
static void add_cap(Strips *strips, StripSection end, Vec3 outward, bool is_head) {
    uint32_t steps = strips->look->cap_steps;
    for (uint32_t i = 0; i < steps; i++) {
        Vec2 round = circle_point((float)(MATHS_PI / 2) * (float)(is_head ? steps - i : i + 1) / (float)steps);
        StripSection section = end;
        section.centre += outward * (vec3_length(end.across) * round.y);
        section.across *= round.x;
        section.v_reach *= round.x;
        add_section(strips, section);
    }
}

// `in` and `out` are the directions of the pieces that meet there.
static void add_joint(Strips *strips, StripSection section, Vec3 in, Vec3 out, float width) {
    Vec3 ray =
        vec3_dot(strips->facing, strips->facing) > 0 ? strips->facing : viewer_ray(strips->viewer, section.centre);
    Vec3 before = vec3_normalise_or(vec3_cross(ray, in), strips->viewer->up),
         after = vec3_normalise_or(vec3_cross(ray, out), before);
    uint32_t steps =
        vec3_dot(before, after) < 0.999f && strips->look->corner_steps ? strips->look->corner_steps + 1 : 0;
    section.normal = -vec3_normalise(ray);
    for (uint32_t i = 0; i <= steps; i++) {
        float share = steps ? (float)i / (float)steps : 0.5f;
        section.across = vec3_normalise_or(before + (after - before) * share, before) * (width / 2);
        add_section(strips, section);
    }
}

static float texture_place(const StripLook *look, float distance, float length, size_t index, size_t pieces) {
    switch (look->texture) {
    case STRIP_TILE: return distance;
    case STRIP_DISTRIBUTE: return (float)index / (float)pieces;
    case STRIP_REPEAT: return (float)index;
    default: return distance / length;
    }
}

// A loop's last point is its first again.
static void add_sections(Strips *strips, const StripPoint *points, size_t pieces, uint32_t seed) {
    const StripLook *look = strips->look;
    float length = 0, distance = 0;
    for (size_t i = 0; i < pieces; i++) length += vec3_length(points[i + 1].position - points[i].position);
    for (size_t i = 0; i <= pieces; i++) {
        size_t before = i ? i - 1 : look->loops ? pieces - 1 : 0, after = i < pieces ? i : look->loops ? 0 : pieces - 1;
        Vec3 in = points[before + 1].position - points[before].position,
             out = points[after + 1].position - points[after].position;
        if (i) distance += vec3_length(in);
        Vec4 colour = points[i].colour * ranged_colour(&look->colour, distance / length, seed, CHANCE_TRAIL_LOOK);
        StripSection section = {.centre = points[i].position,
                                .colour = geometry_colour(colour, look->to_linear),
                                .u = texture_place(look, distance, length, i, pieces) * look->texture_scale.x,
                                .v_reach = 0.5f};
        add_joint(strips, section, in, out,
                  points[i].width * ranged_value(&look->width, distance / length, seed, CHANCE_TRAIL_LOOK));
        if (look->loops || !look->cap_steps || (i && i < pieces)) continue;
        StripSection end = strips->sections.items[strips->sections.count - 1];
        strips->sections.count -= !i;
        add_cap(strips, end, vec3_normalise(i ? in : -out), !i);
        if (!i) add_section(strips, end);
    }
}

void strips_end_strip(Strips *strips, uint32_t seed) {
    size_t first = strips->sections.count;
    if (strips->points.count > 1) {
        if (strips->look->loops) strips_add_point(strips, strips->points.items[0]);
        add_sections(strips, strips->points.items, strips->points.count - 1, seed);
        strips->sections.items[first].starts = true;
    }
    strips->points.count = 0;
}

static MeshSize size_of_sections(size_t count) {
    return (MeshSize){.vertices = 2 * count, .triangles = 2 * count, .stream_floats = 2};
}

MeshSize strips_size(const StripLook *look, size_t strip_count, size_t points_each) {
    size_t each = look->corner_steps ? look->corner_steps + 2 : 1;
    return size_of_sections(strip_count * ((points_each + 1) * each + 2 * (size_t)look->cap_steps));
}

const Mesh *strips_mesh(const Strips *strips) {
    Mesh *mesh = geometry_begin(size_of_sections(strips->sections.count), strips->arena);
    for (size_t i = 0; i < strips->sections.count; i++) {
        const StripSection *section = &strips->sections.items[i];
        uint32_t first = mesh->vertex_count;
        BuiltVertex vertex = {.normal = section->normal,
                              .tangent = vec3_extend(vec3_normalise(vec3_cross(section->normal, section->across)), -1),
                              .colour = section->colour};
        for (int side = 1; side >= -1; side -= 2) {
            vertex.position = section->centre + section->across * (float)side;
            float *uv = geometry_add_vertex(mesh, &vertex);
            uv[0] = section->u;
            uv[1] = (0.5f + section->v_reach * (float)side) * strips->look->texture_scale.y;
        }
        if (section->starts) continue;
        geometry_add_triangle(mesh, first - 2, first, first + 1);
        geometry_add_triangle(mesh, first - 2, first + 1, first - 1);
    }
    return geometry_end(mesh);
}
