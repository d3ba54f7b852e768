// Under steady forces a flight is a parabola. Otherwise it is taken in steps that are fixed by the particle's age, and
// a last part of one, so a path is the same in every frame. Steps double as it ages, which bounds the work.
#include "renderer/scene/particles/flight.h"

#include "renderer/scene/particles/noise.h"

enum { STEPS_A_LIFE = 24, STEPS_BEFORE_DOUBLING = 32 };
static const float SHORTEST_STEP = 1 / 60.f, LONGEST_STEP = 1 / 6.f, DAMPINGS_A_SECOND = 30;

static float length_of(Vec3 v) { return sqrtf(vec3_dot(v, v)); }

static Vec3 from_world(const Flight *flight, Vec3 direction) {
    return quat_rotate(quat_inverse(flight->birth->frame.rotation), direction);
}

float flight_first_step(const ParticleSystem *system) {
    const VelocityModule *velocity = &system->velocity;
    const NoiseModule *noise = &system->noise;
    float turning = 0; // Radians a second, of which a step may take a quarter.
    for (int i = 0; i < 3; i++) turning += ranged_most(&velocity->orbit.axes[i]);
    if (noise->enabled)
        turning += ranged_most(&noise->strength.axes[0]) * ranged_most(&noise->moves) * noise->frequency;
    if (system->limit.enabled) turning += system->limit.dampen * DAMPINGS_A_SECOND;
    bool is_steady = turning == 0 && !noise->enabled && !system->limit.enabled && ranged_is(&velocity->radial, 0) &&
                     !velocity->pace.high_curve && !system->inherited_velocity.high_curve && !system->force.jitters &&
                     !ranged_vector_has_curves(&velocity->linear) && !ranged_vector_has_curves(&system->force.force) &&
                     ranged_vector_is_zero(&system->spin_by_speed);
    return is_steady ? 0 : (float)maths_clamp(0.25f / turning, SHORTEST_STEP, LONGEST_STEP);
}

float flight_progress(const Flight *flight, float age) {
    float progress = age / flight->birth->lifetime;
    Vec2 range = flight->system->ring_range;
    if (flight->system->ring == RING_LOOP && progress > range.y && range.y > range.x)
        return range.x + fmodf(progress - range.x, range.y - range.x);
    return saturated(progress);
}

static Vec3 acceleration(const Flight *flight, float progress, float age) {
    const ForceModule *module = &flight->system->force;
    uint32_t seed = flight->birth->seed;
    if (module->jitters) seed = seed_mix(seed, (uint32_t)fminf(age / SHORTEST_STEP, 1e9f));
    Vec3 force = ranged_vector(&module->force, progress, seed, CHANCE_FORCE);
    return flight->gravity + (module->in_world ? from_world(flight, force) : force);
}

static Vec3 added_velocity(const Flight *flight, float progress) {
    const ParticleSystem *system = flight->system;
    uint32_t seed = flight->birth->seed;
    Vec3 linear = ranged_vector(&system->velocity.linear, progress, seed, CHANCE_VELOCITY);
    return (system->velocity.in_world ? from_world(flight, linear) : linear) +
           flight->carried * ranged_value(&system->inherited_velocity, progress, seed, CHANCE_INHERIT);
}

static Vec3 stir(const Flight *flight, FlightState *state, float progress, float seconds) {
    const NoiseModule *noise = &flight->system->noise;
    uint32_t seed = flight->birth->seed;
    Vec3 at = state->position;
    if (flight->system->in_world) at += from_world(flight, flight->birth->frame.position);
    state->noise = noise_flow(noise, at, flight->drift + flight->drift_rate * state->age) *
                   ranged_size(&noise->strength, progress, seed, CHANCE_NOISE);
    state->noise_sum += state->noise * seconds;
    float degrees = seconds * ranged_value(&noise->turns, progress, seed, CHANCE_NOISE);
    state->turned += state->noise * (degrees * (float)(MATHS_PI / 180));
    return state->noise *
           (ranged_value(&noise->moves, progress, seed, CHANCE_NOISE) * (noise->damped ? 1 : noise->frequency));
}

// The excess falls as an exponential, whose mean over the step gives the distance.
static Damping damping_over(float dampen, float seconds) {
    if (dampen >= 1) return (Damping){.seconds = seconds, .felt = 1};
    double halvings = -maths_log2(1 - dampen) * DAMPINGS_A_SECOND * seconds, kept = maths_exp2(-halvings);
    double felt = halvings > 1e-4 ? 1 / (1 - kept) - 1 / (halvings * M_LN2) : 0.5;
    return (Damping){.seconds = seconds, .kept = (float)kept, .felt = (float)felt};
}

static Vec3 limited(Flight *flight, Vec3 velocity, float progress, float seconds) {
    const LimitModule *limit = &flight->system->limit;
    uint32_t seed = flight->birth->seed;
    if (flight->damping.seconds != seconds && limit->dampen > 0) flight->damping = damping_over(limit->dampen, seconds);
    Vec3 most = __builtin_elementwise_abs(ranged_size(&limit->most, progress, seed, CHANCE_LIMIT)), allowed;
    if (limit->most.separate) {
        Vec3 seen = limit->in_world ? quat_rotate(flight->birth->frame.rotation, velocity) : velocity;
        allowed = vec3_min(vec3_max(seen, -most), most);
        if (limit->in_world) allowed = from_world(flight, allowed);
    } else {
        float speed = length_of(velocity);
        allowed = speed > most.x ? velocity * (most.x / speed) : velocity;
    }
    velocity = allowed + (velocity - allowed) * flight->damping.kept;
    float drag = ranged_value(&limit->drag, progress, seed, CHANCE_DRAG) * seconds;
    if (!(drag > 0)) return velocity;
    if (limit->drag_by_size) drag *= (float)MATHS_PI * flight->size.x * flight->size.x / 4;
    float speed = length_of(velocity);
    return velocity * (limit->drag_by_speed ? 1 / (1 + drag * speed) : saturated(1 - drag / speed));
}

