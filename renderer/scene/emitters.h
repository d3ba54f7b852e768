// Objects whose meshes are made afresh for each picture: particles, their trails, and lines. This joins them to the
// scene's clock, nodes and camera; renderer/scene/particles does the rest.
#pragma once

#include "renderer/scene/particles/playing.h"
#include "renderer/scene/snapshot.h"

// A system that takes longer than this to end is never replayed, and no cycle is longer.
enum { LONGEST_SHOW_SECONDS = 60 };

// Gives an object an emitter, and the empty mesh that stands for what it makes.
void object_set_emitter(Object *object, Emitter emitter);
ObjectState emitter_state(const Snapshot *snapshot, const Object *object, Arena *arena);

// ---- For scene_pose.

// Schedules the systems, and counts what they make. Past --max-particles, it leaves the scene unfit to draw.
void emitters_prepare(Scene *scene, Arena *arena);
// Finds the systems' cycle, when they are fullest, and each emitter's outline.
void emitters_survey(Scene *scene, Arena *arena);
// `system` is NULL for a line.
Playing emitter_playing(const Scene *scene, const ParticleSystem *system, double time, Arena *arena);
