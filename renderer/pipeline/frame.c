// A frame's job: records the picture's passes, then runs them. If the sky's light is needed and no earlier frame has
// left it in the cache, that is made first.
#include "renderer/pipeline/frame.h"

#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/shot.h"

#include <stdlib.h>

typedef enum Activity { STARTING, CAPTURING_SKY, FILTERING_SKY, DRAWING } Activity;

struct Frame {
    Job job; // First, so that a Job * is a Frame *.
    const Pipeline *pipeline;
    double time;
    uint8_t *pixels;
    Activity activity;
    Graph *graph;

    Graph *sky_graph; // These three last only while the sky's light is being made.
    const Texture *capture;
    EnvironmentBuilder *builder;
    CacheEntry *environment;
};

static bool record_sky(Frame *frame, Error *error) {
    jmp_buf escape;
    frame->activity = CAPTURING_SKY;
    if (!(frame->sky_graph = graph_create())) return error_out_of_memory(error);
    if (setjmp(escape)) return error_out_of_memory(error);
    Recorder recorder = recorder_begin(frame->pipeline, frame->sky_graph, &escape);
    frame->capture = graph_read(frame->sky_graph, background_record_capture(&recorder));
    graph_finish(frame->sky_graph);
    return true;
}

static bool record_picture(Frame *frame, Error *error) {
    jmp_buf escape;
    frame->activity = DRAWING;
    if (setjmp(escape)) return error_out_of_memory(error);
    Recorder recorder = recorder_begin(frame->pipeline, frame->graph, &escape);
    Shot shot = {.recorder = &recorder, .pixels = frame->pixels};
    shot_begin(&shot, frame->time, frame->environment ? cache_data(frame->environment) : NULL);
    frame->pipeline->descriptor->record(&shot);
    graph_finish(frame->graph);
    return true;
}

static void drop_sky_work(Frame *frame) {
    environment_builder_destroy(frame->builder);
    frame->builder = NULL;
    graph_destroy(frame->sky_graph);
    frame->sky_graph = NULL;
}

// Moves on from an activity that has no tasks left.
static bool begin_next_activity(Frame *frame, Error *error) {
    const Pipeline *pipeline = frame->pipeline;
    switch (frame->activity) {
    case STARTING:
        if (!frame->environment && pipeline_needs_environment(pipeline) &&
            !(frame->environment = cache_find(&pipeline->environment_key)))
            return record_sky(frame, error);
        return record_picture(frame, error);
    case CAPTURING_SKY:
        frame->activity = FILTERING_SKY;
        frame->builder = environment_builder_create(frame->capture, pipeline->scene->gamma, error);
        return frame->builder;
    case FILTERING_SKY:
        frame->environment = environment_builder_publish(frame->builder, &pipeline->environment_key, error);
        drop_sky_work(frame);
        return frame->environment && record_picture(frame, error);
    case DRAWING: break;
    }
    return true;
}

static Graph *running_graph(const Frame *frame) { return frame->activity == DRAWING ? frame->graph : frame->sky_graph; }

static size_t advance(Job *job) {
    Frame *frame = (Frame *)job;
    for (;;) {
        size_t tasks = 0;
        if (frame->activity == FILTERING_SKY)
            tasks = environment_builder_advance(frame->builder);
        else if (frame->activity != STARTING)
            tasks = graph_advance(running_graph(frame), job);
        if (tasks || job->stop || frame->activity == DRAWING) return tasks;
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
        graph_run(running_graph(frame), task, workspace);
}

Frame *frame_create(const Pipeline *pipeline, Error *error) {
    Frame *frame = calloc(1, sizeof *frame);
    if (frame && (frame->graph = graph_create())) {
        frame->pipeline = pipeline;
        return frame;
    }
    free(frame);
    error_out_of_memory(error);
    return NULL;
}

void frame_destroy(Frame *frame) {
    if (!frame) return;
    graph_destroy(frame->graph);
    drop_sky_work(frame);
    cache_release(frame->environment);
    free(frame);
}

Job *frame_begin(Frame *frame, double time, uint8_t *pixels) {
    drop_sky_work(frame);
    frame->job = (Job){.advance = advance, .run = run};
    frame->time = time;
    frame->pixels = pixels;
    frame->activity = STARTING;
    return &frame->job;
}
