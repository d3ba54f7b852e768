// One picture while it is recorded: the scene at its time, in the order of drawing, and the steps that pipelines share.
#pragma once

#include "renderer/pipeline/shared/environment.h"
#include "renderer/pipeline/shared/recorder.h"
#include "renderer/scene/snapshot.h"

typedef struct PlacedItem {
    const Item *item;
    const ObjectState *state;
    float order; // Within its queue.
} PlacedItem;

typedef struct PlacedItems {
    const PlacedItem *first, *end;
} PlacedItems;

typedef struct PlacedLight {
    const LightPlan *plan;
    Mat4 pose;
    Vec4 vector; // See light_vector.
    Vec4 colour; // Black while it is hidden.
} PlacedLight;

// What looks at the scene: its camera, or one face of a reflection probe.
typedef struct Eye {
    Mat4 pose;
    Lens lens;
    uint32_t width, height, samples;
    uint32_t hidden_layers;
    Vec4 clear;           // Premultiplied by its alpha.
    bool sees_background; // The scene's picture or sky, if it has one.
} Eye;

Eye camera_eye(const Snapshot *snapshot);

struct Shot {
    Recorder *recorder;
    const Snapshot *snapshot;
    Eye eye;
    uint8_t *pixels; // When this is NULL, there are no effects, and the result is
    Target *cube;    // one face of this.
    uint32_t face;
    const Environment *sky;           // NULL unless the pipeline needs it.
    const Environment *const *probes; // As the pipeline's, with NULL for those not made. It may be NULL itself.

    // Set by shot_begin.
    const Pipeline *pipeline;
    const Scene *scene;
    View view;
    Frustum frustum;
    Harmonics harmonics;
    PlacedItems opaque, transparent; // Those in view.
    PlacedItems casters;             // In view or not.
    PlacedLight *lights;             // As the pipeline's.
    RasterPass camera;               // The next of the camera's passes, without its outputs.
    const ObjectState *current;      // Whose values `current_values` are.
    ObjectValues current_values;
};

// Places everything, and sets the globals for the time, the eye, ambient light and fog.
void shot_begin(Shot *shot);

static inline const PlacedLight *shot_light(const Shot *shot, const LightPlan *plan) {
    return &shot->lights[plan - shot->pipeline->lights];
}

// As recorder_draw, through whichever view the globals hold.
Draw *shot_draw(Shot *shot, const PlacedItem *placed, const Program *program);
// The same through the camera.
Draw *shot_draw_seen(Shot *shot, const PlacedItem *placed, const Program *program);
// The opaque items' programs for a duty, through the camera.
void shot_draw_duty(Shot *shot, Duty duty);

// Each draws the background if it is of that kind. A picture comes before all objects, and the sky after opaque ones.
void shot_draw_picture(Shot *shot);
void shot_draw_sky(Shot *shot);

// Ends the camera's pass so far, copying it to these targets if they are not NULL. The next one goes on from there.
void shot_copy_camera(Shot *shot, Target *colour, Target *depth);
// Ends the camera's last pass, and records the effects with the globals as they are.
void shot_end(Shot *shot);
