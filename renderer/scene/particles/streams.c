#include "renderer/scene/particles/streams.h"

#include <string.h>

static const uint8_t WIDTHS[] = {0, 0, 0, 0, 2, 2, 2, 2, 1, 1, 3, 1, 1, 2, 3, 1, 3, 1, 3, 3, 1, 1, 1, 1, 2, 3,
                                 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 1, 2, 3, 1, 1, 2, 3, 3, 3};

// Those from STREAM_COUNT on only keep their places, with zeros.
static uint32_t width_of(Stream stream) { return stream < COUNT_OF(WIDTHS) ? WIDTHS[stream] : 1; }

StreamLayout streams_lay_out(const ParticleLook *look) {
    StreamLayout layout = {.uvs = {-1, -1, -1, -1}, .vertex_id = -1};
    for (; layout.count < look->stream_count; layout.count++) {
        Stream stream = look->streams[layout.count];
        if (layout.floats + width_of(stream) > MOST_STREAM_FLOATS) break;
        if (stream >= STREAM_UV && stream < STREAM_BLEND) layout.uvs[stream - STREAM_UV] = (int)layout.floats;
        if (stream == STREAM_VERTEX_ID) layout.vertex_id = (int)layout.floats;
        layout.blends |= stream == STREAM_BLEND;
        layout.floats += width_of(stream);
    }
    return layout;
}

static Vec4 four_chances(uint32_t seed, Chance first) {
    return vec4(chance(seed, first), chance(seed, first + 1), chance(seed, first + 2), chance(seed, first + 3));
}

static Vec4 custom_value(const ParticleSystem *system, const Particle *particle, uint32_t which) {
    const CustomData *custom = &system->custom[which];
    Chance first = CHANCE_CUSTOM + 4 * which;
    if (custom->is_colour) return ranged_colour(&custom->colour, particle->progress, particle->seed, first);
    Vec4 value = 0;
    for (int i = 0; i < 4; i++)
        value[i] = ranged_value(&custom->parts[i], particle->progress, particle->seed, first + i);
    return value;
}

// Each part glides to a new value twice a second.
static Vec4 varying_chances(const Particle *particle) {
    float ticks = fminf(2 * particle->age, 1e9f);
    Vec4 from = four_chances(seed_mix(particle->seed, (uint32_t)ticks), CHANCE_VARYING);
    return from +
           (four_chances(seed_mix(particle->seed, (uint32_t)ticks + 1), CHANCE_VARYING) - from) * fraction_of(ticks);
}

static Vec4 run_value(const ParticleSystem *system, const Particle *particle, Stream stream) {
    if (stream >= STREAM_MESH) return 0;
    if (stream >= STREAM_NOISE_SUM)
        return vec3_extend(stream >= STREAM_NOISE ? particle->noise : particle->noise_sum, 0);
    if (stream >= STREAM_CUSTOM_1) return custom_value(system, particle, stream >= STREAM_CUSTOM_2);
    if (stream >= STREAM_VARYING_RANDOM) return varying_chances(particle);
    if (stream >= STREAM_STABLE_RANDOM) return four_chances(particle->seed, CHANCE_STABLE);
    return stream >= STREAM_SIZE ? vec3_extend(particle->size, 0) : 0;
}

static Vec4 stream_value(const ParticleSystem *system, const Particle *particle, Stream stream, float frame,
                         size_t index) {
    switch (stream) {
    case STREAM_BLEND: return fraction_of(frame);
    case STREAM_FRAME: return frame;
    case STREAM_CENTRE: return vec3_extend(particle->position, 0);
    case STREAM_ROTATION: return particle->rotation.z;
    case STREAM_ROTATION_3D: return vec3_extend(particle->rotation, 0);
    case STREAM_SPIN: return particle->spin.z;
    case STREAM_SPIN_3D: return vec3_extend(particle->spin, 0);
    case STREAM_VELOCITY: return vec3_extend(particle->velocity, 0);
    case STREAM_SPEED: return particle->speed;
    case STREAM_PROGRESS: return particle->progress;
    case STREAM_INVERSE_LIFETIME: return 1 / particle->lifetime;
    case STREAM_MESH: return (float)particle_mesh(&system->look, particle->seed);
    case STREAM_INDEX: return (float)index;
    default: return run_value(system, particle, stream);
    }
}

void streams_fill(const ParticleSystem *system, const StreamLayout *layout, const Particle *particle, float frame,
                  size_t index, float into[static MOST_STREAM_FLOATS + 4]) {
    for (size_t i = 0; i < layout->count; i++) {
        Stream stream = system->look.streams[i];
        if (stream >= STREAM_BLEND) {
            Vec4 value = stream_value(system, particle, stream, frame, index);
            memcpy(into, &value, sizeof value);
        }
        into += width_of(stream);
    }
}
