// Bands that follow a row of points and face the viewer: lines, trails and ribbons.
#pragma once

#include "renderer/scene/particles/geometry.h"

// Its width and colour multiply the look's.
typedef struct StripPoint {
    Vec3 position;
    Vec4 colour;
    float width;
} StripPoint;

typedef struct StripSection {
    Vec3 centre, across, normal; // `across` reaches the edge where v is 1.
    Vec4 colour;
    float u, v_reach;
    bool starts;
} StripSection;

// Fill in the first part.
typedef struct Strips {
    const StripLook *look;
    const ParticleViewer *viewer;
    Vec3 facing; // They look along this, unless it is zero.
    Arena *arena;

    LIST(StripPoint) points;
    LIST(StripSection) sections;
} Strips;

// From the head. A point at the place of the last one is dropped.
void strips_add_point(Strips *strips, StripPoint point);
// Makes a strip of the points since the last one.
void strips_end_strip(Strips *strips, uint32_t seed);
const Mesh *strips_mesh(const Strips *strips);
MeshSize strips_size(const StripLook *look, size_t strip_count, size_t points_each);
