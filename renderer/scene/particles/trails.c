// A trail is not remembered: its path is followed again, at times that are fixed so that its points stay where they
// are.
#include "renderer/scene/particles/trails.h"

#include "renderer/scene/particles/particle.h"
#include "renderer/scene/particles/schedule.h"
#include "renderer/scene/particles/strips.h"

enum { MOST_TRAIL_PIECES = 48, MOST_LINE_PIECES = 512, POINTS_A_SECOND = 60 };

// The times of a path's points: both its ends, and the multiples of `step` between them.
typedef struct PathTimes {
    double from, to, step, first;
    size_t count;
} PathTimes;

static PathTimes path_times(double from, double to, double longest, size_t most_pieces) {
    double step = fmax(1.0 / POINTS_A_SECOND, longest / (double)most_pieces), first = floor(from / step);
    size_t count = (size_t)maths_clamp(ceil(to / step) - first, 1, (double)most_pieces + 1) + 1;
    return (PathTimes){.from = from, .to = to, .step = step, .first = first, .count = count};
}

static double path_time(const PathTimes *times, size_t index) {
    return !index ? times->from : index + 1 == times->count ? times->to : (times->first + (double)index) * times->step;
}

// `path` runs from the tail. Points nearer than `spacing` to the one before are left out.
static void add_path(Strips *strips, const Vec3 *path, size_t count, float spacing, StripPoint point) {
    for (size_t i = count; i--;) {
        if (i && i + 1 < count && vec3_length(path[i] - point.position) < spacing) continue;
        point.position = path[i];
        strips_add_point(strips, point);
    }
}

static StripPoint head_of(const TrailModule *trail, const Particle *particle) {
    Vec4 tint = ranged_colour(&trail->tint, particle->progress, particle->seed, CHANCE_TRAIL_LOOK);
    return (StripPoint){.position = particle->position,
                        .colour = trail->takes_colour ? tint * particle->colour : tint,
                        .width = fabsf(particle->scale.x) * (trail->width_by_size ? particle->size.x : 1)};
}

typedef struct Trailing {
    const ParticleSystem *system;
    Playing *playing;
    Strips strips;
} Trailing;

static bool add_trail(void *context, const Birth *birth) {
    Trailing *trailing = context;
    const ParticleSystem *system = trailing->system;
    const TrailModule *trail = &system->trail;
    if (chance(birth->seed, CHANCE_TRAIL) >= trail->share) return true;
    Flight flight;
    flight_begin(&flight, system, birth);
    float age = (float)(trailing->playing->now - birth->time), end = system->ring ? age : fminf(age, birth->lifetime);
    float seconds = birth->lifetime * ranged_value(&trail->lifetime, flight.phase, birth->seed, CHANCE_TRAIL_LOOK) *
                    (trail->lifetime_by_size ? flight.size.x : 1);
    if (!(age - seconds < end)) return true;
    PathTimes times = path_times(fmaxf(age - seconds, 0), end, fminf(seconds, fmaxf(2 * age, 8)), MOST_TRAIL_PIECES);
    bool is_left_behind = trail->in_world && !system->in_world && system->anchor.moves && !system->is_sub_emitter;
    Vec3 path[MOST_TRAIL_PIECES + 2];
    for (size_t i = 0; i < times.count; i++) {
        double when = path_time(&times, i);
        Placement frame = is_left_behind ? system_frame(system, trailing->playing, birth->time + when) : birth->frame;
        path[i] = placement_point(&frame, flight_at(&flight, (float)when).position);
    }
    Particle particle = particle_at(&flight, end);
    add_path(&trailing->strips, path, times.count, trail->spacing * fabsf(particle.scale.x), head_of(trail, &particle));
    strips_end_strip(&trailing->strips, birth->seed);
    return true;
}

// Each ribbon takes every so-many-th particle, from the latest.
static void join_particles(Trailing *trailing, const Particle *particles, size_t count) {
    const ParticleSystem *system = trailing->system;
    const TrailModule *trail = &system->trail;
    for (uint32_t ribbon = 0; ribbon < trail->ribbons && ribbon < count; ribbon++) {
        StripPoint start = head_of(trail, &particles[ribbon]);
        start.position = anchor_place(&system->anchor, trailing->playing, trailing->playing->now).position;
        if (trail->attaches && !system->is_sub_emitter) strips_add_point(&trailing->strips, start);
        for (size_t i = ribbon; i < count; i += trail->ribbons)
            strips_add_point(&trailing->strips, head_of(trail, &particles[i]));
        strips_end_strip(&trailing->strips, system->seed);
    }
}

// The children of one parent are found together.
static void add_ribbons(Trailing *trailing) {
    ParticleList all = particles_alive(trailing->system, trailing->playing);
    for (size_t first = 0, end = 1; end <= all.count; end++) {
        if (end < all.count &&
            (!trailing->system->trail.splits || all.items[end].parent_seed == all.items[first].parent_seed))
            continue;
        join_particles(trailing, all.items + first, end - first);
        first = end;
    }
}

const Mesh *trails_mesh(const ParticleSystem *system, Playing *playing, const ParticleViewer *viewer) {
    Trailing trailing = {.system = system,
                         .playing = playing,
                         .strips = {.look = &system->trail.look, .viewer = viewer, .arena = playing->arena}};
    if (system->trail.ribbons)
        add_ribbons(&trailing);
    else
        births_visit_present(system, playing, system_linger(system) / system->schedule.longest_life, add_trail,
                             &trailing);
    return strips_mesh(&trailing.strips);
}

MeshSize trails_most(const ParticleSystem *system) {
    const TrailModule *trail = &system->trail;
    if (trail->ribbons) return strips_size(&trail->look, 1, system->schedule.most_alive);
    double points = ranged_most(&trail->lifetime) * system->schedule.longest_life * POINTS_A_SECOND;
    return strips_size(&trail->look, (size_t)ceilf((float)system->schedule.most_alive * trail->share),
                       (size_t)fmin(points, MOST_TRAIL_PIECES) + 2);
}

const Mesh *line_mesh(const Line *line, Playing *playing, const ParticleViewer *viewer) {
    Placement place = anchor_place(&line->anchor, playing, playing->now);
    Strips strips = {.look = &line->look, .viewer = viewer, .arena = playing->arena};
    StripPoint point = {.colour = 1, .width = 1};
    if (line->faces_anchor) strips.facing = quat_rotate(place.rotation, vec3(0, 0, 1));
    for (size_t i = 0; i < line->point_count; i++) {
        point.position = line->in_world ? line->points[i] : placement_point(&place, line->points[i]);
        strips_add_point(&strips, point);
    }
    if (line->seconds > 0 && line->anchor.moves && playing->now > 0) {
        PathTimes times =
            path_times(fmax(playing->now - line->seconds, 0), playing->now, line->seconds, MOST_LINE_PIECES);
        Vec3 *path = ARENA_NEW(playing->arena, Vec3, times.count);
        for (size_t i = 0; i < times.count; i++)
            path[i] = anchor_place(&line->anchor, playing, path_time(&times, i)).position;
        add_path(&strips, path, times.count, line->spacing, point);
    }
    strips_end_strip(&strips, 0);
    return strips_mesh(&strips);
}

MeshSize line_most(const Line *line) {
    return strips_size(&line->look, 1, line->seconds > 0 ? MOST_LINE_PIECES + 2 : line->point_count);
}
