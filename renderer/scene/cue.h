// A clip's track, bound to a node or an object of a scene.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/formats/clip.h"

typedef struct Cue {
    const Track *track;
    Playback playback;
    uint32_t shape;  // For TRACK_SHAPE: which of the mesh's.
    uint32_t sprite; // For TRACK_SPRITE: which of the track's this object is.
} Cue;
// Of two for one value, the later counts.
typedef LIST(Cue) CueList;

static inline float cue_number(const Cue *cue, double time) {
    return curve_value(&cue->track->curve, playback_time(cue->playback, time)).x;
}

static inline bool cue_is_on(const Cue *cue, double time) {
    float number = cue_number(cue, time);
    return cue->track->target == TRACK_SPRITE ? number == (float)cue->sprite : fabsf(number) > 0.001f;
}

static inline bool cue_is_steady(const Cue *cue) {
    return cue->track->curve.key_count == 1 || !(cue->playback.length > 0) || cue->playback.speed == 0;
}

// Whether one for this kind of value changes with time.
static inline bool cues_vary(CueList cues, TrackTarget target) {
    for (size_t i = 0; i < cues.count; i++)
        if (cues.items[i].track->target == target && !cue_is_steady(&cues.items[i])) return true;
    return false;
}

static inline bool cues_have(CueList cues, TrackTarget target) {
    for (size_t i = 0; i < cues.count; i++)
        if (cues.items[i].track->target == target) return true;
    return false;
}

// Whether a switch is on at a time.
static inline bool cues_switch(CueList cues, TrackTarget target, double time, bool otherwise) {
    for (size_t i = cues.count; i--;)
        if (cues.items[i].track->target == target) return cue_is_on(&cues.items[i], time);
    return otherwise;
}
