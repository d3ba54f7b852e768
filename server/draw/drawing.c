// A drawing is a ring of slots. Every event calls `pump`, which delivers from the ring's head and refills its tail.
#include "server/draw/drawing.h"

#include "renderer/base/sandbox/sandbox.h"
#include "server/draw/front.h"
#include "server/draw/slot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum : uint64_t {
    RING_BYTES_PER_WORKER = 32 * MEBI,
    SLOW_TO_FREE = 96 * MEBI, // Unmapping more than this would hold up the loop for milliseconds.
    SUPERVISION_MILLISECONDS = 10,
};

typedef struct Drawing {
    Studio *studio;
    LIST_ENTRY(Drawing) link;
    DrawingOrder order;
    MemoryAccount account; // Its id is the stream's.
    SlotGroup group;
    EndedNews outcome;
    PoolCall call; // Loads it, and at last may free it.
    Loading *loading;

    Slot *slots;
    size_t slot_count;
    uint64_t started, delivered, released; // Counts of frames, from the ring's tail to its head.
    uint64_t next_frame;
    uint64_t since;   // When it was ordered, and then when the scene was ready.
    uv_timer_t timer; // Supervises loading, and paces a live stream. Closing it ends any drawing.
    bool is_loading, is_pumping, is_ending, is_reported;
} Drawing;

static bool is_live(const Drawing *drawing) { return !drawing->order.output.encoding.frames; }
static double seconds_since(uint64_t then) { return (double)(uv_hrtime() - then) * 1e-9; }

// Unless it must seek, the front has no use for the scene before its first piece. Nor does it wait for the end of a
// stream that it has cancelled with every piece in hand.
static bool is_awaited(const Drawing *drawing, MessageKind kind) {
    const DrawingOrder *order = &drawing->order;
    if (kind == NEWS_LOADED) return order->awaits_seek;
    return kind == NEWS_PIECE || drawing->outcome.error.kind != ERROR_CANCELLED || !drawing->delivered ||
           order->first_frame + drawing->delivered != order->end_frame;
}

static void tell(Drawing *drawing, MessageKind kind, const void *body, size_t size) {
    MessageHead head = {.kind = kind, .stream = drawing->account.id, .size = size};
    studio_tell(drawing->studio, head, body, is_awaited(drawing, kind));
}

static void report_end(Drawing *drawing) {
    if (!drawing->is_reported) tell(drawing, NEWS_ENDED, &drawing->outcome, sizeof drawing->outcome);
    drawing->is_reported = true;
}

static void free_contents(PoolCall *call) {
    Drawing *drawing = call->context;
    uint64_t held = memory_held(&drawing->account);
    for (size_t i = 0; i < drawing->slot_count; i++) slot_destroy(&drawing->slots[i]);
    free(drawing->slots);
    buffer_destroy(&drawing->group.last_picture);
    loading_release(drawing->loading);
    sandbox_dismiss(drawing->account.id);
    if (held > heap_kept_bytes() || drawing->account.wanted) heap_trim();
    memory_close(&drawing->account);
}

static void free_drawing(PoolCall *call) {
    Drawing *drawing = call->context;
    recent_count(&drawing->studio->recent);
    report_end(drawing);
    heap_note_freeing(&drawing->studio->heap);
    LIST_REMOVE(drawing, link);
    free(drawing);
}

static void end(uv_handle_t *timer) {
    Drawing *drawing = timer->data;
    drawing->outcome.wanted = drawing->account.wanted;
    drawing->outcome.slots = drawing->slot_count;
    drawing->outcome.lacked_detail = drawing->loading->lacks_detail;
    drawing->call = (PoolCall){.run = free_contents, .done = free_drawing, .context = drawing};
    if (memory_held(&drawing->account) > SLOW_TO_FREE) return pool_call(drawing->group.pool, &drawing->call);
    free_contents(&drawing->call);
    free_drawing(&drawing->call);
}

