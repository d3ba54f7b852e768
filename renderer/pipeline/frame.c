// A frame's job: records passes, then feeds them to the rasteriser one by one. If the sky's light is needed and no
// earlier frame has left it in the cache, that is made first.
#include "renderer/base/limits.h"
#include "renderer/pipeline/background.h"
#include "renderer/pipeline/forward.h"

#include <stdlib.h>

typedef enum Activity { STARTING, CAPTURING_SKY, FILTERING_SKY, DRAWING } Activity;

struct Frame {
    Job job; // First, so that a Job * is a Frame *.
    Rasteriser *rasteriser;
    Recorder recorder;
    Shot shot;
    Activity activity;
    size_t next_pass;
    bool in_pass;
    uint64_t keeps_at_backdrop; // The rasteriser's count when it last drew the still backdrop, or 0.
    EnvironmentBuilder *builder;
    CacheEntry *environment;
    Texture *targets[];
};

static size_t target_count(const Pipeline *pipeline) { return TARGET_SHADOW + 2 * pipeline->scene->lights.count; }

static bool record(Frame *frame, Activity activity, Error *error) {
    Recorder *recorder = &frame->recorder;
    jmp_buf escape;
    arena_destroy(&recorder->arena);
    *recorder = (Recorder){recorder->pipeline, frame->targets, {.limit = limits.memory, .escape = &escape}};
    frame->activity = activity;
    frame->next_pass = 0;
    frame->in_pass = false;
    if (setjmp(escape)) return error_out_of_memory(error);
    if (activity == CAPTURING_SKY) {
        background_record_capture(recorder);
    } else {
        frame->shot.environment = frame->environment ? cache_data(frame->environment) : NULL;
        forward_record(recorder, &frame->shot);
    }
    recorder->arena.escape = NULL;
    return true;
}

// A still backdrop is passed over for as long as the rasteriser has kept nothing else.
static void begin_next_pass(Frame *frame) {
    uint64_t keeps = rasteriser_keep_count(frame->rasteriser);
    size_t backdrop_end = frame->recorder.backdrop_end;
    if (frame->in_pass && frame->next_pass == backdrop_end) frame->keeps_at_backdrop = keeps;
    const RasterPass *pass = &frame->recorder.passes.items[frame->next_pass++];
    frame->in_pass = frame->next_pass != backdrop_end || !keeps || keeps != frame->keeps_at_backdrop;
    if (frame->in_pass) rasteriser_begin(frame->rasteriser, pass, &frame->job);
}

// 0 when all have run, or the job has stopped.
static size_t advance_passes(Frame *frame) {
    while (!frame->job.stop) {
        size_t tasks = frame->in_pass ? rasteriser_advance(frame->rasteriser) : 0;
        if (tasks || frame->job.stop || frame->next_pass == frame->recorder.passes.count) return tasks;
        begin_next_pass(frame);
    }
    return 0;
}

static void drop_sky_work(Frame *frame) {
    environment_builder_destroy(frame->builder);
    frame->builder = NULL;
    texture_destroy(frame->targets[TARGET_SKY]);
    frame->targets[TARGET_SKY] = NULL;
}

// Moves on from an activity that has no tasks left.
static bool begin_next_activity(Frame *frame, Error *error) {
    const Pipeline *pipeline = frame->recorder.pipeline;
    switch (frame->activity) {
    case STARTING:
        if (!frame->environment && pipeline_needs_environment(pipeline) &&
            !(frame->environment = cache_find(&pipeline->environment_key)))
            return record(frame, CAPTURING_SKY, error);
        return record(frame, DRAWING, error);
    case CAPTURING_SKY:
        frame->activity = FILTERING_SKY;
        frame->builder = environment_builder_create(frame->targets[TARGET_SKY], pipeline->scene->gamma, error);
        return frame->builder;
    case FILTERING_SKY:
        frame->environment = environment_builder_publish(frame->builder, &pipeline->environment_key, error);
        drop_sky_work(frame);
        return frame->environment && record(frame, DRAWING, error);
    case DRAWING: break;
    }
    return true;
}

static size_t advance(Job *job) {
    Frame *frame = (Frame *)job;
    for (;;) {
        size_t tasks = 0;
        if (frame->activity == FILTERING_SKY)
            tasks = environment_builder_advance(frame->builder);
        else if (frame->activity != STARTING)
            tasks = advance_passes(frame);
        if (tasks || job->stop) return tasks;
        if (frame->activity == DRAWING) {
            frame->shot.repeat = true;
            return 0;
        }
        Error error = {};
        if (!begin_next_activity(frame, &error)) {
            job_stop(job, &error);
            return 0;
        }
    }
}

static void run(Job *job, size_t task, Workspace *workspace) {
    Frame *frame = (Frame *)job;
    if (frame->activity == FILTERING_SKY)
        environment_builder_run(frame->builder, task);
    else
        rasteriser_run(frame->rasteriser, task, workspace);
}

Frame *frame_create(const Pipeline *pipeline, Error *error) {
    Frame *frame = calloc(1, sizeof *frame + target_count(pipeline) * sizeof(Texture *));
    if (frame && (frame->rasteriser = rasteriser_create())) {
        frame->recorder.pipeline = pipeline;
        return frame;
    }
    free(frame);
    error_out_of_memory(error);
    return NULL;
}

void frame_destroy(Frame *frame) {
    if (!frame) return;
    rasteriser_destroy(frame->rasteriser);
    drop_sky_work(frame);
    for (size_t i = 0; i < target_count(frame->recorder.pipeline); i++) texture_destroy(frame->targets[i]);
    cache_release(frame->environment);
    arena_destroy(&frame->recorder.arena);
    free(frame);
}

Job *frame_begin(Frame *frame, double time, uint8_t *pixels) {
    drop_sky_work(frame);
    frame->job = (Job){advance, run};
    frame->shot.time = time;
    frame->shot.pixels = pixels;
    frame->activity = STARTING;
    return &frame->job;
}
