// Emission is run in fixed steps, since whether there is room for a particle depends on all those before it. A looping
// system is run for two periods of several lifetimes each, and from then on the second repeats, with fresh seeds.
#include "renderer/scene/particles/schedule.h"

#include "renderer/scene/particles/flight.h"

#include <stdlib.h>

enum { STEPS_A_SECOND = 60, MOST_STEPS = 36000, LIVES_A_PERIOD = 4, LONGEST_PERIOD = 300, BIRTHS_A_PLACE = 16 };
enum { MOST_BURSTS_A_STEP = 64 };
static const float LONGEST_LIFE = 1e9f;

typedef struct Scheduler {
    ParticleSystem *system;
    Playing *playing;
    double step, owed; // `owed` is the part of a particle that the rates have earned.
    uint32_t *deaths;  // In each step.
    size_t step_count, alive, room, most_births;
    float life_factor;
} Scheduler;

static bool add_birth(Scheduler *scheduler, double time, float burst_share) {
    const ParticleSystem *system = scheduler->system;
    Schedule *schedule = &scheduler->system->schedule;
    if (scheduler->alive >= scheduler->room || schedule->births.count >= scheduler->most_births) return false;
    uint32_t seed = seed_mix(system->seed, (uint32_t)schedule->births.count);
    float life = ranged_value(&system->lifetime, fraction_of(time / system->duration), seed, CHANCE_LIFETIME);
    life = (float)maths_clamp(life * scheduler->life_factor, 1e-4, LONGEST_LIFE);
    *LIST_PUSH(scheduler->playing->arena, schedule->births) =
        (ScheduledBirth){.time = (float)time, .lifetime = life, .burst_share = burst_share};
    schedule->longest_life = fmaxf(schedule->longest_life, life);
    schedule->end = fmax(schedule->end, time + life);
    double death = fmax(floor((time + life) / scheduler->step - 1e-3), floor(time / scheduler->step) + 1);
    if (death < (double)scheduler->step_count) scheduler->deaths[(size_t)death]++;
    if (++scheduler->alive > schedule->most_alive) schedule->most_alive = (uint32_t)scheduler->alive;
    return true;
}

static void emit_steadily(Scheduler *scheduler, double from, double to, float speed, uint32_t seed) {
    const Emission *emission = &scheduler->system->emission;
    float phase = fraction_of((from + to) / 2 / scheduler->system->duration);
    double rate = ranged_value(&emission->a_second, phase, seed, CHANCE_RATE) +
                  ranged_value(&emission->a_unit, phase, seed, CHANCE_RATE) * speed;
    if (!(rate > 0 && rate < 1e15)) return;
    double owed = scheduler->owed + rate * (to - from), count = floor(owed + 1e-9);
    for (size_t i = 1; (double)i <= count; i++)
        if (!add_birth(scheduler, fmin(from + ((double)i - scheduler->owed) / rate, to), 0)) break;
    scheduler->owed = owed - count;
}

static void fire(Scheduler *scheduler, const Burst *burst, double time, uint32_t seed) {
    if (chance(seed, CHANCE_BURST) >= burst->probability) return;
    float phase = fraction_of(time / scheduler->system->duration);
    float count = roundf(ranged_value(&burst->count, phase, seed, CHANCE_BURST_COUNT));
    float gaps = shape_has_ends(&scheduler->system->shape) ? fmaxf(count - 1, 1) : count;
    for (size_t i = 0; (float)i < count && add_birth(scheduler, time, (float)i / gaps); i++) {
    }
}

// `from` and `to` count from the start of a cycle, which is at `start`.
static void emit_bursts(Scheduler *scheduler, double start, double from, double to, uint32_t seed) {
    const Emission *emission = &scheduler->system->emission;
    for (size_t i = 0; i < emission->bursts.count; i++) {
        const Burst *burst = &emission->bursts.items[i];
        double first = fmax(0, ceil((from - burst->time) / burst->interval));
        double end = fmin(ceil((to - burst->time) / burst->interval), burst->cycles ? burst->cycles : INFINITY);
        for (uint32_t n = 0; n < MOST_BURSTS_A_STEP && first + n < end; n++)
            fire(scheduler, burst, start + burst->time + (first + n) * burst->interval,
                 seed_mix(seed, (uint32_t)i * MOST_BURSTS_A_STEP + n));
    }
}

static int compare_births(const void *left, const void *right) {
    const ScheduledBirth *a = left, *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    if (a->burst_share != b->burst_share) return a->burst_share < b->burst_share ? -1 : 1;
    return (a->lifetime > b->lifetime) - (a->lifetime < b->lifetime);
}

