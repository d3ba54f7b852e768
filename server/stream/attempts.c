// A stream is one or more attempts in the drawing process, each from the first frame that has not arrived. Another is
// made when the process dies, when one that ran short of memory may do better, and when one needed finer mip levels.
#include "server/stream/running.h"

#include "server/link/packed.h"

// A fault in the heap can strike a bystander, so one is not proof of guilt. Deaths that nobody is blamed for are held
// against a stream only when they have kept it from any progress for --max-child-seconds.
enum { MOST_FAULTS = 2, FEWEST_DEATHS = 3 };

static bool needs_attempt(const Stream *stream) {
    return !stream->id && !stream->is_drawn && !stream->error.kind && !stream->piece_count && !stream->errands;
}

static void begin_attempt(Stream *stream) {
    Buffer body = {};
    buffer_append(&body, &stream->order, sizeof stream->order);
    buffer_put_u32(&body, (uint32_t)(stream->request_size / JSON_VALUE_BYTES));
    if (stream->request) packed_write(stream->request->document, &body);
    if (body.failed) error_out_of_memory(&stream->error);
    if (!body.failed && drawer_life(stream->drawer, &stream->error)) {
        stream->id = ++stream->drawer->last_id;
        stream->runs_alone = stream->wait == WAIT_FOR_SOLITUDE;
        stream->wait = WAIT_NOTHING;
        stream->had_company = false;
        stream->account.wanted = 0;
        stream_order(stream, ORDER_START, body.bytes, body.size);
    }
    buffer_destroy(&body);
    if (stream->error.kind) stream_pump(stream);
}

void attempts_begin(Drawer *drawer) {
    Stream *stream;
    size_t running = 0;
    bool is_barred = false;
    TAILQ_FOREACH(stream, &drawer->streams, link) {
        running += stream->id != 0;
        is_barred |= stream->id && stream->runs_alone;
    }
    TAILQ_FOREACH(stream, &drawer->streams, link) {
        if (is_barred || !needs_attempt(stream)) continue;
        if (stream->wait == WAIT_FOR_MEMORY && drawer->settings.budget->returning) continue;
        is_barred = stream->wait == WAIT_FOR_SOLITUDE;
        if (!is_barred || !running) begin_attempt(stream);
        running += stream->id != 0;
    }
    TAILQ_FOREACH(stream, &drawer->streams, link) stream->had_company |= running > 1;
}

static bool may_try_again(Stream *stream, bool was_alone) {
    const DrawerSettings *settings = &stream->drawer->settings;
    Budget *budget = settings->budget;
    if (settings->is_patient && !was_alone) {
        stream->wait = WAIT_FOR_SOLITUDE;
    } else if (budget->returning || (budget->reclaim && budget->reclaim(budget->context))) {
        stream->wait = WAIT_FOR_MEMORY;
    }
    return stream->wait;
}

static void settle_shortage(Stream *stream, const EndedNews *news) {
    uint64_t here = stream->account.wanted ? stream->account.wanted : memory_held(&stream->account);
    uint64_t needed = news->wanted + here + stream->share;
    if (news->slots > 1 && !stream->order.is_narrow) {
        stream->order.is_narrow = true;
        return;
    }
    if (needed > limits.memory || !may_try_again(stream, !stream->had_company)) budget_refuse(needed, &stream->error);
}

void attempt_ended(Stream *stream, const EndedNews *news) {
    Drawer *drawer = stream->drawer;
    stream->id = 0;
    drawer->settings.budget->returning -= stream->returning;
    stream->returning = 0;
    if (stream->error.kind || stream->is_drawn) {
        // What became of the attempt no longer matters.
    } else if (news->wanted || stream->account.wanted) {
        settle_shortage(stream, news);
    } else if (news->error.kind && news->lacked_detail && !stream->order.needs_detail) {
        stream->order.needs_detail = true;
    } else if (news->error.kind == ERROR_BUSY && drawer->settings.is_patient && stream->had_company) {
        stream->wait = WAIT_FOR_SOLITUDE;
    } else if (news->error.kind) {
        stream->error = news->error;
    } else {
        stream->is_drawn = true;
    }
    stream_pump(stream);
    attempts_begin(drawer);
}

static void judge(Stream *stream, bool is_blamed, const char *cause) {
    uint64_t now = uv_hrtime();
    if (!stream->deaths++) stream->first_death = now;
    stream->faults += is_blamed;
    bool is_stuck = stream->deaths >= FEWEST_DEATHS && (now - stream->first_death) / 1000000000 >= limits.child_seconds;
    if (stream->faults >= MOST_FAULTS)
        error_set(&stream->error, ERROR_CONTENT, "drawing this request crashed the drawing process (%s)", cause);
    if (is_stuck)
        error_set(&stream->error, ERROR_INTERNAL,
                  "the drawing process keeps dying before it can draw this request (%s)", cause);
}

void attempts_interrupt(Drawer *drawer, uint64_t blamed, const char *cause, const Error *failure) {
    drawer->settings.budget->returning = 0;
    Stream *stream;
    TAILQ_FOREACH(stream, &drawer->streams, link) {
        if (!stream->id) continue;
        if (!stream->is_drawn && !stream->error.kind && failure) stream->error = *failure;
        if (!stream->is_drawn && !stream->piece_count) judge(stream, stream->id == blamed, cause);
        stream->id = stream->returning = 0;
        const QueuedPiece *queued;
        STAILQ_FOREACH(queued, &stream->pieces, link) stream->stranded += queued->piece.size;
        memory_count((int64_t)stream->stranded);
    }
    TAILQ_FOREACH(stream, &drawer->streams, link) stream_pump(stream);
    attempts_begin(drawer);
}
