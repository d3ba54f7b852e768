// Unity's built-in forward pipeline: from a Scene to pictures.
//
//     Pipeline *pipeline = pipeline_prepare(scene, &error);   once; blocks
//     Frame *frame = frame_create(pipeline, &error);          one for each picture in flight
//     Job *job = frame_begin(frame, time, pixels);            for each picture; drain the job
#pragma once

#include "renderer/base/job.h"
#include "renderer/scene/scene.h"

// A scene with its passes chosen, its shaders compiled and every name bound. Any number of threads may use one.
typedef struct Pipeline Pipeline;

// It blocks, so call it on a loader thread. The scene and all that it points to must outlive the pipeline, unchanged.
Pipeline *pipeline_prepare(const Scene *scene, Error *error);
// After its frames. NULL is allowed.
void pipeline_destroy(Pipeline *pipeline);

typedef struct PipelineSummary {
    bool animated;       // False when every time gives the same picture.
    bool transparent;    // False promises that every alpha is 255.
    size_t frame_memory; // About what one Frame holds, without the caller's pixels.
    double frame_cost;   // Rough CPU seconds a picture, for telling small work from large.
} PipelineSummary;
PipelineSummary pipeline_summary(const Pipeline *pipeline);

// Whether any compiled pass of a material reads a uniform or a texture of this name.
bool pipeline_reads(const Pipeline *pipeline, const Material *material, const char *name);

// Draws one picture at a time. Reuse it: it keeps its buffers, and work that does not change with time.
typedef struct Frame Frame;

// Cheap, and does not block: memory is taken as the first job runs.
Frame *frame_create(const Pipeline *pipeline, Error *error);
// Allowed between any two tasks. NULL is allowed.
void frame_destroy(Frame *frame);

// The job that fills `pixels` with width x height RGBA8, top row first, with straight alpha. It belongs to the frame.
// Begin again only when no task is running; a job that was stopped does no harm to the next.
Job *frame_begin(Frame *frame, double time, uint8_t *pixels);
