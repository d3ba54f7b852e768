// /v1/previews: the HTTP face of server/preview.
#include "server/http/mjpeg.h"
#include "server/serve/routes.h"

typedef struct Viewing {
    Viewer viewer;
    Mjpeg mjpeg;
} Viewing;

static Preview *find(Visit *visit) {
    Preview *preview = preview_find(&visit->service->previews, visit->parameter);
    if (!preview) exchange_refuse(visit->exchange, 404, "there is no such preview; it may have expired");
    return preview;
}

static void add_headers(Visit *visit, const Preview *preview) {
    exchange_add_header(visit->exchange, "Shadercast-Time", "%.6f", preview_time(preview));
    exchange_add_header(visit->exchange, "Cache-Control", "no-store");
}

static void reply_with_request(Visit *visit, const Preview *preview) {
    exchange_add_header(visit->exchange, "Shadercast-Viewers", "%u", preview_viewers(preview));
    add_headers(visit, preview);
    exchange_reply_json(visit->exchange, 200, request_to_json(preview_request(preview), false));
}

static void add_link(cJSON *links, const char *name, const Preview *preview) {
    char path[256];
    snprintf(path, sizeof path, "/v1/previews/%s/%s", preview_id(preview), name);
    cJSON_AddStringToObject(links, name, path);
}

static void reply_created(Visit *visit, const Preview *preview) {
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddStringToObject(reply, "id", preview_id(preview));
    add_link(reply, "stream", preview);
    add_link(reply, "frame", preview);
    add_headers(visit, preview);
    exchange_add_header(visit->exchange, "Location", "/v1/previews/%s", preview_id(preview));
    exchange_reply_json(visit->exchange, 201, reply);
}

static void note_changed(PreviewChange *change, Preview *preview, const StreamScene *loaded, const Error *error) {
    Visit *visit = change->context;
    visit->service->queued--;
    visit->gone = NULL;
    if (!error) { // Then the client is still there, since leaving withdraws the change.
        visit_add_warnings(visit, loaded);
        (visit->route->body == BODY_REQUEST ? reply_created : reply_with_request)(visit, preview);
    } else if (visit->exchange) {
        exchange_fail(visit->exchange, 0, error);
    }
    visit_release(visit);
}

static void withdraw(Visit *visit) { preview_withdraw(visit->state); }

static PreviewChange *make_change(Visit *visit) {
    if (visit->service->draining) {
        exchange_refuse(visit->exchange, 503, "the server is shutting down");
        return NULL;
    }
    PreviewChange *change = visit_fits_queue(visit) ? visit_make_state(visit, sizeof *change) : NULL;
    if (!change) return NULL;
    *change = (PreviewChange){.request = visit->request, .done = note_changed, .context = visit};
    visit->gone = withdraw;
    visit->service->queued++;
    visit_hold(visit);
    return change;
}

void handle_preview_create(Visit *visit) {
    PreviewChange *change = make_change(visit);
    if (change && !preview_create(&visit->service->previews, change, &visit->error))
        note_changed(change, NULL, NULL, &visit->error);
}

void handle_preview_patch(Visit *visit) {
    Preview *preview = find(visit);
    PreviewChange *change = preview ? make_change(visit) : NULL;
    if (change) preview_change(preview, change);
}

void handle_preview_read(Visit *visit) {
    Preview *preview = find(visit);
    if (preview) reply_with_request(visit, preview);
}

void handle_preview_delete(Visit *visit) {
    Preview *preview = find(visit);
    if (!preview) return;
    preview_delete(preview);
    exchange_reply(visit->exchange, 204, NULL, (Span){""});
}

void handle_preview_frame(Visit *visit) {
    Preview *preview = find(visit);
    if (!preview) return;
    Output output = preview_request(preview)->output;
    output.time = preview_time(preview);
    output.encoding.frames = 1;
    output.follows_clips = false;
    if (output.encoding.format == FORMAT_MJPEG) output.encoding.format = FORMAT_JPEG;
    exchange_add_header(visit->exchange, "Shadercast-Time", "%.6f", output.time);
    render_reply(visit, preview_request(preview), &output);
}

static void send_frame(Viewer *viewer, const char *jpeg, size_t size) {
    Visit *visit = viewer->context;
    mjpeg_send(&((Viewing *)viewer)->mjpeg, visit->exchange, (Span){jpeg, size}, false);
}

static void end_viewing(Viewer *viewer, const Error *error) {
    Visit *visit = viewer->context;
    if (error) {
        exchange_fail(visit->exchange, 0, error);
    } else {
        exchange_end(visit->exchange);
    }
}

static void ask_for_frame(Exchange *exchange) { viewer_ready(((Visit *)exchange->context)->state); }
static void leave(Visit *visit) { viewer_leave(visit->state); }

void handle_preview_stream(Visit *visit) {
    Preview *preview = find(visit);
    if (preview && preview_failure(preview)) {
        exchange_fail(visit->exchange, 0, preview_failure(preview));
        return;
    }
    Viewing *viewing = preview && visit_take_stream(visit) ? visit_make_state(visit, sizeof *viewing) : NULL;
    if (!viewing) return;
    viewing->viewer = (Viewer){.frame = send_frame, .ended = end_viewing, .context = visit};
    visit->gone = leave;
    visit->exchange->drained = ask_for_frame;
    add_headers(visit, preview);
    mjpeg_begin(&viewing->mjpeg, visit->exchange, true);
    viewer_join(&viewing->viewer, preview);
}