// Returns whether it made progress. A failure waits until the front has finished with the pieces before it.
static bool deliver(Drawing *drawing) {
    if (drawing->delivered == drawing->started) return false;
    Slot *slot = &drawing->slots[drawing->delivered % drawing->slot_count];
    if (slot->state == SLOT_READY && drawing->account.wanted) {
        slot->state = SLOT_FAILED;
        error_out_of_memory(&slot->error);
    }
    bool has_failed = slot->state == SLOT_FAILED || slot->state == SLOT_OVERDUE;
    if (has_failed && drawing->released == drawing->delivered) drawing->outcome.error = slot->error;
    if (slot->state == SLOT_OVERDUE && drawing->outcome.error.kind) report_end(drawing);
    if (slot->state != SLOT_READY) return false;

    StreamTimes *times = &drawing->outcome.times;
    if (!drawing->delivered++) {
        // What the first frame's wait would have been on idle workers is at least its work spread over all of them.
        double least = times->shade / pool_workers(drawing->group.pool) + times->encode;
        times->queue = fmax(0, seconds_since(drawing->since) - least);
    }
    PieceNews news = {.times = *times,
                      .frame = slot->index,
                      .offset = slot->piece.offset,
                      .size = slot->piece_size,
                      .memory = memory_held(&drawing->account)};
    tell(drawing, NEWS_PIECE, &news, sizeof news);
    return true;
}

static void pump(Drawing *drawing);
static void pump_when_due(uv_timer_t *timer) { pump(timer->data); }

// Skips to the frame that is due now, or sets the timer for the next one.
static bool live_frame_is_due(Drawing *drawing) {
    // A scene that cannot be drawn fails on one frame, not two.
    if (drawing->started && !drawing->released) return false;
    double fps = drawing->group.encoding.fps;
    double now = seconds_since(drawing->order.since ? drawing->order.since : drawing->since);
    double wait = (double)drawing->next_frame / fps - now;
    if (wait > 0) {
        uv_timer_start(&drawing->timer, pump_when_due, (uint64_t)fmin(ceil(wait * 1000), 1e9), 0);
        return false;
    }
    if (drawing->next_frame) drawing->next_frame = (uint64_t)fmax((double)drawing->next_frame, now * fps);
    return true;
}

// Returns whether it made progress.
static bool refill(Drawing *drawing) {
    const Output *output = &drawing->order.output;
    if (drawing->started - drawing->released == drawing->slot_count || drawing->order.awaits_seek ||
        drawing->next_frame == drawing->order.end_frame || (is_live(drawing) && !live_frame_is_due(drawing)))
        return false;
    Slot *slot = &drawing->slots[drawing->started++ % drawing->slot_count];
    uint64_t index = drawing->next_frame++;
    if (is_live(drawing) && slot->state == SLOT_READY && !(drawing->loading->scene->animated && output->speed)) {
        slot->index = index; // Nothing moves, so the piece that it holds will do again.
    } else {
        slot_start(slot, index);
    }
    return true;
}

static void pump(Drawing *drawing) {
    if (drawing->is_pumping || drawing->is_loading || drawing->is_ending) return;
    const Error *error = &drawing->outcome.error;
    drawing->outcome.times.shade = drawing->group.shade_seconds;
    drawing->outcome.times.encode = drawing->group.encode_seconds;
    drawing->is_pumping = true;
    while (!error->kind && (deliver(drawing) || refill(drawing))) {
    }
    drawing->is_pumping = false;
    if (!error->kind && (drawing->next_frame != drawing->order.end_frame || drawing->released != drawing->started))
        return;
    for (size_t i = 0; i < drawing->slot_count; i++) slot_stop(&drawing->slots[i], error);
    if (drawing->group.busy) return;
    drawing->is_ending = true;
    uv_close((uv_handle_t *)&drawing->timer, end);
}

static void pump_after_slot(void *context) { pump(context); }
static void pump_soon(void *context) { uv_timer_start(&((Drawing *)context)->timer, pump_when_due, 1, 0); }

