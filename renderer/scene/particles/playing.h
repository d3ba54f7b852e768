// A system as it plays: its clock, and where its emitter has been.
#pragma once

#include "renderer/scene/particles/system.h"

enum { REMEMBERED_PLACES = 32 };

typedef struct RememberedPlace {
    bool known;
    uint32_t node;
    double tick;
    Placement place;
} RememberedPlace;

typedef struct Playing {
    double now;           // In the system's seconds,
    double origin, speed; // which count from this time of the scene, at this rate.
    // To the world, at a time of the scene. It is asked only about anchors that move.
    Mat4 (*pose)(const void *scene, uint32_t node, double time, Arena *arena);
    const void *scene;
    Arena *arena;   // With an `escape`.
    float left_out; // The share of particles to pass over, when a sample of them will do.
    int64_t effort; // How many more births may be looked at. It bounds what sub-emitters multiply.
    RememberedPlace places[REMEMBERED_PLACES];
} Playing;

// At a time of the system. A moving anchor is placed sixty times a second, and glides in between.
Placement anchor_place(const Anchor *anchor, Playing *playing, double time);
Vec3 anchor_velocity(const Anchor *anchor, Playing *playing, double time);
// The same place, with the scale that the system's particles take.
Placement system_frame(const ParticleSystem *system, Playing *playing, double time);

static inline Vec3 placement_direction(const Placement *place, Vec3 direction) {
    return quat_rotate(place->rotation, direction * place->scale);
}
static inline Vec3 placement_point(const Placement *place, Vec3 point) {
    return place->position + placement_direction(place, point);
}
