// A stream is a ring of slots. Every event calls `pump`, which delivers from the ring's head and refills its tail.
#include "server/stream/stream.h"

#include "renderer/base/limits.h"
#include "server/stream/slot.h"

#include <math.h>
#include <stdlib.h>

enum : uint64_t {
    RING_BYTES_PER_WORKER = 32 * MEBI,
    SLOW_TO_FREE = 96 * MEBI, // Unmapping more than this would hold up the loop for milliseconds.
};

struct Stream {
    StreamSettings settings;
    StreamSink sink;
    SlotGroup group;
    StreamTimes times;
    Error error;
    uint64_t memory; // Its share of the budget.

    PoolCall call; // Loads it, and at last may free it.
    atomic_int cancel_load;
    Error load_error;
    LoadedScene *loaded;

    Slot *slots;
    size_t slot_count;
    uint64_t started, released; // Counts of frames: the ring's tail and head.
    uint64_t next_frame, end_frame;
    uint64_t since;   // When the scene was ready, which is also when a live stream's frame 0 is due.
    uv_timer_t timer; // Paces a live stream. Closing it ends any stream.
    Buffer gathered;  // The file so far, in a format that cannot be streamed.
    bool loading, holding, pumping, ending;
};

static bool is_live(const Stream *stream) { return !stream->settings.output.encoding.frames; }
static double seconds_since(uint64_t then) { return (double)(uv_hrtime() - then) * 1e-9; }

static uint64_t slot_memory(const Stream *stream) {
    // An encoded piece, with the encoder's scratch space, is taken to be as large as its picture.
    uint64_t pictures = stream->group.encoding.format == FORMAT_RGBA ? 1 : 2;
    return pictures * picture_size(&stream->group.encoding) +
           (stream->loaded ? pipeline_summary(stream->loaded->pipeline).frame_memory : 0);
}

static bool hold_memory(Stream *stream, size_t slots, Error *error) {
    uint64_t bytes = files_size(stream->settings.request->files) + slots * slot_memory(stream) + stream->gathered.size;
    if (stream->loaded) bytes += stream->loaded->memory;
    return budget_hold(stream->settings.budget, &stream->memory, bytes, error);
}

static void free_contents(PoolCall *call) {
    Stream *stream = call->context;
    for (size_t i = 0; i < stream->slot_count; i++) slot_destroy(&stream->slots[i]);
    free(stream->slots);
    buffer_destroy(&stream->gathered);
    if (stream->loaded) loaded_scene_destroy(stream->loaded);
    request_release(stream->settings.request);
}

static void free_stream(PoolCall *call) { free(call->context); }

static void end(uv_handle_t *timer) {
    Stream *stream = timer->data;
    budget_release(stream->settings.budget, &stream->memory);
    stream->sink.ended(stream->sink.context, stream, stream->error.kind ? &stream->error : NULL);
    stream->call = (PoolCall){.run = free_contents, .done = free_stream, .context = stream};
    if (slot_memory(stream) > SLOW_TO_FREE) {
        pool_call(stream->group.pool, &stream->call);
    } else {
        free_contents(&stream->call);
        free(stream);
    }
}

static bool gather(Stream *stream, StreamPiece *piece) {
    Buffer *file = &stream->gathered;
    buffer_append(file, piece->bytes, piece->size);
    if (file->failed) return error_out_of_memory(&stream->error);
    piece->bytes = file->bytes;
    piece->size = file->size;
    return hold_memory(stream, stream->slot_count, &stream->error) &&
           (!piece->last || encode_finish(&stream->group.encoding, file->size, file->bytes, &stream->error));
}

