// Where a particle starts, and which way it heads.
#pragma once

#include "renderer/scene/particles/births.h"

// In the emitter's frame.
typedef struct Outset {
    Vec3 position, direction;
    Vec4 colour;
} Outset;

// Sets `areas`, for a shape that has a mesh.
void shape_measure(EmitterShape *shape, Arena *arena);
// A burst that is spread over such a shape reaches both of them.
bool shape_has_ends(const EmitterShape *shape);
Outset shape_outset(const EmitterShape *shape, const Birth *birth, float phase);

// The cosine and the sine, to 1e-6, much sooner than scalar.h has them.
Vec2 circle_point(float radians);
