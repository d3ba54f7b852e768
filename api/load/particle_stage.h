// Starts a scene's particle systems as the request says, and shows a staged effect at its best.
#pragma once

#include "api/load/loader.h"

// In place of scene_pose. It refuses more particles or triangles than the limits allow.
bool pose_with_particles(Loader *loader);
// Once the pipeline is prepared: chooses the moment that time 0 shows, and a background, where the request has not.
bool show_particles(Loader *loader);
// Why a scene that has only emitters shows nothing, or NULL when it is not for want of particles.
const char *particles_unseen_cause(const Loader *loader);
