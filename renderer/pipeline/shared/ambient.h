// The light that objects get from their surroundings: ambient light, light probes, lightmaps and reflections.
#pragma once

#include "renderer/pipeline/shared/shot.h"

// Sets the shot's harmonics, and the globals that hold for the whole scene.
void ambient_begin(Shot *shot);
// Sets the globals that differ from object to object; for NULL, to those of the open air.
void ambient_apply(Shot *shot, const PlacedItem *placed);
