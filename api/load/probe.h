// Looks at a loaded scene's subject, by drawing small pictures with and without it. The subject is the material that
// is staged as an image effect, or else every object but the props.
#pragma once

#include "api/load/loader.h"
#include "api/load/sighting.h"

typedef struct ProbeView {
    bool is_fine;   // With the output's samples and about its size, for what a glance would miss.
    bool is_close;  // A glance with several times the pixels each way, which finds sparks.
    bool is_sharp;  // Twice a glance's size, for what works in pixels.
    float distance; // How many times as far from its pivot the camera stands.
} ProbeView;

// Gives a sighting for each time. It blocks, and fails as a frame would.
bool probe_subject(Loader *loader, ProbeView view, const double *times, size_t count, Sighting *sightings);

// Whether a probe would cost about as much as the picture.
bool subject_is_large(const Scene *scene);
bool object_is_subject(const Scene *scene, const Object *object);
// Moves a settled scene's camera, which must hang from the world, to some times as far from its pivot.
void camera_step_back(Camera *camera, float distance);
