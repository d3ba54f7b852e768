// The light that a sky gives: spherical harmonics for diffuse surfaces, and a cubemap for reflections whose mip levels
// are blurred for ever rougher surfaces.
#pragma once

#include "renderer/base/cache/cache.h"
#include "renderer/pipeline/shared/globals.h"

typedef struct Environment {
    Harmonics harmonics;
    Vec4 mean; // In the project's colour space, as the reflections are.
    Texture *reflections;
} Environment;

// What the sky is drawn into.
extern const TextureLayout SKY_CAPTURE_LAYOUT;

// Turns a captured sky into an Environment, in phases of independent tasks as a Job does.
typedef struct EnvironmentBuilder EnvironmentBuilder;

// It borrows the capture.
EnvironmentBuilder *environment_builder_create(const Texture *capture, bool gamma, Error *error);
size_t environment_builder_advance(EnvironmentBuilder *builder);
void environment_builder_run(EnvironmentBuilder *builder, size_t task);
// After the last phase: an entry that holds an Environment, this one unless another thread got there first.
CacheEntry *environment_builder_publish(EnvironmentBuilder *builder, const Hash *key, Error *error);
// NULL is allowed.
void environment_builder_destroy(EnvironmentBuilder *builder);

// Adds a distant light in a unit direction: a white surface that faces it gets about `colour`, which is linear.
void harmonics_add_light(Harmonics *harmonics, Vec3 towards, Vec3 colour);
