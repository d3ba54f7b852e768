// From a Scene to pictures.
//
//     Pipeline *pipeline = pipeline_prepare(scene, &error);   once; blocks
//     Frame *frame = frame_create(pipeline, &error);          one for each picture in flight
//     Job *job = frame_begin(frame, time, pixels);            for each picture; drain the job
#pragma once

#include "renderer/base/job.h"
#include "renderer/formats/changes.h"
#include "renderer/pipeline/pipeline.h"

// Draws one picture at a time. Reuse it: it keeps its buffers, and work that does not change with time.
typedef struct Frame Frame;

// Cheap, and does not block: memory is taken as the first job runs.
Frame *frame_create(const Pipeline *pipeline, Error *error);
// Allowed between any two tasks. NULL is allowed.
void frame_destroy(Frame *frame);

// The job that fills `pixels` with width x height RGBA8, top row first, with straight alpha. It belongs to the frame.
// Begin again only when no task is running; a job that was stopped does no harm to the next.
Job *frame_begin(Frame *frame, double time, uint8_t *pixels);
// A job that draws no picture, but leaves the sky's light in the cache for those that will.
Job *frame_begin_sky(Frame *frame);
// Promises to leave a picture's pixels alone until the next, so that only what changes need be drawn into the same
// memory. The result says what that was, once each job has ended, and lasts as long as the frame.
const PictureChanges *frame_keep_pixels(Frame *frame);
