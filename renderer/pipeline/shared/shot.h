// One picture while it is recorded: the scene at its time, in the order of drawing, and the steps that pipelines share.
#pragma once

#include "renderer/pipeline/shared/environment.h"
#include "renderer/pipeline/shared/recorder.h"
#include "renderer/scene/snapshot.h"

typedef struct PlacedItem {
    const Item *item;
    const ObjectState *state;
    const ObjectValues *values;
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

struct Shot {
    Recorder *recorder;
    uint8_t *pixels;

    // Set by shot_begin.
    const Pipeline *pipeline;
    const Scene *scene;
    Snapshot snapshot;
    View view;
    Harmonics harmonics;
    PlacedItems all, opaque, transparent;
    PlacedLight *lights; // As the pipeline's.
    RasterPass camera;   // The next of the camera's passes, without its outputs.
};

// Places everything, and sets the globals for the time, the camera and ambient light. `environment` may be NULL.
void shot_begin(Shot *shot, double time, const Environment *environment);

static inline const PlacedLight *shot_light(const Shot *shot, const LightPlan *plan) {
    return &shot->lights[plan - shot->pipeline->lights];
}

// As recorder_draw, through whichever view the globals hold.
Draw *shot_draw(Shot *shot, const PlacedItem *placed, const Program *program);
// The same through the camera.
Draw *shot_draw_seen(Shot *shot, const PlacedItem *placed, const Program *program);
// The opaque items' programs for a duty, through the camera.
void shot_draw_duty(Shot *shot, Duty duty);

// Ends the camera's pass so far, copying it to these targets if they are not NULL. The next one goes on from there.
void shot_copy_camera(Shot *shot, Target *colour, Target *depth);
// Ends the camera's last pass, and gives its image to the effects. NULL when there are none, and so it is the picture.
Target *shot_end_camera(Shot *shot);
