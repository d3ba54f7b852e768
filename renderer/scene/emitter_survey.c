// Looks at a sample of the particles at times all through one cycle. Their outline leaves out the faintest strays,
// which would otherwise shrink a framed effect to a speck.
#include "renderer/scene/emitters.h"

#include "renderer/scene/particles/cards.h"
#include "renderer/scene/particles/schedule.h"

#include <stdlib.h>

enum { SURVEY_TIMES = 24, SAMPLES_A_TIME = 1024, FEWEST_SAMPLES = 4, MOST_SAMPLES = 128, LONGEST_WARMING = 600 };
static const float STRAYS = 0.025f, SPECK = 0.008f, SHORTEST_LOOP = 0.5f;

typedef struct ParticleSample {
    Bounds bounds;
    float weight, key;
} ParticleSample;

typedef struct ParticleSurvey {
    Scene *scene;
    Arena *arena;
    double each; // How many samples a system gets at each time.
    LIST(ParticleSample) samples;
    double fullness[SURVEY_TIMES];

    Object *object;
    Playing *playing;
    size_t time_index, present;
} ParticleSurvey;

// How long a looping system takes to fill.
static double filling_time(const ParticleSystem *system) {
    double own = fmax(system->schedule.delay + system_linger(system), 0);
    if (system->ring) own = fmaxf(system->duration, system->schedule.longest_life);
    return own + (system->triggers.count ? filling_time(system->triggers.items->parent) : 0);
}

static void find_cycle(SceneParticles *particles) {
    double loop = 0, warming = 0;
    for (size_t i = 0; i < particles->systems.count; i++) {
        const ParticleSystem *system = particles->systems.items[i], *root = system_root(system);
        const Schedule *schedule = &system->schedule;
        if (!schedule->most_alive) continue;
        double duration = root->duration / root->speed, end = schedule->end / root->speed;
        if (!system->ring) end += (system_linger(system) - schedule->longest_life) / root->speed;
        if (root->schedule.end / root->speed <= LONGEST_SHOW_SECONDS) {
            particles->life = fmax(particles->life, fmin(end, LONGEST_SHOW_SECONDS));
            continue;
        }
        loop = fmax(loop, duration * ceil(SHORTEST_LOOP / duration));
        warming = fmax(warming, root->loops ? filling_time(system) / root->speed : 0);
    }
    particles->cycle = fmin(fmax(loop, particles->life), LONGEST_SHOW_SECONDS);
    particles->all_end = !loop;
    if (particles->life > 0) particles->life = particles->cycle;
    if (warming > 0) particles->warm = ceil(fmin(warming, LONGEST_WARMING) / particles->cycle) * particles->cycle;
}

// Bursts change fastest at first.
double particles_sample_time(const SceneParticles *particles, double share) {
    return particles->warm + particles->cycle * share * (0.25 + 0.75 * share);
}

static double survey_time(const ParticleSurvey *survey, size_t index) {
    return particles_sample_time(&survey->scene->particles, ((double)index + 0.5) / SURVEY_TIMES);
}

static bool count_particle(void *context, const Birth *) { return ++((ParticleSurvey *)context)->present; }

// Debris is made to land on a floor. With none it may fall for hundreds of metres, which no frame should follow.
static bool has_fallen_away(Flight *flight, float age) {
    enum { SIZES = 30 };
    float pull = vec3_length(flight->gravity), thrown = vec3_dot(flight->first.momentum, flight->first.momentum) / 2;
    float fallen = vec3_dot(flight_at(flight, age).position - flight->first.position, flight->gravity);
    return fallen > thrown + SIZES * fabsf(flight->size.x) * pull;
}

static bool sample_particle(void *context, const Birth *birth) {
    ParticleSurvey *survey = context;
    const Emitter *emitter = &survey->object->emitter;
    Flight flight;
    flight_begin(&flight, emitter->system, birth);
    Particle particle = particle_at(&flight, (float)(survey->playing->now - birth->time));
    Bounds bounds = card_bounds(emitter->system, &particle);
    float width = fabsf(particle.size.x * particle.scale.x), radius = bounds_radius(bounds);
    float alpha = saturated(particle.colour.w), weight = 1 / (1 - survey->playing->left_out);
    if (emitter->kind == EMITTER_TRAILS) {
        const TrailModule *trail = &emitter->system->trail;
        radius = ranged_most(&trail->look.width) * (trail->width_by_size ? width : fabsf(particle.scale.x)) / 2;
        bounds = (Bounds){particle.position - radius, particle.position + radius};
        alpha = 2 * (trail->takes_colour ? alpha : 1);
    }
    if (!isfinite(bounds_radius(bounds))) return true;
    survey->object->start.bounds = bounds_join(survey->object->start.bounds, bounds);
    if (scene_node(survey->scene, survey->object->node)->prop) return true;
    // Some shaders ignore alpha, so none counts for nothing.
    weight *= (alpha * alpha + 1e-4f) * radius;
    if (has_fallen_away(&flight, particle.age)) weight *= 1e-3f;
    *LIST_PUSH(survey->arena, survey->samples) = (ParticleSample){.bounds = bounds, .weight = weight};
    survey->fullness[survey->time_index] += weight * radius;
    return true;
}

static void sample_system(ParticleSurvey *survey, Object *object) {
    const ParticleSystem *system = object->emitter.system;
    survey->object = object;
    for (size_t i = 0; i < SURVEY_TIMES; i++) {
        Playing playing = emitter_playing(survey->scene, system, survey_time(survey, i), survey->arena);
        survey->playing = &playing;
        survey->time_index = i;
        survey->present = 0;
        births_visit_present(system, &playing, 1, count_particle, survey);
        playing.left_out = (float)fmax(1 - survey->each / (double)survey->present, 0);
        births_visit_present(system, &playing, 1, sample_particle, survey);
    }
    survey->playing = NULL;
}