// An encoded piece, with the encoder's scratch space, is taken to be as large as its picture.
static uint64_t pictures_memory(const Encoding *encoding) {
    return (encoding->format == FORMAT_RGBA ? 1 : 2) * picture_size(encoding);
}

// Most encoders use one worker for a frame, so keeping them all busy takes about as many frames, where memory allows.
static size_t ring_size(const Drawing *drawing, uint64_t slot_memory) {
    uint64_t workers = pool_workers(drawing->group.pool), frames = drawing->order.end_frame - drawing->next_frame;
    uint64_t count = workers * RING_BYTES_PER_WORKER / slot_memory;
    uint64_t most = is_live(drawing) ? 2 + workers / 8 : 2 * workers; // Each more adds to a live stream's lag.
    if (count > most) count = most;
    if (count < 2) count = 2;
    return drawing->order.is_narrow || !frames ? 1 : count < frames ? count : frames;
}

static bool make_slots(Drawing *drawing, size_t count) {
    if (!(drawing->slots = calloc(count + 1, sizeof *drawing->slots)))
        return error_out_of_memory(&drawing->outcome.error);
    for (; drawing->slot_count < count; drawing->slot_count++)
        drawing->slots[drawing->slot_count].group = &drawing->group;
    return true;
}

static bool make_ring(Drawing *drawing, const LoadedScene *scene) {
    PipelineSummary summary = pipeline_summary(scene->pipeline);
    drawing->group.pipeline = scene->pipeline;
    drawing->group.flow.is_patient = !is_live(drawing);
    drawing->group.flow.expected = summary.frame_cost;
    drawing->group.encoding.transparent = scene->encoding.transparent;
    if (drawing->order.output.follows_clips)
        drawing->order.end_frame = drawing->group.encoding.frames = scene->encoding.frames;
    uint64_t each = pictures_memory(&drawing->group.encoding) + summary.frame_memory;
    size_t count = ring_size(drawing, each);
    if (memory_reserve(&drawing->account, count * each, false)) return make_slots(drawing, count);
    return memory_reserve(&drawing->account, each, true) ? make_slots(drawing, 1)
                                                         : error_out_of_memory(&drawing->outcome.error);
}

static void announce_scene(Drawing *drawing, const LoadedScene *scene) {
    LoadedNews news = {.times = drawing->outcome.times,
                       .animated = scene->animated,
                       .transparent = scene->encoding.transparent,
                       .frames = scene->encoding.frames,
                       .warning_count = (uint32_t)scene->warning_count};
    Buffer body = {};
    buffer_append(&body, &news, sizeof news);
    for (size_t i = 0; i < scene->warning_count; i++) buffer_put_text(&body, scene->warnings[i]);
    buffer_put_text(&body, scene->found_material ? scene->found_material : "");
    buffer_put_text(&body, scene->holds ? scene->holds : "");
    if (body.failed)
        error_out_of_memory(&drawing->outcome.error);
    else
        tell(drawing, NEWS_LOADED, body.bytes, body.size);
    buffer_destroy(&body);
}

static void supervise(uv_timer_t *timer) { loading_supervise(((Drawing *)timer->data)->loading); }

static void load(PoolCall *call) {
    Drawing *drawing = call->context;
    loading_run(drawing->loading);
    front_hang_up();
    sandbox_dismiss(drawing->account.id);
}

static void begin_frames(Drawing *drawing) {
    const Loading *loading = drawing->loading;
    Error *error = &drawing->outcome.error;
    uv_timer_stop(&drawing->timer);
    drawing->outcome.times.load = seconds_since(drawing->since);
    drawing->since = uv_hrtime();
    if (drawing->account.wanted) error_out_of_memory(error);
    if (!error->kind) *error = loading->error;
    if (!error->kind && loading->scene && (!drawing->order.output.encoding.width || make_ring(drawing, loading->scene)))
        announce_scene(drawing, loading->scene);
    if (!error->kind && loading->answer && make_slots(drawing, 1)) {
        slot_fill(drawing->slots, loading->answer, strlen(loading->answer));
        drawing->started = drawing->next_frame = 1;
    }
    drawing->is_loading = false;
    pump(drawing);
}

