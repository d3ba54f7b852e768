// Unity's AnimationClip, as an .anim file holds it, and the clip settings that a model's .meta file has too.
#pragma once

#include "renderer/formats/clip.h"
#include "renderer/formats/document.h"

// A curve that would change the picture and is not played.
typedef struct SkippedCurve {
    const char *path, *attribute;
} SkippedCurve;
typedef LIST(SkippedCurve) SkippedCurves;

// An AnimationCurve's `m_Curve`. It may have no keys.
Curve curve_from_keys(const Datum *keys, uint32_t components, Arena *arena);
// The clip points into the document and the arena, which must have its `escape`.
Clip clip_from_document(const Datum *fields, Arena *arena, SkippedCurves *skipped);
// From an item of a .meta file's `clipAnimations`, or with NULL, Unity's defaults for a whole take.
RootMotion root_motion_from_meta(const Datum *settings);
