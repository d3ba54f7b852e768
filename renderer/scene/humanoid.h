// A clip as it plays on a humanoid. It has either Unity's muscle curves, or the tracks of another humanoid's skeleton.
#pragma once

#include "renderer/formats/clip.h"
#include "renderer/scene/avatar.h"

enum { BODY_CURVES = 7 }; // RootT's three, and RootQ's four.

typedef struct JointTrack {
    uint32_t joint;
    const Track *track;
} JointTrack;

typedef struct HumanClip {
    const Curve *muscles[HUMAN_BONES][3], *body[BODY_CURVES];
    const Avatar *source;           // NULL with muscles.
    const Placement *source_places; // What its joints hold where no track moves them.
    LIST(JointTrack) tracks;
} HumanClip;

typedef struct Humanoid {
    const Avatar *avatar;
    const Placement *places; // Of its joints, where the clip leaves them alone.
    const HumanClip *clip;
    Playback playback;
    // Set by humanoid_fit_travel.
    bool mirrored;
    Vec3 start, drift;      // Taken from its centre: at first, and more by the end.
    float turn, turn_drift; // The same for its heading, in degrees.
} Humanoid;

// False for a name that is no muscle's or root's, such as a goal for the feet.
bool human_clip_add_muscle(HumanClip *clip, const char *name, const Curve *curve);

// Each arena must have its `escape`.
void humanoid_fit_travel(Humanoid *humanoid, RootMotion settings, Arena *arena);
// One for each joint.
const Placement *humanoid_places(const Humanoid *humanoid, double time, Arena *arena);

// Changes the part of a placement that a track of positions, rotations or scales is for.
void track_place(const Track *track, double clip_time, Placement *place);
