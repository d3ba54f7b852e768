#include "renderer/scene/particles/particle.h"

// Simpson's rule, which is exact for a curve of two keys.
static Vec3 total_spin(const Flight *flight, float age) {
    enum { PIECES = 8 };
    const RangedVector *spin = &flight->system->spin;
    uint32_t seed = flight->birth->seed;
    if (!ranged_vector_has_curves(spin)) return ranged_vector(spin, 0, seed, CHANCE_SPIN) * age;
    Vec3 sum = 0;
    for (int i = 0; i <= PIECES; i++) {
        float weight = i == 0 || i == PIECES ? 1 : i % 2 ? 4 : 2;
        sum += ranged_vector(spin, flight_progress(flight, age * (float)i / PIECES), seed, CHANCE_SPIN) * weight;
    }
    return sum * (age / (3 * PIECES));
}

Particle particle_at(Flight *flight, float age) {
    const ParticleSystem *system = flight->system;
    const Birth *birth = flight->birth;
    uint32_t seed = birth->seed;
    FlightState state = flight_at(flight, age);
    float progress = flight_progress(flight, age), speed = sqrtf(vec3_dot(state.velocity, state.velocity));
    float way = chance(seed, CHANCE_REVERSED) < system->reversed_share ? -1 : 1;
    if (!system->start_rotation.separate && !system->spin.separate && !system->spin_by_speed.separate)
        state.turned.xy = 0;
    return (Particle){
        .position = placement_point(&birth->frame, state.position),
        .velocity = placement_direction(&birth->frame, state.velocity),
        .size =
            flight->size * ranged_size(&system->growth, progress, seed, CHANCE_GROWTH) *
            ranged_size(&system->growth_by_speed, share_of_range(speed, system->growth_speeds), seed, CHANCE_GROWTH) *
            fmaxf(1 + state.noise.x * ranged_value(&system->noise.grows, progress, seed, CHANCE_NOISE) / 2, 0),
        .scale = birth->frame.scale,
        .rotation =
            birth->rotation + way * (ranged_vector(&system->start_rotation, flight->phase, seed, CHANCE_ROTATION) +
                                     total_spin(flight, age) + state.turned),
        .spin = way * ranged_vector(&system->spin, progress, seed, CHANCE_SPIN),
        .heading = flight->outset.direction,
        .frame = birth->frame.rotation,
        .colour = birth->tint * flight->outset.colour *
                  ranged_colour(&system->start_colour, flight->phase, seed, CHANCE_COLOUR) *
                  ranged_colour(&system->tint, progress, seed, CHANCE_TINT) *
                  ranged_colour(&system->tint_by_speed, share_of_range(speed, system->tint_speeds), seed, CHANCE_TINT),
        .noise = state.noise,
        .noise_sum = state.noise_sum,
        .age = age,
        .progress = progress,
        .lifetime = birth->lifetime,
        .speed = speed,
        .seed = seed,
        .parent_seed = birth->parent_seed};
}

typedef struct Gathering {
    const ParticleSystem *system;
    Playing *playing;
    ParticleList particles;
} Gathering;

static bool gather(void *context, const Birth *birth) {
    Gathering *gathering = context;
    Flight flight;
    flight_begin(&flight, gathering->system, birth);
    Particle particle = particle_at(&flight, (float)(gathering->playing->now - birth->time));
    Vec3 sum = particle.position + particle.size;
    if (isfinite(sum.x + sum.y + sum.z)) *LIST_PUSH(gathering->playing->arena, gathering->particles) = particle;
    return true;
}

ParticleList particles_alive(const ParticleSystem *system, Playing *playing) {
    Gathering gathering = {.system = system, .playing = playing};
    if (!system->is_sub_emitter && !playing->left_out) {
        gathering.particles.capacity = system->schedule.most_alive + 16;
        gathering.particles.items = ARENA_NEW(playing->arena, Particle, gathering.particles.capacity);
    }
    births_visit_present(system, playing, 1, gather, &gathering);
    return gathering.particles;
}

uint32_t particle_mesh(const ParticleLook *look, uint32_t seed) {
    if (look->mesh_count < 2) return 0;
    float wanted = chance(seed, CHANCE_MESH) * look->mesh_weights[look->mesh_count - 1];
    uint32_t index = 0;
    while (index + 1 < look->mesh_count && look->mesh_weights[index] <= wanted) index++;
    return index;
}

// Tiles count from the top left.
static SheetSprite sheet_tile(const SheetModule *sheet, uint32_t index) {
    if (sheet->sprites.count) return sheet->sprites.items[index];
    Vec2 size = 1 / (Vec2){(float)sheet->columns, (float)sheet->rows};
    uint32_t row = index / sheet->columns;
    Vec2 corner = {(float)(index % sheet->columns), (float)(sheet->rows - 1 - row)};
    return (SheetSprite){.area = vec2_join(corner * size, size), .size = 1};
}

static uint32_t sheet_row(const ParticleSystem *system, uint32_t seed) {
    const SheetModule *sheet = &system->sheet;
    switch (sheet->row_choice) {
    case ROW_GIVEN: return sheet->row % sheet->rows;
    case ROW_RANDOM: return seed_mix(seed, CHANCE_ROW) % sheet->rows;
    case ROW_OF_MESH: return particle_mesh(&system->look, seed) % sheet->rows;
    default: return 0;
    }
}

SheetFrame particle_frame(const ParticleSystem *system, const Particle *particle) {
    static const SheetSprite WHOLE = {.area = {0, 0, 1, 1}, .size = {1, 1}};
    static const float NEARLY_ALL = 0.99999f;
    const SheetModule *sheet = &system->sheet;
    if (!sheet->enabled) return (SheetFrame){.now = WHOLE, .next = WHOLE};
    uint32_t count = sheet->sprites.count ? (uint32_t)sheet->sprites.count
                                          : sheet->columns * (sheet->row_choice == ROW_ALL ? sheet->rows : 1);
    float along = sheet->clock == SHEET_BY_SPEED ? share_of_range(particle->speed, sheet->speeds) : particle->progress;
    along = fraction_of(fminf(along, NEARLY_ALL) * sheet->cycles);
    float share = sheet->clock == SHEET_BY_RATE ? particle->age * sheet->rate / (float)count
                  : sheet->clock == SHEET_BY_SPEED
                      ? along
                      : fminf(ranged_value(&sheet->frame, along, particle->seed, CHANCE_FRAME), NEARLY_ALL);
    // Unity saves a whole frame as a share that may round to just below it.
    share += ranged_value(&sheet->first_frame, 0, particle->seed, CHANCE_FIRST_FRAME) + 1e-6f;
    float number = fminf(fraction_of(share), NEARLY_ALL) * (float)count;
    uint32_t first = sheet->sprites.count ? 0 : sheet_row(system, particle->seed) * sheet->columns,
             index = (uint32_t)number % count;
    return (SheetFrame){.now = sheet_tile(sheet, first + index),
                        .next = sheet_tile(sheet, first + (index + 1) % count),
                        .number = number};
}
