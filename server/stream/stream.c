// The front's half of a stream: checks the news, queues the pieces, and hands them to the sink one at a time.
#include "server/stream/running.h"

#include "api/files/remote.h"
#include "api/request/json.h"
#include "server/link/packed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIECES = 4096, MOST_WARNING_BYTES = 16 << 20 };

static bool is_live(const Stream *stream) { return stream->order.end_frame == UINT64_MAX; }

void stream_order(const Stream *stream, MessageKind kind, const void *body, size_t size) {
    if (stream->id) channel_send(&stream->drawer->life->channel, kind, stream->id, body, size);
}

static bool hold_share(Stream *stream, Error *error) {
    uint64_t bytes = stream->request_size + stream->order.files_size + stream->gathered.size;
    return budget_hold(stream->drawer->settings.budget, &stream->share, bytes, error);
}

static void drop_piece(Stream *stream) {
    QueuedPiece *queued = STAILQ_FIRST(&stream->pieces);
    STAILQ_REMOVE_HEAD(&stream->pieces, link);
    drawer_life_release(queued->life);
    free(queued);
    if (--stream->piece_count) return;
    memory_count(-(int64_t)stream->stranded);
    stream->stranded = 0;
}

static void release_piece(Stream *stream) {
    drop_piece(stream);
    stream_order(stream, ORDER_RELEASE, NULL, 0);
}

static void end(uv_handle_t *closer) {
    Stream *stream = closer->data;
    Drawer *drawer = stream->drawer;
    TAILQ_REMOVE(&drawer->streams, stream, link);
    drawer_note_streams(drawer);
    budget_release(drawer->settings.budget, &stream->share);
    memory_close(&stream->account);
    attempts_begin(drawer);
    stream->sink.ended(stream->sink.context, stream, stream->error.kind ? &stream->error : NULL);
    buffer_destroy(&stream->gathered);
    arena_destroy(&stream->arena);
    request_release(stream->request);
    free(stream);
}

// The error must be set.
static void give_up(Stream *stream) {
    stream->is_holding = false;
    while (stream->piece_count) drop_piece(stream);
    if (!stream->id || stream->returning) return;
    stream->returning = stream->drawing_memory + 1;
    stream->drawer->settings.budget->returning += stream->returning;
    // With nothing left to stop, there is no hurry.
    (stream->is_drawn ? channel_send_soon : channel_send)(&stream->drawer->life->channel, ORDER_CANCEL, stream->id,
                                                          NULL, 0);
}

static bool gather(Stream *stream, StreamPiece *piece) {
    Buffer *file = &stream->gathered;
    buffer_append(file, piece->bytes, piece->size);
    if (file->failed) return error_out_of_memory(&stream->error);
    piece->bytes = file->bytes;
    piece->size = file->size;
    if (!hold_share(stream, &stream->error)) return false;
    if (piece->last && file->size < ENCODE_HEAD_SIZE)
        return error_set(&stream->error, ERROR_INTERNAL, "the picture is empty");
    return !piece->last || encode_finish(stream_encoding(stream), file->size, file->bytes, &stream->error);
}

static void deliver(Stream *stream) {
    StreamPiece piece = STAILQ_FIRST(&stream->pieces)->piece;
    bool is_picture = stream->order.task == TASK_DRAW, streams = !is_picture || encode_streams(stream_encoding(stream));
    if (!streams && !gather(stream, &piece)) return give_up(stream);
    stream->times.frames += is_picture;
    if (stream->sink.progress) stream->sink.progress(stream->sink.context, stream);
    if (!stream->piece_count) return;
    if (!streams && !piece.last) return release_piece(stream);
    stream->is_holding = true;
    stream->sink.piece(stream->sink.context, stream, &piece);
}

void stream_pump(Stream *stream) {
    if (stream->is_pumping || stream->is_ending) return;
    stream->is_pumping = true;
    while (stream->piece_count && !stream->is_holding) deliver(stream);
    stream->is_pumping = false;
    if (stream->id || stream->errands || stream->piece_count) return;
    if (!stream->is_drawn && !stream->error.kind) return attempts_begin(stream->drawer);
    stream->is_ending = true;
    uv_close((uv_handle_t *)&stream->closer, end);
}

static void take_times(Stream *stream, StreamTimes times) {
    times.frames = stream->times.frames;
    stream->times = times;
}

static bool read_warnings(Stream *stream, size_t count, Reader *body) {
    const char **warnings =
        count <= (size_t)(body->end - body->at) ? ARENA_NEW(&stream->arena, const char *, count + 1) : NULL;
    for (size_t i = 0; warnings && i < count; i++)
        if (!(warnings[i] = arena_format(&stream->arena, "%s", reader_text(body)))) return false;
    stream->scene.warnings = warnings;
    stream->scene.warning_count = count;
    return warnings && !body->failed;
}

static bool hear_loaded(Stream *stream, Reader body) {
    LoadedNews news;
    reader_copy(&body, &news, sizeof news);
    take_times(stream, news.times);
    if (stream->has_loaded || stream->error.kind) return true;
    if (!read_warnings(stream, news.warning_count, &body)) return false;
    stream->scene.found_material = arena_format(&stream->arena, "%s", reader_text(&body));
    stream->scene.holds = arena_format(&stream->arena, "%s", reader_text(&body));
    if (!stream->scene.found_material || !stream->scene.holds || body.failed) return false;
    if (stream->order.task == TASK_DRAW && stream->order.output.follows_clips) {
        if (!news.frames || news.frames > limits.frames) return false;
        stream->order.end_frame = stream->order.output.encoding.frames = news.frames;
    }
    stream->has_loaded = true;
    stream->scene.animated = news.animated;
    stream->order.output.encoding.transparent = news.transparent;
    stream->order.since = uv_hrtime();
    if (stream->sink.loaded) stream->sink.loaded(stream->sink.context, stream, &stream->scene);
    return true;
}

