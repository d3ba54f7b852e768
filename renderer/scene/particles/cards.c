// Every kind is a small mesh placed by three axes. A card is a unit square that faces -Z.
#include "renderer/scene/particles/cards.h"

#include "renderer/scene/particles/streams.h"

#include <stdlib.h>
#include <string.h>

static const Vec3 RIGHT = {1, 0, 0}, UP = {0, 1, 0}, FORWARD = {0, 0, 1};
static const Vec2 CORNERS[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

typedef struct Axes {
    Vec3 x, y, z;
} Axes;

static Vec3 along_axes(const Axes *axes, Vec3 v) { return axes->x * v.x + axes->y * v.y + axes->z * v.z; }

static Axes axes_of(Vec4 rotation) {
    return (Axes){quat_rotate(rotation, RIGHT), quat_rotate(rotation, UP), quat_rotate(rotation, FORWARD)};
}

static Axes axes_within(const Axes *outer, Axes inner) {
    return (Axes){along_axes(outer, inner.x), along_axes(outer, inner.y), along_axes(outer, inner.z)};
}

static Axes axes_towards(Vec3 forward, Vec3 up) {
    Vec3 z = vec3_normalise_or(forward, FORWARD), x = vec3_normalise_or(vec3_cross(up, z), RIGHT);
    return (Axes){x, vec3_cross(z, x), z};
}

static Vec4 turn_about(Vec3 axis, float radians) {
    Vec2 half = circle_point(radians / 2);
    return vec3_extend(axis * half.y, half.x);
}

// A card with a positive rotation turns clockwise. A mesh with only one angle tumbles across the way that it started.
static Axes own_turn(const ParticleSystem *system, const Particle *particle) {
    bool is_mesh = system->look.kind == CARD_MESH;
    Vec3 angles = is_mesh ? particle->rotation : -particle->rotation;
    if (system->start_rotation.separate || system->spin.separate || system->spin_by_speed.separate)
        return axes_of(quat_multiply(turn_about(UP, angles.y),
                                     quat_multiply(turn_about(RIGHT, angles.x), turn_about(FORWARD, angles.z))));
    if (is_mesh && system->shape.kind != FROM_POINT && !system->shape.aligns)
        return axes_of(turn_about(vec3_normalise_or(vec3_cross(FORWARD, particle->heading), UP), angles.z));
    Vec2 turn = angles.z == 0 ? (Vec2){1, 0} : circle_point(angles.z);
    return (Axes){{turn.x, turn.y, 0}, {-turn.y, turn.x, 0}, FORWARD};
}

static Axes facing_axes(const ParticleSystem *system, const Particle *particle, const ParticleViewer *viewer) {
    const ParticleLook *look = &system->look;
    if (look->kind == CARD_HORIZONTAL) return (Axes){RIGHT, FORWARD, -UP};
    if (look->kind == CARD_VERTICAL) return axes_towards(viewer->forward * vec3(1, 0, 1), UP);
    if (system->shape.aligns && look->facing != FACE_VELOCITY) {
        Axes frame = axes_of(particle->frame);
        return axes_within(&frame, axes_towards(particle->heading, UP));
    }
    switch (look->facing) {
    case FACE_WORLD: return (Axes){RIGHT, UP, FORWARD};
    case FACE_EMITTER: return axes_of(particle->frame);
    case FACE_CAMERA: return axes_towards(particle->position - viewer->position, look->stays_upright ? UP : viewer->up);
    case FACE_VELOCITY: return axes_towards(particle->velocity, UP);
    default:
        return look->stays_upright ? axes_towards(viewer->forward, UP)
                                   : (Axes){viewer->right, viewer->up, viewer->forward};
    }
}

// From the small mesh to the world.
typedef struct Card {
    Vec3 centre;
    Axes axes;
} Card;

static Vec3 size_on_screen(const ParticleLook *look, const Particle *particle, const ParticleViewer *viewer) {
    float depth = vec3_dot(particle->position - viewer->position, viewer->forward);
    float view = viewer->width * (viewer->orthographic ? 1 : depth);
    float own = fmaxf(fabsf(particle->size.x * particle->scale.x), fabsf(particle->size.y * particle->scale.y));
    if (look->kind == CARD_MESH || !(own > 0 && view > 0)) return particle->size;
    float most = viewer->most_size > 0 ? viewer->most_size : look->most_size;
    return particle->size * (fminf(fmaxf(own, look->least_size * view), most * view) / own);
}

// The left of its texture is at the particle, and the rest trails behind.
static Card stretched_card(const ParticleLook *look, const Particle *particle, Vec3 size,
                           const ParticleViewer *viewer) {
    float speed = vec3_length(particle->velocity), scale = fabsf(particle->scale.x);
    Vec3 back = speed > 0 ? -particle->velocity / speed : 0, ray = viewer_ray(viewer, particle->position);
    Vec3 side = vec3_normalise_or(vec3_cross(ray, back), viewer->up);
    Vec3 length = back * (size.y * scale * look->length_by_size + speed * look->length_by_speed);
    Card card = {.axes = {length, side * size.x * scale, vec3_normalise(vec3_cross(back, side))}};
    card.centre = particle->position + (look->is_centred ? 0 : length / 2) + card.axes.y * look->pivot.x -
                  back * (look->pivot.y * size.y * scale * 2);
    return card;
}

static Card place_card(const ParticleSystem *system, const Particle *particle, const ParticleViewer *viewer) {
    const ParticleLook *look = &system->look;
    Vec3 size = size_on_screen(look, particle, viewer), pivot = look->pivot;
    if (look->kind == CARD_STRETCHED) return stretched_card(look, particle, size, viewer);
    // Unity measures these two from corner to corner.
    if (look->kind == CARD_HORIZONTAL || look->kind == CARD_VERTICAL) size *= (float)M_SQRT1_2;
    Axes outer = facing_axes(system, particle, viewer), own = own_turn(system, particle);
    outer = (Axes){outer.x * particle->scale.x, outer.y * particle->scale.y, outer.z * particle->scale.z};
    Card card = {.axes = axes_within(&outer, (Axes){own.x * size.x, own.y * size.y, own.z * size.z})};
    if (look->kind == CARD_MESH) {
        Bounds bounds = look->meshes[particle_mesh(look, particle->seed)]->bounds;
        pivot *= (bounds.high - bounds.low) * vec3(1, 1, -1);
    }
    card.centre = particle->position + along_axes(&card.axes, pivot);
    return card;
}

typedef struct CardWriter {
    const ParticleSystem *system;
    StreamLayout layout;
    Mesh *mesh;
    // Of the particle in hand.
    SheetFrame frame;
    Vec3 flip;
    Vec4 colour;
    float streams[MOST_STREAM_FLOATS + 4];
} CardWriter;

// With blending, the second set is the first one's place in the next frame.
static void add_vertex(const CardWriter *writer, const BuiltVertex *vertex, const Vec2 uvs[static MESH_UV_SETS],
                       uint32_t id) {
    const StreamLayout *layout = &writer->layout;
    float *streams = geometry_add_vertex(writer->mesh, vertex);
    if (layout->floats > 2 || layout->uvs[0] < 0) memcpy(streams, writer->streams, layout->floats * sizeof(float));
    for (int set = 0; set < MESH_UV_SETS; set++) {
        if (layout->uvs[set] < 0) continue;
        bool is_next = set == 1 && layout->blends;
        Vec4 area = is_next ? writer->frame.next.area : writer->frame.now.area;
        Vec2 uv = uvs[is_next ? 0 : set];
        if (is_next || writer->system->sheet.uv_sets >> set & 1) uv = area.xy + uv * area.zw;
        memcpy(streams + layout->uvs[set], &uv, sizeof uv);
    }
    if (layout->vertex_id >= 0) streams[layout->vertex_id] = (float)id;
}

static void add_card(const CardWriter *writer, const Card *card) {
    float flatness = writer->system->look.flatness;
    uint32_t first = writer->mesh->vertex_count;
    Vec3 normal = vec3_normalise(vec3_cross(card->axes.y, card->axes.x));
    BuiltVertex vertex = {
        .normal = normal, .tangent = vec3_extend(vec3_normalise(card->axes.x), -1), .colour = writer->colour};
    for (uint32_t i = 0; i < 4; i++) {
        Vec2 place = (CORNERS[i] - 0.5f) * writer->frame.now.size + writer->frame.now.shift;
        Vec2 uv = (CORNERS[i] - 0.5f) * writer->flip.xy + 0.5f;
        Vec3 out = card->axes.x * place.x + card->axes.y * place.y;
        vertex.position = card->centre + out;
        if (flatness < 1) vertex.normal = vec3_normalise(normal * flatness + vec3_normalise(out) * (1 - flatness));
        add_vertex(writer, &vertex, (Vec2[]){uv, uv, uv, uv}, i);
    }
    geometry_add_triangle(writer->mesh, first, first + 1, first + 2);
    geometry_add_triangle(writer->mesh, first, first + 2, first + 3);
}

static void add_copy(const CardWriter *writer, const Card *card, const Mesh *source) {
    uint32_t first = writer->mesh->vertex_count;
    Axes axes = {card->axes.x * writer->flip.x, card->axes.y * writer->flip.y, card->axes.z * writer->flip.z};
    Axes normals = {vec3_cross(axes.y, axes.z), vec3_cross(axes.z, axes.x), vec3_cross(axes.x, axes.y)};
    float hand = vec3_dot(normals.x, axes.x) < 0 ? -1 : 1;
    for (size_t i = 0; i < source->vertex_count; i++) {
        BuiltVertex vertex = {.position = card->centre + along_axes(&axes, vec3_load(source->positions + 3 * i)),
                              .normal = vec3_normalise(along_axes(&normals, vec3_load(source->normals + 3 * i))) * hand,
                              .colour = writer->colour};
        if (source->colours)
            vertex.colour *= vec3_extend(vec3_load(source->colours + 4 * i), source->colours[4 * i + 3]);
        if (source->tangents)
            vertex.tangent = vec3_extend(vec3_normalise(along_axes(&axes, vec3_load(source->tangents + 4 * i))),
                                         source->tangents[4 * i + 3] * hand);
        Vec2 uvs[MESH_UV_SETS], uv = 0;
        for (int set = 0; set < MESH_UV_SETS; set++)
            uvs[set] = uv = source->uvs[set] ? (Vec2){source->uvs[set][2 * i], source->uvs[set][2 * i + 1]} : uv;
        add_vertex(writer, &vertex, uvs, (uint32_t)i);
    }
    for (const uint32_t *at = source->indices; at < source->indices + 3 * (size_t)source->triangle_count; at += 3)
        geometry_add_triangle(writer->mesh, first + at[0], first + at[hand < 0 ? 2 : 1], first + at[hand < 0 ? 1 : 2]);
}

static void add_particle(CardWriter *writer, const Particle *particle, size_t index, const ParticleViewer *viewer) {
    const ParticleSystem *system = writer->system;
    const ParticleLook *look = &system->look;
    Card card = place_card(system, particle, viewer);
    writer->frame = particle_frame(system, particle);
    writer->colour = geometry_colour(particle->colour, look->to_linear);
    for (int i = 0; i < 3; i++)
        writer->flip[i] = look->flip[i] > 0 && chance(particle->seed, CHANCE_FLIP + i) < look->flip[i] ? -1 : 1;
    streams_fill(system, &writer->layout, particle, writer->frame.number, index, writer->streams);
    if (look->kind == CARD_MESH)
        add_copy(writer, &card, look->meshes[particle_mesh(look, particle->seed)]);
    else
        add_card(writer, &card);
}

// The lowest is drawn first.
typedef struct CardTurn {
    float key;
    uint32_t index;
} CardTurn;

static int compare_turns(const void *left, const void *right) {
    const CardTurn *a = left, *b = right;
    return a->key != b->key ? a->key < b->key ? -1 : 1 : (a->index < b->index) - (a->index > b->index);
}

static float sort_key(CardOrder order, const Particle *particle, const ParticleViewer *viewer) {
    Vec3 offset = particle->position - viewer->position;
    bool by_depth = order == ORDER_DEPTH || order == ORDER_DEPTH_REVERSED || viewer->orthographic;
    if (order == ORDER_OLDEST_IN_FRONT) return particle->age;
    if (order == ORDER_YOUNGEST_IN_FRONT) return -particle->age;
    float far = vec3_dot(offset, by_depth ? viewer->forward : offset);
    return isnan(far) ? 0 : order >= ORDER_DISTANCE_REVERSED ? far : -far;
}

static MeshSize size_of(const ParticleLook *look, size_t count, const Mesh *each) {
    StreamLayout layout = streams_lay_out(look);
    return (MeshSize){.vertices = count * (each ? each->vertex_count : 4),
                      .triangles = count * (each ? each->triangle_count : 2),
                      .stream_floats = layout.floats};
}

static MeshSize largest_size(const ParticleLook *look, size_t count) {
    MeshSize size = size_of(look, count, look->kind == CARD_MESH ? look->meshes[0] : NULL);
    for (uint32_t i = 1; look->kind == CARD_MESH && i < look->mesh_count; i++) {
        MeshSize other = size_of(look, count, look->meshes[i]);
        if (other.vertices > size.vertices) size.vertices = other.vertices;
        if (other.triangles > size.triangles) size.triangles = other.triangles;
    }
    return size;
}

MeshSize cards_most(const ParticleSystem *system) { return largest_size(&system->look, system->schedule.most_alive); }

const Mesh *cards_mesh(const ParticleSystem *system, Playing *playing, const ParticleViewer *viewer) {
    const ParticleLook *look = &system->look;
    ParticleList particles = particles_alive(system, playing);
    CardTurn *turns = ARENA_NEW(playing->arena, CardTurn, particles.count);
    for (size_t i = 0; i < particles.count; i++) {
        size_t index = particles.count - 1 - i;
        turns[i] =
            (CardTurn){look->order ? sort_key(look->order, &particles.items[index], viewer) : 0, (uint32_t)index};
    }
    if (look->order) qsort(turns, particles.count, sizeof *turns, compare_turns);
    CardWriter writer = {.system = system,
                         .layout = streams_lay_out(look),
                         .mesh = geometry_begin(largest_size(look, particles.count), playing->arena)};
    for (size_t i = 0; i < particles.count; i++) add_particle(&writer, &particles.items[turns[i].index], i, viewer);
    return geometry_end(writer.mesh);
}

Bounds card_bounds(const ParticleSystem *system, const Particle *particle) {
    static const ParticleViewer ANY = {.right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, 1}, .orthographic = true};
    const ParticleLook *look = &system->look;
    Card card = place_card(system, particle, &ANY);
    Bounds own = look->kind == CARD_MESH ? look->meshes[particle_mesh(look, particle->seed)]->bounds
                                         : (Bounds){{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}};
    Vec3 half = (own.high - own.low) / 2, centre = card.centre + along_axes(&card.axes, bounds_centre(own));
    Vec3 x = card.axes.x * half.x, y = card.axes.y * half.y, z = card.axes.z * half.z;
    // That of the ellipsoid within it, since corners are seldom seen.
    Vec3 squares = x * x + y * y + z * z, reach = vec3(sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z));
    bool turns_to_us = look->kind == CARD_VERTICAL || (look->kind == CARD_BILLBOARD && !system->shape.aligns &&
                                                       (look->facing == FACE_VIEW || look->facing == FACE_CAMERA));
    if (turns_to_us) reach.z = reach.x;
    return (Bounds){centre - reach, centre + reach};
}
