// What the files that read particle systems and lines share. Each takes fields as any Unity since 3.5 has saved them.
#pragma once

#include "api/load/unity.h"
#include "renderer/scene/particles/system.h"

// particle_values.c. A missing value gives `otherwise`, or white.
// A MinMaxCurve, or the plain number that it once was.
Ranged read_ranged(Arena *arena, const Datum *module, const char *name, float otherwise);
// `names` has one for each axis.
RangedVector read_ranged_vector(Arena *arena, const Datum *module, const char *const names[static 3], float otherwise);
RangedColour read_ranged_colour(Arena *arena, const Datum *module, const char *name);
const Gradient *read_gradient(Arena *arena, const Datum *fields);
const Gradient *gradient_between(Arena *arena, Vec4 start, Vec4 end);
// An AnimationCurve times a number.
Ranged read_scaled_curve(Arena *arena, const Datum *curve, float scale);
// For ParticleLook.to_linear: NULL in a gamma project, or where the renderer leaves colours as they are.
const float *read_colour_table(Loader *loader, const Datum *renderer);

static inline bool flag_at(const Datum *fields, const char *path, bool otherwise) {
    return datum_integer_at(fields, path, otherwise);
}
static inline float number_within(const Datum *fields, const char *path, float otherwise, float least, float most) {
    return (float)maths_clamp(datum_float_at(fields, path, otherwise), least, most);
}
// One of an enumeration that ends at `last`.
static inline int choice_at(const Datum *fields, const char *path, int otherwise, int last) {
    int64_t value = datum_integer_at(fields, path, otherwise);
    return value >= 0 && value <= last ? (int)value : otherwise;
}
// NULL unless it is enabled.
static inline const Datum *module_of(const Datum *system, const char *name) {
    const Datum *module = datum_find(system, name);
    return flag_at(module, "enabled", false) ? module : NULL;
}

// particle_modules.c
// All that the Particle System component says, but for its shape, sprites, sub-emitters and trails' texture mode.
void read_modules(Arena *arena, const Datum *fields, ParticleSystem *system);

// particle_shapes.c
// It needs the loader, for meshes.
EmitterShape read_shape(const Placing *placing, const Element *component);

// particle_systems.c
// Each is read once, with the systems that trigger it. NULL with an error.
ParticleSystem *placed_system(Placing *placing, const Element *component);
// Says once for each file that a part of its particle systems is left out.
void warn_of_module(const Placing *placing, const char *what);
