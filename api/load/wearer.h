// What a project puts a material on. `wearing` cuts a prefab, a scene or a model down to that one part.
#pragma once

#include "api/load/loader.h"

// wearer.c
// What wears a material, as far as a stage has to know.
typedef struct Wearer {
    bool is_found;
    bool is_sky;
    bool is_camera; // One of its scripts has the material, as an image effect does.
    bool is_in_fog;
    bool is_effect;       // A particle system, which is not measured.
    const char *built_in; // The name of the built-in mesh that stands for it, or NULL when it has its own.
    const File *picture;  // That of a sprite or a UI image, or NULL.
    bool is_image;        // On a canvas.
    Bounds bounds;
    float area;
    Vec3 to_camera; // From it to its scene's first camera, or zero.
    Vec3 facing;    // The mean of its surface's normals: 1 long for a flat one, and 0 for a closed one.
} Wearer;

// Looks in one file, before the scene is built. It fails only with an error.
bool find_wearer(Loader *loader, const File *file, const File *mat, Wearer *wearer);
// The same, for an object that has `wearing`. Finding nothing is an error.
bool measure_wearer(Loader *loader, const ObjectFields *fields, Wearer *wearer);
bool load_wearer(Loader *loader, const ObjectFields *fields, NodeId parent);

// made_for.c
// Whether the request leaves the mesh, the stage and the view to be chosen.
bool stage_is_left_to_us(const RequestFields *request);
// Clears an error that only means that something tried is no use. False when there is another.
bool forget_refusal(Loader *loader);
// The request, or with `find_material`, a copy whose bare shader has a .mat of the project. NULL with an error.
const RequestFields *choose_material(Loader *loader);
// The request, or for a .mat that is left to the staging, a copy that has what the project puts it on.
const RequestFields *choose_wearer(Loader *loader, const RequestFields *given, bool *is_in_fog);
