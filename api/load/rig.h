// The nodes below one Animator, as clips find and move them.
#pragma once

#include "api/load/clips.h"
#include "api/load/motion.h"
#include "renderer/scene/humanoid.h"

typedef struct Rig {
    Loader *loader;
    Animator animator;
    size_t count;           // Its nodes are the Animator's, and this many in all that follow it.
    Table *objects;         // Each node's IndexList of the scene's objects.
    Table by_path, by_name; // Filled when a clip first needs them.
    const Avatar *avatar;   // See rig_avatar.
    bool has_sought_avatar, is_declared_human;
    bool is_taken; // A clip moves its humanoid already.
} Rig;

// cues.c
Rig rig_create(Loader *loader, Animator animator, Table *objects);
// Notes an object of the scene among its node's.
void index_object(Loader *loader, Table *objects, size_t index);
// Binds a clip's tracks, but for its muscles, and with `spares_joints` those of the humanoid's own nodes. A track whose
// path leads nowhere goes `by_name` if that is set. Returns how many found something to move.
typedef struct ClipBinding {
    Playback playback;
    bool by_name, spares_joints;
    const char *root_name; // What the clip's own root is called, when that may be another node here; or NULL.
} ClipBinding;
size_t rig_bind(Rig *rig, const LoadedClip *clip, const File *source, ClipBinding binding);

// humans.c. These leave any failure in the loader's error.
// NULL when it is no humanoid.
const Avatar *rig_avatar(Rig *rig);
// Lets its arms hang, if it is a humanoid and either `always` is set or they are held out with nothing loose at the
// hands. Returns whether it is one.
bool rig_relax(Rig *rig, bool always);
// NULL for a clip that is to be played as it is.
const HumanClip *human_clip_for(Rig *rig, const ClipEntry *entry, const Clip *clip);
// The rig must have an avatar.
void rig_play_human(Rig *rig, const HumanClip *human, const Clip *clip, Playback playback);