static bool is_expected(const Stream *stream, const PieceNews *news, const Segment *shelf) {
    const DrawingOrder *order = &stream->order;
    bool is_next = is_live(stream) ? news->frame >= order->first_frame : news->frame == order->first_frame;
    return is_next && news->frame < order->end_frame && (stream->has_loaded || order->task != TASK_DRAW) &&
           news->offset <= shelf->size && news->size <= shelf->size - news->offset && stream->piece_count < MOST_PIECES;
}

static bool hear_piece(Stream *stream, Reader body) {
    DrawerLife *life = stream->drawer->life;
    PieceNews news;
    reader_copy(&body, &news, sizeof news);
    if (stream->error.kind) return true;
    QueuedPiece *queued = !body.failed && is_expected(stream, &news, &life->shelf) ? malloc(sizeof *queued) : NULL;
    if (!queued) return false;
    stream->order.first_frame = news.frame + 1;
    stream->is_drawn = stream->order.first_frame == stream->order.end_frame;
    *queued = (QueuedPiece){.life = life,
                            .piece = {.bytes = life->shelf.bytes + news.offset,
                                      .size = news.size,
                                      .frame = news.frame,
                                      .last = stream->is_drawn}};
    life->references++;
    STAILQ_INSERT_TAIL(&stream->pieces, queued, link);
    stream->piece_count++;
    stream->deaths = 0;
    stream->drawing_memory = news.memory < limits.memory ? news.memory : limits.memory;
    take_times(stream, news.times);
    stream_pump(stream);
    return true;
}

static bool hear_ended(Stream *stream, Reader body) {
    EndedNews news;
    reader_copy(&body, &news, sizeof news);
    bool is_complete = stream->order.first_frame == stream->order.end_frame;
    if (body.failed || !error_make_safe(&news.error) || stream->piece_count || !(news.error.kind || is_complete))
        return false;
    take_times(stream, news.times);
    attempt_ended(stream, &news);
    return true;
}

bool stream_hear(Stream *stream, MessageKind kind, Reader body) {
    switch (kind) {
    case NEWS_LOADED: return hear_loaded(stream, body);
    case NEWS_PIECE: return hear_piece(stream, body);
    case NEWS_ENDED: return hear_ended(stream, body);
    default: return false;
    }
}

static void choose_frames(DrawingOrder *order, const StreamSettings *settings) {
    order->end_frame = settings->output.encoding.frames ? settings->output.encoding.frames : UINT64_MAX;
    if (!settings->stills) return;
    order->output.encoding.frames = 1;
    order->output.follows_clips = false;
    uint64_t end = (uint64_t)settings->first_frame + settings->frame_count;
    if (settings->frame_count && end < order->end_frame) order->end_frame = end;
    order->first_frame = settings->first_frame < order->end_frame ? settings->first_frame : order->end_frame;
}

static DrawingOrder order_for(const StreamSettings *settings) {
    DrawingOrder order = {.task = settings->task,
                          .output = settings->output,
                          .timeout = settings->timeout,
                          .end_frame = settings->task >= TASK_INSPECT,
                          .awaits_seek = settings->seeks};
    if (settings->task == TASK_DRAW) choose_frames(&order, settings);
    if (settings->effect) snprintf(order.effect, sizeof order.effect, "%s", settings->effect);
    const Request *request = settings->request;
    if (!request) return order;
    order.request_output = request->output;
    order.as_stills = request->as_stills;
    order.files_size = files_size(request->files);
    order.has_files = !files_are_empty(request->files);
    order.shares_scene = settings->identity && files_are_fixed(request->files);
    if (order.shares_scene) order.scene_key = settings->identity->timeless;
    return order;
}

Stream *stream_start(Drawer *drawer, const StreamSettings *settings, StreamSink sink, Error *error) {
    Stream *stream = malloc(sizeof *stream);
    if (!stream) {
        error_out_of_memory(error);
        return NULL;
    }
    *stream = (Stream){.drawer = drawer, .sink = sink, .order = order_for(settings), .arena.limit = MOST_WARNING_BYTES};
    if (settings->request) stream->request_size = json_count_values(settings->request->document) * JSON_VALUE_BYTES;
    if ((settings->task == TASK_DRAW && !encode_check(stream_encoding(stream), error)) || !hold_share(stream, error)) {
        free(stream);
        return NULL;
    }
    if (settings->request) stream->request = request_retain(settings->request);
    STAILQ_INIT(&stream->pieces);
    uv_timer_init(pool_loop(drawer->settings.pool), &stream->closer);
    stream->closer.data = stream;
    TAILQ_INSERT_TAIL(&drawer->streams, stream, link);
    drawer_note_streams(drawer);
    attempts_begin(drawer);
    return stream;
}

void stream_seek(Stream *stream, double time) {
    stream->order.output.time = time;
    stream->order.awaits_seek = false;
    stream_order(stream, ORDER_SEEK, &time, sizeof time);
}

void stream_release(Stream *stream) {
    if (!stream->is_holding) return;
    stream->is_holding = false;
    release_piece(stream);
    stream_pump(stream);
}

void stream_cancel(Stream *stream) {
    if (stream->is_ending || (stream->is_drawn && !stream->piece_count)) return;
    error_set(&stream->error, ERROR_CANCELLED, "cancelled");
    give_up(stream);
    stream_pump(stream);
}

const Encoding *stream_encoding(const Stream *stream) { return &stream->order.output.encoding; }
const StreamTimes *stream_times(const Stream *stream) { return &stream->times; }
bool stream_is_working(const Stream *stream) { return !stream->is_holding && !stream->is_drawn; }
