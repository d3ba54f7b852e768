// A sub-emitter's births are found from its parents', by following each parent to the times that its schedule gives.
#include "renderer/scene/particles/births.h"

#include "renderer/scene/particles/particle.h"
#include "renderer/scene/particles/schedule.h"

enum { EFFORT_A_PARTICLE = 32, LEAST_EFFORT = 200000, MOST_DROPS = 4096 };

// Wanted are those born by `until` that are still there at `since`.
typedef struct BirthSearch {
    const ParticleSystem *system;
    Playing *playing;
    double since, until;
    float lives;
    BirthVisitor *visit;
    void *context;

    // While a sub-emitter's are sought.
    const Trigger *trigger;
    Flight *parent;
} BirthSearch;

static bool search_births(BirthSearch *search);

static float parent_age(const BirthSearch *search, double time) {
    return fminf((float)(time - search->parent->birth->time), search->parent->birth->lifetime);
}

static float inherited_lifetime(const BirthSearch *search, const Birth *birth) {
    const Birth *parent = search->parent->birth;
    float age = parent_age(search, birth->time), lifetime = birth->lifetime;
    if (search->trigger->inherits & INHERIT_LIFETIME)
        lifetime *= parent->lifetime - (search->trigger->at_death ? 0 : age);
    if (!ranged_is(&search->system->lifetime_by_speed, 1))
        lifetime *=
            system_life_factor(search->system, vec3_length(particle_at(search->parent, age).velocity), birth->seed);
    return fmaxf(lifetime, 1e-4f);
}

// A particle that inherits the current velocity has gone as far as it would at the mean one since its birth.
static void keep_up(const BirthSearch *search, Birth *birth) {
    double seconds = fmin(search->until - birth->time, birth->lifetime);
    if (!(seconds > 1e-3)) return;
    Vec3 reached = search->parent
                       ? flight_position(search->parent, parent_age(search, birth->time + seconds))
                       : anchor_place(&search->system->anchor, search->playing, birth->time + seconds).position;
    birth->emitter_velocity = (reached - birth->frame.position) / (float)seconds;
}

static void inherit(const BirthSearch *search, Birth *birth) {
    unsigned inherits = search->trigger->inherits;
    Particle parent = particle_at(search->parent, parent_age(search, birth->time));
    birth->parent_seed = parent.seed;
    birth->frame.position = parent.position;
    birth->emitter_velocity = parent.velocity;
    if (inherits & INHERIT_COLOUR) birth->tint = parent.colour;
    if (inherits & INHERIT_SIZE) birth->size = parent.size;
    if (inherits & INHERIT_ROTATION) birth->rotation = parent.rotation;
}

static bool offer(const BirthSearch *search, Birth birth) {
    const ParticleSystem *system = search->system;
    Playing *playing = search->playing;
    if (--playing->effort < 0) return false;
    if (search->parent) birth.lifetime = inherited_lifetime(search, &birth);
    if (birth.time + (double)birth.lifetime * search->lives <= search->since) return true;
    double when = system->in_world ? birth.time : playing->now;
    birth.frame = system_frame(system, playing, when);
    birth.shape_scale = system->scaling == SCALE_SHAPE_ONLY ? anchor_place(&system->anchor, playing, when).scale : 1;
    birth.tint = 1;
    birth.size = 1;
    if (search->parent)
        inherit(search, &birth);
    else if (system->in_world && !ranged_is(&system->inherited_velocity, 0))
        birth.emitter_velocity = anchor_velocity(&system->anchor, playing, birth.time);
    if (system->keeps_up && (search->parent || system->in_world)) keep_up(search, &birth);
    return search->visit(search->context, &birth);
}

// One playing of a schedule.
typedef struct BirthRun {
    double start, until;
    uint32_t seed;
} BirthRun;

static double earliest_wanted(const BirthSearch *search) {
    return search->since - (double)search->system->schedule.longest_life * search->lives;
}

static bool search_entries(const BirthSearch *search, BirthRun run, size_t first, size_t end, double repeat) {
    const Schedule *schedule = &search->system->schedule;
    const ScheduledBirth *entries = schedule->births.items;
    double shift = repeat * schedule->period, start = run.start + shift, earliest = earliest_wanted(search);
    for (size_t low = first; low < end;) {
        size_t middle = (low + end) / 2;
        if (start + entries[middle].time <= run.until)
            low = middle + 1;
        else
            end = middle;
    }
    uint32_t seed = seed_mix(run.seed, (uint32_t)fmod(repeat, 0x1p32));
    for (size_t i = end - 1; i + 1 > first && start + entries[i].time >= earliest; i--)
        if (!offer(search, (Birth){.time = start + entries[i].time,
                                   .emitting = shift + entries[i].time,
                                   .lifetime = entries[i].lifetime,
                                   .burst_share = entries[i].burst_share,
                                   .seed = seed_mix(seed, (uint32_t)i)}))
            return false;
    return true;
}

