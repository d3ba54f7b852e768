// One particle's movement from its birth, in the frame that it was born in.
#pragma once

#include "renderer/scene/particles/shape.h"

typedef struct FlightState {
    float age, step; // `step` is the length of the next one.
    Vec3 position;
    Vec3 momentum; // The velocity that forces change,
    Vec3 velocity; // and the whole of it, with what modules add.
    Vec3 turned;   // By speed and by noise.
    Vec3 noise, noise_sum;
} FlightState;

// What damping leaves of an excess of speed after a step, and the share of the loss that the step's travel feels.
typedef struct Damping {
    float seconds, kept, felt;
} Damping;

typedef struct Flight {
    const ParticleSystem *system;
    const Birth *birth;
    float phase; // How far through its cycle the system was at the birth.
    Outset outset;
    Vec3 size, gravity, carried; // `carried` is the emitter's velocity.
    float drift, drift_rate;     // Of the noise.
    Damping damping;
    FlightState first, latest; // `latest` is after a whole number of steps.
} Flight;

// The birth must outlast the flight.
void flight_begin(Flight *flight, const ParticleSystem *system, const Birth *birth);
// It depends only on the age, but is soonest when ages ascend.
FlightState flight_at(Flight *flight, float age);
// In the world.
Vec3 flight_position(Flight *flight, float age);
// How far through its life a particle of this age is, from 0 to 1.
float flight_progress(const Flight *flight, float age);
// For ParticleSystem.step.
float flight_first_step(const ParticleSystem *system);