static Bounds line_bounds(const ParticleSurvey *survey, const Line *line) {
    Playing playing = emitter_playing(survey->scene, NULL, 0, survey->arena);
    Bounds bounds = bounds_empty();
    for (int i = 0; i < (line->anchor.moves ? SURVEY_TIMES : 1); i++) {
        Placement place =
            anchor_place(&line->anchor, &playing, fmax(survey->scene->clip_seconds, 1) * i / SURVEY_TIMES);
        if (line->seconds > 0 && line->anchor.moves) bounds = bounds_include(bounds, place.position);
        for (size_t n = 0; n < line->point_count; n++)
            bounds =
                bounds_include(bounds, line->in_world ? line->points[n] : placement_point(&place, line->points[n]));
    }
    float radius = ranged_most(&line->look.width) / 2;
    return (Bounds){bounds.low - radius, bounds.high + radius};
}

static int compare_samples(const void *left, const void *right) {
    const ParticleSample *a = left, *b = right;
    return a->key != b->key ? a->key < b->key ? -1 : 1 : (a->weight > b->weight) - (a->weight < b->weight);
}

// The plane beyond which only strays reach, along an axis with `way` 1, or against it with -1.
static float trimmed_reach(ParticleSurvey *survey, int axis, float way) {
    ParticleSample *samples = survey->samples.items;
    double total = 0, passed = 0;
    for (size_t i = 0; i < survey->samples.count; i++)
        samples[i].key = way > 0 ? -samples[i].bounds.high[axis] : samples[i].bounds.low[axis];
    qsort(samples, survey->samples.count, sizeof *samples, compare_samples);
    for (size_t i = 0; i < survey->samples.count; i++) total += samples[i].weight;
    size_t at = 0;
    while (at + 1 < survey->samples.count && (passed += samples[at].weight) < STRAYS * total) at++;
    return -way * samples[at].key;
}

// A cloud is rounder than its box, so `corners` draws those in.
static Outline outline_of(Bounds bounds, float corners, Arena *arena) {
    enum { POINTS = 8 + 6 };
    if (!__builtin_reduce_and(bounds.low <= bounds.high)) return (Outline){};
    Vec3 *points = ARENA_NEW(arena, Vec3, POINTS), centre = bounds_centre(bounds);
    for (int i = 0; i < 8; i++) points[i] = centre + (bounds_corner(bounds, i) - centre) * corners;
    for (int i = 0; i < 6; i++) {
        points[8 + i] = centre;
        points[8 + i][i / 2] = i % 2 ? bounds.high[i / 2] : bounds.low[i / 2];
    }
    return (Outline){.points = points, .count = POINTS};
}

static Bounds trimmed_bounds(ParticleSurvey *survey) {
    Bounds kept = {};
    for (int axis = 0; axis < 3; axis++) {
        kept.low[axis] = trimmed_reach(survey, axis, -1);
        kept.high[axis] = trimmed_reach(survey, axis, 1);
    }
    return kept;
}

// Sparks that fly so far that they could not be seen in the frame that held them are left to fly out of it, if there is
// much else to see.
static bool forget_specks(ParticleSurvey *survey, float smallest) {
    float specks = 0, others = 0, largest = 0;
    EACH_ITEM(sample, survey->samples) largest = fmaxf(largest, bounds_radius(sample->bounds));
    smallest = fminf(smallest, largest / 4);
    EACH_ITEM(sample, survey->samples) {
        float radius = bounds_radius(sample->bounds);
        *(radius < smallest ? &specks : &others) += sample->weight * radius;
    }
    if (!(specks > 0 && others > specks / 4)) return false;
    EACH_ITEM(sample, survey->samples)
        if (bounds_radius(sample->bounds) < smallest) sample->weight = 0;
    return true;
}

static void outline_systems(ParticleSurvey *survey) {
    Scene *scene = survey->scene;
    Bounds kept = trimmed_bounds(survey);
    if (forget_specks(survey, SPECK * bounds_radius(kept))) kept = trimmed_bounds(survey);
    EACH_ITEM(object, scene->objects) {
        Bounds own = object->start.bounds;
        if (object->emitter.system)
            object->outline =
                outline_of((Bounds){vec3_max(own.low, kept.low), vec3_min(own.high, kept.high)}, 0.7f, survey->arena);
    }
}

// It goes by the systems' own start, so that where the request starts them does not change the framing.
void emitters_survey(Scene *scene, Arena *arena) {
    SceneParticles *particles = &scene->particles;
    find_cycle(particles);
    const SceneParticles given = *particles;
    particles->prewarm = 0;
    particles->replay = particles->life;
    ParticleSurvey survey = {
        .scene = scene,
        .arena = arena,
        .each = maths_clamp(SAMPLES_A_TIME / ((double)particles->systems.count + 1), FEWEST_SAMPLES, MOST_SAMPLES)};
    EACH_ITEM(object, scene->objects) {
        if (!object->emitter.kind) continue;
        object->start.bounds = object->emitter.line ? line_bounds(&survey, object->emitter.line) : bounds_empty();
        if (object->emitter.line) object->outline = outline_of(object->start.bounds, 1, arena);
        if (object->emitter.system) sample_system(&survey, object);
        if (bounds_are_empty(object->start.bounds)) object->start.bounds = (Bounds){};
    }
    *particles = given;
    if (!survey.samples.count) return;
    outline_systems(&survey);
    size_t fullest = 0;
    for (size_t i = 1; i < SURVEY_TIMES; i++)
        if (survey.fullness[i] > survey.fullness[fullest]) fullest = i;
    particles->fullest = survey_time(&survey, fullest);
}