static void note_loaded(PoolCall *call) {
    Drawing *drawing = call->context;
    const Loading *loading = drawing->loading;
    if (loading->scene && !loading->error.kind) {
        drawing->outcome.times.decode = loading->scene->decode_seconds;
        drawing->outcome.times.compile = loading->scene->compile_seconds;
        recent_offer(&drawing->studio->recent, drawing->loading, &drawing->order, &drawing->account);
    }
    begin_frames(drawing);
}

static void begin_loading(Drawing *drawing) {
    const DrawingOrder *order = &drawing->order;
    // A picture that there is no room for is not worth loading.
    memory_enter(&drawing->account);
    bool fits =
        order->task != TASK_DRAW || memory_expect(pictures_memory(&order->output.encoding), &drawing->outcome.error);
    memory_enter(NULL);
    if (drawing->loading->document.failed) fits = error_out_of_memory(&drawing->outcome.error);
    if (!fits) return begin_frames(drawing);
    uv_timer_start(&drawing->timer, supervise, SUPERVISION_MILLISECONDS, SUPERVISION_MILLISECONDS);
    drawing->call = (PoolCall){.run = load, .done = note_loaded, .context = drawing};
    pool_call(drawing->studio->pool, &drawing->call);
}

static bool start(Studio *studio, uint64_t id, Reader body) {
    Drawing *drawing = malloc(sizeof *drawing);
    if (!drawing) return false;
    *drawing = (Drawing){.studio = studio, .account.id = id, .since = uv_hrtime(), .is_loading = true};
    const DrawingOrder *order = &drawing->order;
    reader_copy(&body, &drawing->order, sizeof drawing->order);
    Loading *shared = recent_share(&studio->recent, order, &drawing->account);
    if (!(drawing->loading = shared ? shared : loading_create(order, body, &drawing->account))) {
        free(drawing);
        return false;
    }
    drawing->next_frame = order->first_frame;
    drawing->group = (SlotGroup){.pool = studio->pool,
                                 .flow.account = &drawing->account,
                                 .output = &order->output,
                                 .encoding = order->output.encoding,
                                 .timeout = order->timeout,
                                 .finished = pump_after_slot,
                                 .overdue = pump_soon,
                                 .context = drawing};
    LIST_INSERT_HEAD(&studio->drawings, drawing, link);
    uv_timer_init(&studio->loop, &drawing->timer);
    drawing->timer.data = drawing;
    (shared ? begin_frames : begin_loading)(drawing);
    return true;
}

static void cancel(Drawing *drawing) {
    error_set(&drawing->outcome.error, ERROR_CANCELLED, "cancelled");
    if (drawing->is_loading) drawing->loading->cancel = ERROR_CANCELLED;
    pump(drawing);
}

bool drawing_obey(Studio *studio, MessageHead head, Reader body) {
    if (head.kind == ORDER_START) return start(studio, head.stream, body);
    Drawing *drawing;
    LIST_FOREACH(drawing, &studio->drawings, link) {
        if (drawing->account.id == head.stream) break;
    }
    if (!drawing || drawing->is_ending) return true;
    if (head.kind == ORDER_SEEK) {
        reader_copy(&body, &drawing->order.output.time, sizeof drawing->order.output.time);
        drawing->order.awaits_seek = false;
    }
    drawing->released += head.kind == ORDER_RELEASE;
    (head.kind == ORDER_CANCEL ? cancel : pump)(drawing);
    return true;
}

void drawing_cancel_all(Studio *studio) {
    Drawing *drawing;
    LIST_FOREACH(drawing, &studio->drawings, link) cancel(drawing);
}
