// Custom vertex streams: what a particle tells its shader. They are packed end to end into TEXCOORD0 and on.
#pragma once

#include "renderer/scene/particles/particle.h"

// Unity's numbers. A name that is followed by a gap is the first of a run that grows by one component each.
typedef enum Stream : uint8_t {
    STREAM_POSITION,
    STREAM_NORMAL,
    STREAM_TANGENT,
    STREAM_COLOUR,
    STREAM_UV,
    STREAM_BLEND = 8,
    STREAM_FRAME,
    STREAM_CENTRE,
    STREAM_VERTEX_ID,
    STREAM_SIZE,
    STREAM_ROTATION = 15,
    STREAM_ROTATION_3D,
    STREAM_SPIN,
    STREAM_SPIN_3D,
    STREAM_VELOCITY,
    STREAM_SPEED,
    STREAM_PROGRESS,
    STREAM_INVERSE_LIFETIME,
    STREAM_STABLE_RANDOM,
    STREAM_VARYING_RANDOM = 27,
    STREAM_CUSTOM_1 = 31,
    STREAM_CUSTOM_2 = 35,
    STREAM_NOISE_SUM = 39,
    STREAM_NOISE = 42,
    STREAM_MESH = 45,
    STREAM_INDEX,
    STREAM_COUNT,
} Stream;

enum { MOST_STREAM_FLOATS = 4 * MESH_STREAM_SETS };

// Where the streams that differ among a particle's vertices start, or -1.
typedef struct StreamLayout {
    uint32_t floats;
    size_t count; // Of the look's streams that fit.
    int uvs[MESH_UV_SETS], vertex_id;
    bool blends;
} StreamLayout;

StreamLayout streams_lay_out(const ParticleLook *look);
// Writes all the others.
void streams_fill(const ParticleSystem *system, const StreamLayout *layout, const Particle *particle, float frame,
                  size_t index, float into[static MOST_STREAM_FLOATS + 4]);