// How far orbital and radial velocity move it.
static Vec3 circling(const Flight *flight, Vec3 position, float progress, float seconds) {
    const VelocityModule *module = &flight->system->velocity;
    uint32_t seed = flight->birth->seed;
    Vec3 turn = ranged_vector(&module->orbit, progress, seed, CHANCE_ORBIT) * seconds;
    float angle = length_of(turn), outward = ranged_value(&module->radial, progress, seed, CHANCE_RADIAL) * seconds;
    if (angle == 0 && outward == 0) return 0;
    Vec3 from = position - ranged_vector(&module->centre, progress, seed, CHANCE_ORBIT), to = from;
    if (angle > 0) {
        Vec2 half = circle_point(angle / 2);
        to = quat_rotate(vec3_extend(turn * (half.y / angle), half.x), from);
    }
    float distance = length_of(to);
    return (distance > 0 ? to * (fmaxf(distance + outward, 0) / distance) : to) - from;
}

static void take_step(Flight *flight, FlightState *state, float seconds) {
    const ParticleSystem *system = flight->system;
    uint32_t seed = flight->birth->seed;
    float progress = flight_progress(flight, state->age + seconds / 2);
    float pace = ranged_value(&system->velocity.pace, progress, seed, CHANCE_PACE);
    Vec3 added = added_velocity(flight, progress);
    if (system->noise.enabled) added += stir(flight, state, progress, seconds);
    Vec3 before = state->momentum + added, after = before + acceleration(flight, progress, state->age) * seconds;
    if (system->limit.enabled) after = limited(flight, after, progress, seconds);
    Vec3 round = circling(flight, state->position, progress, seconds * pace);
    state->position += (before + (after - before) * flight->damping.felt) * (seconds * pace) + round;
    state->momentum = after - added;
    state->velocity = after * pace + round * (1 / seconds);
    state->age += seconds;
    if (ranged_vector_is_zero(&system->spin_by_speed)) return;
    float speed = share_of_range(length_of(state->velocity), system->spin_speeds);
    state->turned += ranged_vector(&system->spin_by_speed, speed, seed, CHANCE_SPIN) * seconds;
}

static FlightState on_parabola(const Flight *flight, float age) {
    float pace = ranged_value(&flight->system->velocity.pace, 0, flight->birth->seed, CHANCE_PACE);
    Vec3 start = flight->first.momentum + added_velocity(flight, 0), gained = acceleration(flight, 0, 0) * age;
    return (FlightState){.age = age,
                         .position = flight->first.position + (start + gained / 2) * (age * pace),
                         .velocity = (start + gained) * pace};
}

FlightState flight_at(Flight *flight, float age) {
    static const float INSTANT = 1e-4f; // The least last step, which gives a velocity.
    if (!flight->system->step) return on_parabola(flight, age);
    FlightState *latest = &flight->latest;
    if (age < latest->age) *latest = flight->first;
    while (latest->age + latest->step <= age) {
        take_step(flight, latest, latest->step);
        if (latest->age >= STEPS_BEFORE_DOUBLING * latest->step) latest->step *= 2;
    }
    FlightState state = *latest;
    take_step(flight, &state, fmaxf(age - state.age, INSTANT));
    return state;
}

Vec3 flight_position(Flight *flight, float age) {
    return placement_point(&flight->birth->frame, flight_at(flight, age).position);
}

void flight_begin(Flight *flight, const ParticleSystem *system, const Birth *birth) {
    enum { DRIFT_PERIOD = 100 }; // Every wave of the noise has then gone through whole cycles.
    float phase = fraction_of(birth->emitting / system->duration);
    flight->system = system;
    flight->birth = birth;
    flight->phase = phase;
    flight->outset = shape_outset(&system->shape, birth, phase);
    flight->size = ranged_size(&system->start_size, phase, birth->seed, CHANCE_SIZE) * birth->size;
    flight->gravity =
        from_world(flight, system->pull * ranged_value(&system->gravity, phase, birth->seed, CHANCE_GRAVITY));
    flight->carried =
        from_world(flight, birth->emitter_velocity) / vec3_max(__builtin_elementwise_abs(birth->frame.scale), 1e-6f);
    flight->drift_rate = ranged_value(&system->noise.scroll, 0.5f, system->seed, CHANCE_NOISE);
    flight->drift = DRIFT_PERIOD *
                    fraction_of(birth->time * flight->drift_rate / DRIFT_PERIOD + chance(system->seed, CHANCE_NOISE));
    flight->damping = (Damping){.kept = 1, .felt = 0.5f};
    flight->latest = flight->first = (FlightState){
        .step = fminf(fmaxf(birth->lifetime / STEPS_A_LIFE, SHORTEST_STEP), system->step),
        .position = flight->outset.position,
        .momentum = flight->outset.direction * ranged_value(&system->start_speed, phase, birth->seed, CHANCE_SPEED)};
}
