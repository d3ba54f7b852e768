// /v1/render: a stream whose sink is the client. The reply begins with the first piece, so that any failure up to then
// gets its own status.
#include "server/http/mjpeg.h"
#include "server/serve/routes.h"

#include <inttypes.h>
#include <string.h>

typedef struct RenderReply {
    Mjpeg mjpeg;
    bool tagged;    // Its pixels follow from the visit's identity.
    bool abandoned; // Its client left while it was loading, so it holds a place in the queue until the load gives up.
    bool is_counted;
    const StreamScene *loaded;
} RenderReply;

static void add_validators(Visit *visit) {
    exchange_add_header(visit->exchange, "ETag", "W/\"%s\"", visit->identity.tag);
    const Access *access = &visit->service->access;
    int64_t seconds = access_seconds_signed(access, visit->exchange);
    if (seconds >= 0)
        exchange_add_header(visit->exchange, "Cache-Control", "public, max-age=%" PRId64, seconds);
    else
        exchange_add_header(visit->exchange, "Cache-Control", access->token ? "private, no-cache" : "no-cache");
}

static void add_timing(Exchange *exchange, const StreamTimes *times) {
    exchange_add_header(exchange, "Server-Timing",
                        "queue;dur=%.2f, load;dur=%.2f, decode;dur=%.2f, compile;dur=%.2f, shade;dur=%.2f, "
                        "encode;dur=%.2f, total;dur=%.2f",
                        times->queue * 1e3, times->load * 1e3, times->decode * 1e3, times->compile * 1e3,
                        times->shade * 1e3, times->encode * 1e3, (double)(uv_hrtime() - exchange->started) * 1e-6);
}

static void note_drained(Exchange *exchange) {
    Visit *visit = exchange->context;
    visit->unread_since = 0;
    stream_release(visit->stream);
}

static void begin_reply(Visit *visit, Stream *stream, const StreamPiece *piece) {
    Exchange *exchange = visit->exchange;
    RenderReply *render = visit->state;
    const Encoding *encoding = stream_encoding(stream);
    visit_add_warnings(visit, render->loaded);
    add_timing(exchange, stream_times(stream));
    if (render->tagged) {
        add_validators(visit);
    } else {
        exchange_add_header(exchange, "Cache-Control", "no-store");
    }
    const char *type = FORMATS[encoding->format].media_type;
    exchange->drained = note_drained;
    if (encoding->format == FORMAT_MJPEG) {
        mjpeg_begin(&render->mjpeg, exchange, !encoding->frames);
    } else if (piece->last) {
        exchange_reply(exchange, 200, type, (Span){piece->bytes, piece->size});
    } else {
        uint64_t size =
            encoding->format == FORMAT_RGBA ? (uint64_t)piece->size * encoding->frames : EXCHANGE_SIZE_UNKNOWN;
        exchange_stream(exchange, type, size, false);
    }
}

// The stream may outlast its reply, and by then the metrics should show it.
static void count_once(Visit *visit, const Stream *stream) {
    RenderReply *render = visit->state;
    if (!render->is_counted) service_account(visit->service, stream_times(stream));
    render->is_counted = true;
}

static void send_piece(void *context, Stream *stream, const StreamPiece *piece) {
    Visit *visit = context;
    Exchange *exchange = visit->exchange;
    RenderReply *render = visit->state;
    Span bytes = {piece->bytes, piece->size};
    bool first = !exchange->status;
    if (exchange->ended) return;
    visit->unread_since = uv_hrtime();
    if (piece->last) count_once(visit, stream);
    if (first) begin_reply(visit, stream, piece);
    if (stream_encoding(stream)->format == FORMAT_MJPEG) {
        mjpeg_send(&render->mjpeg, exchange, bytes, piece->last);
    } else if (!first || !piece->last) {
        exchange_send(exchange, (Span[EXCHANGE_SPANS]){bytes});
        if (piece->last) exchange_end(exchange);
    }
}

static void note_loaded(void *context, Stream *, const StreamScene *loaded) {
    Visit *visit = context;
    ((RenderReply *)visit->state)->loaded = loaded;
}

static void note_ended(void *context, Stream *stream, const Error *error) {
    Visit *visit = context;
    count_once(visit, stream);
    visit->service->queued -= ((RenderReply *)visit->state)->abandoned;
    visit->stream = NULL;
    visit->unread_since = 0;
    if (error && visit->exchange && !visit->exchange->ended) exchange_fail(visit->exchange, 0, error);
    visit_release(visit);
}

static void cancel(Visit *visit) {
    RenderReply *render = visit->state;
    if (!visit->stream) return;
    stream_cancel(visit->stream);
    render->abandoned = !visit->exchange && !render->loaded;
    visit->service->queued += render->abandoned;
}

// A piece that is on its way must stay valid, so then the stream lasts until the exchange closes.
static void stop_live(Visit *visit) {
    if (visit->exchange->status) {
        exchange_end(visit->exchange);
    } else {
        exchange_refuse(visit->exchange, 503, "the server is shutting down");
    }
    if (!visit->unread_since) cancel(visit);
}

static void start(Visit *visit, Request *request, const Output *output, bool tagged) {
    Service *service = visit->service;
    bool live = !output->encoding.frames;
    RenderReply *render = visit_make_state(visit, sizeof *render);
    if (!render || !visit_fits_queue(visit) || (live && !visit_take_stream(visit))) return;
    render->tagged = tagged;
    StreamSettings settings = {.request = request, .output = *output, .timeout = service->timeout};
    if (tagged) settings.identity = &visit->identity;
    StreamSink sink = {.loaded = note_loaded, .piece = send_piece, .ended = note_ended, .context = visit};
    if (!(visit->stream = stream_start(service->drawer, &settings, sink, &visit->error))) {
        exchange_fail(visit->exchange, 0, &visit->error);
        return;
    }
    visit_hold(visit);
    visit->gone = cancel;
    visit->stop = live ? stop_live : NULL;
}

void render_reply(Visit *visit, Request *request, const Output *output) { start(visit, request, output, false); }

void handle_render(Visit *visit) {
    const Output *output = &visit->request->output;
    bool tagged = output->encoding.frames;
    if (tagged && exchange_any_header(visit->exchange, "If-None-Match", header_lists_tag, visit->identity.tag)) {
        add_validators(visit);
        exchange_reply_unchanged(visit->exchange, EXCHANGE_SIZE_UNKNOWN);
    } else {
        start(visit, visit->request, output, tagged);
    }
}