static bool search_schedule(const BirthSearch *search, BirthRun run) {
    const Schedule *schedule = &search->system->schedule;
    size_t split = schedule->first_repeated, count = schedule->births.count;
    double last = split < count ? fmin(floor((run.until - run.start) / schedule->period) - 1, 0x1p52) : -1;
    for (int64_t repeat = (int64_t)fmax(last, -1); repeat >= 0; repeat--) {
        if (run.start + (double)(repeat + 2) * schedule->period < earliest_wanted(search)) break;
        if (!search_entries(search, run, split, count, (double)repeat)) return false;
    }
    return search_entries(search, run, 0, split, 0);
}

// The parent's path is measured in fixed pieces, and a particle is dropped each time that it has gone far enough.
static bool search_path(const BirthSearch *search, BirthRun run) {
    const ParticleSystem *system = search->system;
    Flight path = *search->parent;
    const Birth *parent = path.birth;
    float piece = fmaxf(1 / 30.f, fminf(parent->lifetime, 60) / 64), owed = 0;
    Vec3 last = flight_position(&path, 0);
    uint32_t dropped = 0;
    for (int i = 0; parent->time + (float)i * piece < run.until && search->playing->effort-- > 0; i++) {
        Vec3 next = flight_position(&path, fminf((float)(i + 1) * piece, parent->lifetime));
        float phase = fraction_of((float)i * piece / system->duration);
        float earned =
            vec3_length(next - last) * fmaxf(ranged_value(&system->emission.a_unit, phase, run.seed, CHANCE_RATE), 0);
        for (int n = 1; (float)n <= owed + earned && dropped < MOST_DROPS; n++) {
            float age = ((float)i + ((float)n - owed) / earned) * piece;
            uint32_t seed = seed_mix(~run.seed, dropped++);
            float lifetime = fmaxf(ranged_value(&system->lifetime, phase, seed, CHANCE_LIFETIME), 1e-4f);
            Birth birth = {.time = parent->time + age, .emitting = age, .lifetime = lifetime, .seed = seed};
            if (birth.time <= run.until && !offer(search, birth)) return false;
        }
        owed = fraction_of(owed + earned);
        last = next;
    }
    return true;
}

// At a death a sub-emitter plays one cycle, which api/load has left with only its first burst.
static bool follow_parent(void *context, const Birth *parent) {
    BirthSearch search = *(const BirthSearch *)context;
    const ParticleSystem *system = search.system;
    uint32_t seed = seed_mix(parent->seed, system->seed + (uint32_t)(search.trigger - system->triggers.items));
    double death = parent->time + parent->lifetime;
    BirthRun run = {.start = (search.trigger->at_death ? death : parent->time) + system->schedule.delay, .seed = seed};
    run.until = fmin(search.until, search.trigger->at_death ? run.start + system->duration * (1 - 1e-6) : death);
    if (run.start > run.until || chance(seed, CHANCE_TRIGGER) >= search.trigger->probability) return true;
    Flight flight;
    flight_begin(search.parent = &flight, search.trigger->parent, parent);
    if (!search_schedule(&search, run)) return false;
    if (!system->loops) run.until = fmin(run.until, run.start + system->duration);
    return search.trigger->at_death || ranged_is(&system->emission.a_unit, 0) || search_path(&search, run);
}

static bool search_births(BirthSearch *search) {
    const ParticleSystem *system = search->system;
    if (!system->is_sub_emitter)
        return search_schedule(
            search, (BirthRun){.start = system->schedule.delay, .until = search->until, .seed = system->seed});
    for (size_t i = 0; i < system->triggers.count && search->playing->effort-- > 0; i++) {
        search->trigger = &system->triggers.items[i];
        double playing = search->trigger->at_death ? system->duration : 0;
        BirthSearch parents = {.system = search->trigger->parent,
                               .playing = search->playing,
                               .since = earliest_wanted(search) - playing - system->schedule.delay,
                               .until = search->until,
                               .lives = 1,
                               .visit = follow_parent,
                               .context = search};
        if (!search_births(&parents)) return false;
    }
    return true;
}

typedef struct Census {
    const Playing *playing;
    bool lingers;
    uint32_t room;
    BirthVisitor *visit;
    void *context;
} Census;

// A trail that outlives its particle takes no place.
static bool count_birth(void *context, const Birth *birth) {
    Census *census = context;
    if (!census->room) return false;
    census->room -= !census->lingers || birth->time + birth->lifetime > census->playing->now;
    return chance(birth->seed, CHANCE_THINNING) < census->playing->left_out || census->visit(census->context, birth);
}

void births_visit_present(const ParticleSystem *system, Playing *playing, float lives, BirthVisitor *visit,
                          void *context) {
    Census census = {
        .playing = playing, .lingers = !system->ring, .room = system->capacity, .visit = visit, .context = context};
    playing->effort = LEAST_EFFORT + (int64_t)EFFORT_A_PARTICLE * system->schedule.most_alive;
    search_births(&(BirthSearch){.system = system,
                                 .playing = playing,
                                 .since = playing->now,
                                 .until = playing->now,
                                 .lives = system->ring ? INFINITY : lives,
                                 .visit = count_birth,
                                 .context = &census});
}
