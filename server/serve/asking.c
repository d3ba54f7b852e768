// Puts a question to the drawing process on a client's behalf.
#include "server/serve/service.h"

#include <stdlib.h>
#include <string.h>

static void take_answer(void *context, Stream *stream, const StreamPiece *piece) {
    Visit *visit = context;
    if (!(visit->answer = strndup(piece->bytes, piece->size))) error_out_of_memory(&visit->error);
    stream_release(stream);
}

static void note_answered(void *context, Stream *, const Error *error) {
    Visit *visit = context;
    visit->service->queued--;
    visit->gone = NULL;
    if (error && !visit->error.kind) visit->error = *error;
    if (visit->exchange) visit->then(visit);
    visit_release(visit);
}

static void withdraw(Visit *visit) { stream_cancel(visit->question); }

void visit_ask(Visit *visit, const StreamSettings *settings, void (*then)(Visit *visit)) {
    Service *service = visit->service;
    StreamSettings timed = *settings;
    timed.timeout = service->timeout;
    StreamSink sink = {.piece = take_answer, .ended = note_answered, .context = visit};
    if (!(visit->question = stream_start(service->drawer, &timed, sink, &visit->error))) return then(visit);
    service->queued++;
    visit_hold(visit);
    visit->then = then;
    visit->gone = withdraw;
}
