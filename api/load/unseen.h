// Why a subject may change no pixel, as far as its state and its place tell.
#pragma once

#include "api/load/loader.h"
#include "renderer/pipeline/usage.h"

typedef enum Facing { FACING_UNSEEN, FACING_BACK, FACING_FRONT } Facing;

// The best way in which any of its triangles is in the camera's view at time 0, before a shader moves it.
Facing submesh_facing(const Scene *scene, const Object *object, uint32_t submesh);
// In words, for a subject that is known not to show.
const char *unseen_cause(Loader *loader);
// The cause for a material that has some `unset` names.
const char *name_unset(Loader *loader, const MaterialUsage *usage);
