// Finds the particles that are born in a span of time.
#pragma once

#include "renderer/scene/particles/playing.h"

typedef struct Birth {
    double time;
    double emitting; // For how long its emitter had been by then.
    float lifetime, burst_share;
    uint32_t seed, parent_seed;
    Placement frame; // From the space that it flies in to the world.
    Vec3 shape_scale;
    Vec3 emitter_velocity;
    // What it takes from a parent particle.
    Vec4 tint;
    Vec3 size, rotation;
} Birth;

// False stops the search.
typedef bool BirthVisitor(void *context, const Birth *birth);

// Visits those that are born by `playing->now` and still there, the latest first, up to the system's capacity.
// Each is there for `lives` times its lifetime.
void births_visit_present(const ParticleSystem *system, Playing *playing, float lives, BirthVisitor *visit,
                          void *context);
