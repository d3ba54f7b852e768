// A frame's job: records the picture's passes, then runs them. The light of the sky and of each reflection probe comes
// first, if it is needed and no earlier frame has left it in the cache.
#include "renderer/pipeline/frame.h"

#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/probes.h"

#include <stdlib.h>

typedef enum Activity { STARTING, CAPTURING, FILTERING, DRAWING, LIT } Activity;

struct Frame {
    Job job; // First, so that a Job * is a Frame *.
    const Pipeline *pipeline;
    double time;
    uint8_t *pixels;
    Activity activity;
    bool is_for_sky;
    Graph *graph;

    Graph *capture_graph; // These three last only while an Environment is being made.
    const Texture *capture;
    EnvironmentBuilder *builder;

    // The sky's and then each probe's, with NULL for those that are not needed.
    size_t settled_count;
    CacheEntry **entries;
    const Environment **environments;
};

static size_t environment_count(const Pipeline *pipeline) { return 1 + pipeline->probes.count; }

// NULL when it is not needed.
static const Hash *environment_key(const Pipeline *pipeline, size_t index) {
    if (index == 0) return pipeline_needs_environment(pipeline) ? &pipeline->environment_key : NULL;
    return pipeline->probes.items[index - 1].wanted ? &pipeline->probes.items[index - 1].key : NULL;
}

static void settle_environment(Frame *frame, CacheEntry *entry) {
    frame->entries[frame->settled_count] = entry;
    frame->environments[frame->settled_count++] = entry ? cache_data(entry) : NULL;
}

static bool record_capture(Frame *frame, Error *error) {
    jmp_buf escape;
    frame->activity = CAPTURING;
    if (!(frame->capture_graph = graph_create())) return error_out_of_memory(error);
    if (setjmp(escape)) return error_out_of_memory(error);
    Recorder recorder = recorder_begin(frame->pipeline, frame->capture_graph, &escape);
    Target *capture = frame->settled_count
                          ? probe_record_capture(&recorder, &frame->pipeline->probes.items[frame->settled_count - 1],
                                                 frame->environments[0], frame->environments + 1)
                          : background_record_capture(&recorder);
    frame->capture = graph_read(frame->capture_graph, capture);
    graph_finish(frame->capture_graph);
    return true;
}

static bool record_picture(Frame *frame, Error *error) {
    jmp_buf escape;
    frame->activity = DRAWING;
    if (setjmp(escape)) return error_out_of_memory(error);
    Recorder recorder = recorder_begin(frame->pipeline, frame->graph, &escape);
    Snapshot snapshot = scene_snapshot(frame->pipeline->scene, frame->time, recorder.arena);
    Shot shot = {.recorder = &recorder,
                 .snapshot = &snapshot,
                 .eye = camera_eye(&snapshot),
                 .pixels = frame->pixels,
                 .sky = frame->environments[0],
                 .probes = frame->environments + 1};
    shot_begin(&shot);
    frame->pipeline->descriptor->record(&shot);
    graph_finish(frame->graph);
    return true;
}

static void drop_capture(Frame *frame) {
    environment_builder_destroy(frame->builder);
    frame->builder = NULL;
    graph_destroy(frame->capture_graph);
    frame->capture_graph = NULL;
}

static bool record_next(Frame *frame, Error *error) {
    while (frame->settled_count < (frame->is_for_sky ? 1 : environment_count(frame->pipeline))) {
        const Hash *key = environment_key(frame->pipeline, frame->settled_count);
        CacheEntry *entry = key ? cache_find(key) : NULL;
        if (key && !entry) return record_capture(frame, error);
        settle_environment(frame, entry);
    }
    if (frame->is_for_sky) frame->activity = LIT;
    return frame->is_for_sky || record_picture(frame, error);
}

static bool publish_environment(Frame *frame, Error *error) {
    CacheEntry *entry =
        environment_builder_publish(frame->builder, environment_key(frame->pipeline, frame->settled_count), error);
    drop_capture(frame);
    if (entry) settle_environment(frame, entry);
    return entry;
}

// Moves on from an activity that has no tasks left.
static bool begin_next_activity(Frame *frame, Error *error) {
    const Pipeline *pipeline = frame->pipeline;
    switch (frame->activity) {
    case STARTING: return record_next(frame, error);
    case CAPTURING:
        frame->activity = FILTERING;
        frame->builder = environment_builder_create(frame->capture, pipeline->scene->gamma, error);
        return frame->builder;
    case FILTERING: return publish_environment(frame, error) && record_next(frame, error);
    case DRAWING:
    case LIT: break;
    }
    return true;
}

static Graph *running_graph(const Frame *frame) {
    return frame->activity == DRAWING ? frame->graph : frame->capture_graph;
}

static size_t advance(Job *job) {
    Frame *frame = (Frame *)job;
    static const Error LACKS_DETAIL = {.kind = ERROR_INTERNAL, .message = "a texture lacks a mip level that is needed"};
    const atomic_bool *lacks_detail = frame->pipeline->scene->lacks_detail;
    for (;;) {
        size_t tasks = 0;
        if (frame->activity == FILTERING)
            tasks = environment_builder_advance(frame->builder);
        else if (frame->activity == CAPTURING || frame->activity == DRAWING)
            tasks = graph_advance(running_graph(frame), job);
        if (lacks_detail && *lacks_detail) job_stop(job, &LACKS_DETAIL);
        if (tasks || job->stop || frame->activity >= DRAWING) return tasks;
        Error error = {};
        if (!begin_next_activity(frame, &error)) {
            job_stop(job, &error);
            return 0;
        }
    }
}

static void run(Job *job, size_t task, Workspace *workspace) {
    Frame *frame = (Frame *)job;
    if (frame->activity == FILTERING)
        environment_builder_run(frame->builder, task);
    else
        graph_run(running_graph(frame), task, workspace);
}

Frame *frame_create(const Pipeline *pipeline, Error *error) {
    Frame *frame = calloc(1, sizeof *frame);
    if (frame) {
        frame->pipeline = pipeline;
        frame->graph = graph_create();
        frame->entries = calloc(environment_count(pipeline), sizeof(CacheEntry *));
        frame->environments = calloc(environment_count(pipeline), sizeof(Environment *));
        if (frame->graph && frame->entries && frame->environments) return frame;
    }
    frame_destroy(frame);
    error_out_of_memory(error);
    return NULL;
}

void frame_destroy(Frame *frame) {
    if (!frame) return;
    graph_destroy(frame->graph);
    drop_capture(frame);
    for (size_t i = 0; i < frame->settled_count; i++) cache_release(frame->entries[i]);
    free(frame->entries);
    free(frame->environments);
    free(frame);
}

Job *frame_begin(Frame *frame, double time, uint8_t *pixels) {
    drop_capture(frame);
    frame->job = (Job){.advance = advance, .run = run};
    frame->time = time + frame->pipeline->scene->time_shift;
    frame->pixels = pixels;
    frame->activity = STARTING;
    frame->is_for_sky = false;
    return &frame->job;
}

Job *frame_begin_sky(Frame *frame) {
    Job *job = frame_begin(frame, 0, NULL);
    frame->is_for_sky = true;
    return job;
}

const PictureChanges *frame_keep_pixels(Frame *frame) { return graph_keep_picture(frame->graph); }