// Returns whether it made progress.
static bool deliver(Stream *stream) {
    if (stream->holding || stream->released == stream->started) return false;
    Slot *slot = &stream->slots[stream->released % stream->slot_count];
    if (slot->state == SLOT_FAILED) stream->error = slot->error;
    if (slot->state != SLOT_READY) return false;

    const Encoding *encoding = &stream->group.encoding;
    StreamPiece piece = {.bytes = slot->encoded.bytes,
                         .size = slot->encoded.size,
                         .pixels = slot->pixels,
                         .frame = slot->index,
                         .last = slot->index + 1 == stream->end_frame};
    if (encoding->format == FORMAT_RGBA) {
        piece.bytes = (const char *)slot->pixels;
        piece.size = picture_size(encoding);
    }
    bool streams = encode_streams(encoding);
    if (!streams && !gather(stream, &piece)) return false;
    if (!stream->times.frames++) {
        // What the first frame's wait would have been on idle workers is at least its work spread over all of them.
        double least = stream->group.shade_seconds / pool_workers(stream->group.pool) + stream->group.encode_seconds;
        stream->times.queue = fmax(0, seconds_since(stream->since) - least);
    }
    if (stream->sink.progress) stream->sink.progress(stream->sink.context, stream);
    if (stream->error.kind) return false;
    if (streams || piece.last) {
        stream->holding = true;
        stream->sink.piece(stream->sink.context, stream, &piece);
    } else {
        stream->released++;
    }
    return true;
}

static void pump(Stream *stream);
static void pump_when_due(uv_timer_t *timer) { pump(timer->data); }

// Skips to the frame that is due now, or sets the timer for the next one.
static bool live_frame_is_due(Stream *stream) {
    if (stream->started && !stream->released) return false; // A scene that cannot be drawn fails on one frame, not two.
    double fps = stream->group.encoding.fps, now = seconds_since(stream->since);
    double wait = (double)stream->next_frame / fps - now;
    if (wait > 0) {
        uv_timer_start(&stream->timer, pump_when_due, (uint64_t)fmin(ceil(wait * 1000), 1e9), 0);
        return false;
    }
    if (stream->started) stream->next_frame = (uint64_t)fmax((double)stream->next_frame, now * fps);
    return true;
}

// Returns whether it made progress.
static bool refill(Stream *stream) {
    if (stream->started - stream->released == stream->slot_count || stream->next_frame == stream->end_frame)
        return false;
    if (is_live(stream) && !live_frame_is_due(stream)) return false;
    Slot *slot = &stream->slots[stream->started++ % stream->slot_count];
    uint64_t index = stream->next_frame++;
    if (is_live(stream) && slot->state == SLOT_READY && !(stream->loaded->animated && stream->settings.output.speed)) {
        slot->index = index; // Nothing moves, so the piece that it holds will do again.
    } else {
        slot_start(slot, index, output_frame_time(&stream->settings.output, index));
    }
    return true;
}

static bool all_released(const Stream *stream) {
    return stream->next_frame == stream->end_frame && stream->released == stream->started;
}

static void pump(Stream *stream) {
    if (stream->pumping || stream->loading || stream->ending) return;
    stream->times.shade = stream->group.shade_seconds;
    stream->times.encode = stream->group.encode_seconds;
    stream->pumping = true;
    while (!stream->error.kind && (refill(stream) || deliver(stream))) {
    }
    stream->pumping = false;
    if (!stream->error.kind && !all_released(stream)) return;
    for (size_t i = 0; i < stream->slot_count; i++) slot_stop(&stream->slots[i], &stream->error);
    if (stream->group.busy) return;
    stream->ending = true;
    uv_close((uv_handle_t *)&stream->timer, end);
}

static void pump_after_slot(void *context) { pump(context); }

// Most encoders use one worker for a frame, so keeping them all busy takes about as many frames, where memory allows.
static size_t ring_size(const Stream *stream) {
    uint64_t workers = pool_workers(stream->group.pool), frames = stream->end_frame - stream->next_frame;
    uint64_t count = workers * RING_BYTES_PER_WORKER / slot_memory(stream);
    uint64_t most = is_live(stream) ? 2 + workers / 8 : 2 * workers; // Each more adds to a live stream's lag.
    if (count > most) count = most;
    if (count < 2) count = 2;
    return count < frames ? count : frames;
}

