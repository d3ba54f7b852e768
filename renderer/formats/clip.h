// An animation clip, whatever file it came from: curves, each bound by a path to one value of one node.
#pragma once

#include "renderer/base/maths/quaternion.h"

#include <stddef.h>
#include <stdint.h>

// It also says what each key holds. Every entry has the curve's `components` numbers.
typedef enum CurveKind : uint32_t {
    CURVE_STEP,     // The value.
    CURVE_LINEAR,   // The value.
    CURVE_CUBIC,    // The slope into it, the value, and the slope out of it, each a second. An infinite slope steps.
    CURVE_WEIGHTED, // Those three, then how far the two handles reach, as shares of their spans. A third is cubic.
} CurveKind;

typedef struct Curve {
    CurveKind kind;
    uint32_t components; // From 1 to 4.
    uint32_t key_count;  // At least 1.
    const float *times;  // In seconds, ascending. The first and last values hold before and after them.
    const float *keys;
} Curve;

// How many numbers each key has.
size_t curve_stride(const Curve *curve);
Vec4 curve_value(const Curve *curve, double time);
// For a curve of quaternions.
Vec4 curve_rotation(const Curve *curve, double time);
bool curve_is_constant(const Curve *curve);

typedef enum TrackTarget : uint32_t {
    TRACK_POSITION,
    TRACK_ROTATION,
    TRACK_EULER, // `name` is the order of the axes, as quat_from_euler takes it.
    TRACK_SCALE,
    TRACK_SHAPE,    // The weight of the blend shape `name`.
    TRACK_ENABLED,  // Whether the node's renderer draws.
    TRACK_ACTIVE,   // Whether the node and all below it are there.
    TRACK_MATERIAL, // One `component` of the property `name`, in each of the renderer's materials.
    TRACK_MUSCLE,   // `name` is that of a humanoid's muscle, or such as RootT.x.
    TRACK_SPRITE,   // Which of its `sprites` the node's sprite renderer shows. No model has one.
    TRACK_TINT,     // One `component` of the colour of the node's sprite renderer.
    TRACK_LIGHT,    // One `component` of the node's light: its red, green, blue or intensity.
} TrackTarget;

typedef struct Track {
    const char *path; // Names with slashes between, from below the node that plays the clip. "" is that node.
    TrackTarget target;
    const char *name;
    uint32_t component;
    Curve curve;
    const struct Datum *sprites; // As the .anim file lists them.
} Track;

// What Unity's clip settings say of a humanoid's travel. Zero keeps it as it was made.
typedef struct RootMotion {
    bool faces_forwards, centred;  // It starts facing +Z; it starts above the origin.
    bool sheds_turn, sheds_travel; // These belong to the Animator, not the pose, so a loop plays on the spot.
    float turn, drop;              // Offsets: degrees about the vertical, and downwards.
    bool mirrored;                 // Left and right change places.
} RootMotion;

typedef struct Clip {
    const char *name;
    double start, length; // In the curves' time.
    const Track *tracks;
    size_t track_count;
    bool loops; // As its file says.
    RootMotion root_motion;
} Clip;

// A clip as it plays in a scene.
typedef struct Playback {
    double start, length;
    double speed; // Below 0 it plays backwards, from its end.
    bool loop;    // Otherwise its last pose holds.
} Playback;

// The curves' time at a time of the scene.
double playback_time(Playback playback, double time);