static void run_step(Scheduler *scheduler, size_t index, size_t steps_a_cycle) {
    ParticleSystem *system = scheduler->system;
    Schedule *schedule = &system->schedule;
    size_t before = schedule->births.count, within = index % steps_a_cycle, cycle = index / steps_a_cycle;
    double start = (double)cycle * system->duration, from = (double)within * scheduler->step;
    double to = within + 1 == steps_a_cycle ? system->duration : (double)(within + 1) * scheduler->step;
    uint32_t seed = seed_mix(~system->seed, (uint32_t)index);
    bool follows = !system->is_sub_emitter &&
                   !(ranged_is(&system->emission.a_unit, 0) && ranged_is(&system->lifetime_by_speed, 1));
    float speed =
        follows ? vec3_length(anchor_velocity(&system->anchor, scheduler->playing, schedule->delay + start + from)) : 0;
    scheduler->life_factor = system->is_sub_emitter ? 1 : system_life_factor(system, speed, seed);
    scheduler->alive -= scheduler->deaths[index];
    emit_bursts(scheduler, start, from, to, seed);
    size_t burst = schedule->births.count - before;
    emit_steadily(scheduler, start + from, start + to, speed, seed);
    if (burst)
        qsort(schedule->births.items + before, schedule->births.count - before, sizeof(ScheduledBirth), compare_births);
}

static void run_emission(ParticleSystem *system, Playing *playing, uint64_t most) {
    Schedule *schedule = &system->schedule;
    double wanted = maths_clamp(LIVES_A_PERIOD * ranged_most(&system->lifetime), 2, LONGEST_PERIOD);
    size_t cycles = system->loops ? (size_t)ceil(wanted / system->duration) : 1;
    size_t steps_a_cycle = (size_t)maths_clamp(ceilf(system->duration * STEPS_A_SECOND), 1, MOST_STEPS);
    Scheduler scheduler = {.system = system,
                           .playing = playing,
                           .step = system->duration / (double)steps_a_cycle,
                           .step_count = steps_a_cycle * cycles * (system->loops ? 2 : 1),
                           .room = system->ring || system->capacity > most ? most + 1 : system->capacity,
                           .most_births = BIRTHS_A_PLACE * most};
    scheduler.deaths = ARENA_NEW(playing->arena, uint32_t, scheduler.step_count);
    for (size_t i = 0; i < scheduler.step_count && schedule->most_alive <= most; i++) {
        if (i <= steps_a_cycle * cycles) schedule->first_repeated = schedule->births.count;
        run_step(&scheduler, i, steps_a_cycle);
    }
    if (schedule->births.count >= scheduler.most_births)
        schedule->most_alive = (uint32_t)fmin((double)most + 1, UINT32_MAX);
    if (!system->loops) schedule->first_repeated = schedule->births.count;
    if (system->loops) schedule->period = (double)cycles * system->duration;
    if (system->ring && schedule->most_alive <= most)
        schedule->most_alive =
            system->loops ? system->capacity : (uint32_t)fmin(system->capacity, (double)schedule->births.count);
    schedule->end = system->loops ? INFINITY : schedule->end + schedule->delay;
}

// Its own schedule is what one parent particle emits. The totals are bounds.
static void add_up_triggers(ParticleSystem *system, Playing *playing, uint64_t most) {
    Schedule *schedule = &system->schedule;
    bool by_distance = !ranged_is(&system->emission.a_unit, 0);
    if (by_distance)
        schedule->longest_life = fmaxf(schedule->longest_life, fminf(ranged_most(&system->lifetime), LONGEST_LIFE));
    float own_life = schedule->longest_life =
        fminf(schedule->longest_life * fmaxf(ranged_most(&system->lifetime_by_speed), 1), LONGEST_LIFE);
    double alive = 0, end = 0;
    for (size_t i = 0; i < system->triggers.count; i++) {
        const Trigger *trigger = &system->triggers.items[i];
        system_prepare(trigger->parent, playing, most);
        const Schedule *parents = &trigger->parent->schedule;
        if (trigger->inherits & INHERIT_LIFETIME)
            schedule->longest_life =
                fmaxf(schedule->longest_life, fminf(own_life * parents->longest_life, LONGEST_LIFE));
        double generations = 2 + schedule->longest_life / fmax(parents->longest_life / 2, 1e-3);
        alive += parents->most_alive * generations * (by_distance ? system->capacity : schedule->most_alive);
        double last =
            trigger->at_death && schedule->births.count ? schedule->births.items[schedule->births.count - 1].time : 0;
        end = fmax(end, parents->end + fmin(last, system->duration) + schedule->longest_life);
    }
    schedule->most_alive = (uint32_t)fmin(alive, system->capacity);
    schedule->end = end;
}

void system_prepare(ParticleSystem *system, Playing *playing, uint64_t most) {
    if (system->prepared) return;
    system->prepared = true;
    system->step = flight_first_step(system);
    system->schedule.delay = system->loops && system->prewarms && !system->is_sub_emitter
                                 ? -system->duration
                                 : fmaxf(ranged_value(&system->delay, 0, system->seed, CHANCE_DELAY), 0);
    run_emission(system, playing, most);
    if (system->is_sub_emitter) add_up_triggers(system, playing, most);
}

float system_life_factor(const ParticleSystem *system, float speed, uint32_t seed) {
    return ranged_value(&system->lifetime_by_speed, share_of_range(speed, system->lifetime_speeds), seed,
                        CHANCE_LIFETIME);
}

float system_linger(const ParticleSystem *system) {
    const TrailModule *trail = &system->trail;
    if (system->ring) return INFINITY;
    return system->schedule.longest_life *
           (trail->enabled && trail->outlives ? 1 + fminf(ranged_most(&trail->lifetime), 1) : 1);
}

const ParticleSystem *system_root(const ParticleSystem *system) {
    while (system->triggers.count) system = system->triggers.items->parent;
    return system;
}