static bool make_ring(Stream *stream) {
    size_t count = ring_size(stream);
    if (!hold_memory(stream, count, &(Error){}) && !hold_memory(stream, count = 1, &stream->error)) return false;
    if (!(stream->slots = calloc(count, sizeof *stream->slots))) return error_out_of_memory(&stream->error);
    for (; stream->slot_count < count; stream->slot_count++) stream->slots[stream->slot_count].group = &stream->group;
    return true;
}

static void load(PoolCall *call) {
    Stream *stream = call->context;
    stream->loaded = load_scene(stream->settings.request, &stream->cancel_load, &stream->load_error);
}

static void begin_frames(PoolCall *call) {
    Stream *stream = call->context;
    const LoadedScene *loaded = stream->loaded;
    stream->times.load = seconds_since(stream->since);
    stream->since = uv_hrtime();
    if (!loaded && !stream->error.kind) stream->error = stream->load_error;
    if (loaded && !stream->error.kind) {
        stream->times.decode = loaded->decode_seconds;
        stream->times.compile = loaded->compile_seconds;
        stream->group.pipeline = loaded->pipeline;
        stream->group.flow.expected = pipeline_summary(loaded->pipeline).frame_cost;
        stream->group.encoding.transparent = loaded->encoding.transparent;
        if (make_ring(stream) && stream->sink.loaded) stream->sink.loaded(stream->sink.context, stream, loaded);
    }
    stream->loading = false;
    pump(stream);
}

static void choose_frames(Stream *stream) {
    const StreamSettings *settings = &stream->settings;
    stream->end_frame = is_live(stream) ? UINT64_MAX : settings->output.encoding.frames;
    if (!settings->stills) return;
    stream->group.encoding.frames = 1;
    uint64_t end = (uint64_t)settings->first_frame + settings->frame_count;
    if (settings->frame_count && end < stream->end_frame) stream->end_frame = end;
    stream->next_frame = settings->first_frame < stream->end_frame ? settings->first_frame : stream->end_frame;
}

Stream *stream_start(Pool *pool, const StreamSettings *settings, StreamSink sink, Error *error) {
    Stream *stream = malloc(sizeof *stream);
    if (!stream) {
        error_out_of_memory(error);
        return NULL;
    }
    *stream = (Stream){.settings = *settings,
                       .sink = sink,
                       .call = {.run = load, .done = begin_frames, .context = stream},
                       .since = uv_hrtime(),
                       .loading = true};
    stream->group = (SlotGroup){.pool = pool,
                                .encoding = settings->output.encoding,
                                .timeout = settings->timeout,
                                .finished = pump_after_slot,
                                .context = stream};
    choose_frames(stream);
    if (!encode_check(&stream->group.encoding, error) || !hold_memory(stream, 1, error)) {
        free(stream);
        return NULL;
    }
    request_retain(settings->request);
    uv_timer_init(pool_loop(pool), &stream->timer);
    stream->timer.data = stream;
    pool_call(pool, &stream->call);
    return stream;
}

void stream_seek(Stream *stream, double time) { stream->settings.output.time = time; }

void stream_release(Stream *stream) {
    if (!stream->holding) return;
    stream->holding = false;
    stream->released++;
    pump(stream);
}

void stream_cancel(Stream *stream) {
    if (stream->ending || (!stream->loading && all_released(stream))) return;
    error_set(&stream->error, ERROR_CANCELLED, "cancelled");
    stream->cancel_load = ERROR_CANCELLED;
    stream->holding = false;
    // Its memory is about to go, and may be wanted now. A load can take a while to give up.
    if (!stream->loading) budget_release(stream->settings.budget, &stream->memory);
    pump(stream);
}

const Encoding *stream_encoding(const Stream *stream) { return &stream->group.encoding; }
const StreamTimes *stream_times(const Stream *stream) { return &stream->times; }
bool stream_is_working(const Stream *stream) { return stream->loading || stream->group.busy; }
