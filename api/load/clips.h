// Finds animation clips: in .anim files, among a model's takes, and through an Animator's controller.
#pragma once

#include "api/load/models.h"
#include "api/load/saved_clip.h"

// A clip that has not been read yet.
typedef struct ClipEntry {
    const char *name;
    const File *file;
    const Datum *saved;       // Its AnimationClip; or with a model, its item of the .meta's `clipAnimations`, or NULL.
    const LoadedModel *model; // NULL for one of Unity's own files.
    uint32_t take;
    double speed; // Its state's, when a controller led to it.
} ClipEntry;
typedef LIST(ClipEntry) ClipEntries;

typedef struct LoadedClip {
    Clip clip;
    SkippedCurves skipped;
} LoadedClip;

// clips.c. These leave any failure in the loader's error.
// Adds those of a model, as its .meta file cuts and names them.
void list_model_clips(Loader *loader, const LoadedModel *model, ClipEntries *entries);
// Adds those of an .anim file, a model or a controller.
void list_file_clips(Loader *loader, const File *file, ClipEntries *entries);
// The file that a reference leads to. NULL, with a warning that calls it a `what`, when that is missing.
const File *find_referenced_file(Loader *loader, const File *from, UnityReference reference, const char *what);
// Adds the clip of this fileID, if the file has one.
void list_clip_by_id(Loader *loader, const File *file, int64_t id, ClipEntries *entries);
// Each is read once.
const LoadedClip *load_clip(Loader *loader, const ClipEntry *entry);

// controllers.c. `controller` may also lead straight to a clip, as in a legacy Animation.
// Adds the clips of all its states, or with `only_default` those that play at first: one for each layer with weight.
void list_controller_clips(Loader *loader, const File *from, UnityReference controller, bool only_default,
                           ClipEntries *entries);
