// A preview plays one live stream. A change starts a second, which takes over when its first frame is ready, so a
// change that fails at any step disturbs nothing. A stream's piece is held until a viewer takes it, which keeps it
// idle.
#include "server/preview/preview.h"

#include "renderer/base/limits.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ID_BYTES = 16 };

typedef struct PreviewPicture {
    unsigned references;
    size_t size;
    char jpeg[];
} PreviewPicture;

typedef struct Clock {
    double time, speed;
    uint64_t since;
} Clock;

struct Preview {
    Previews *previews;
    Preview *next;
    char id[PREVIEW_ID_SIZE];
    unsigned references; // Its timer, its streams and its call.
    bool deleted;
    uv_timer_t expiry;

    Request *request;
    uint64_t memory; // Its share of the budget while it is paused, when no stream answers for its files.
    Clock clock;
    Stream *playing; // NULL while it is paused, and after a failure.
    Error failure;
    PreviewPicture *picture;
    Viewer *viewers;

    PreviewChange *changes; // The first is under way, with the rest of these.
    PoolCall merge;
    Request *merging;
    Error merge_error;
    Stream *candidate;
    const StreamScene *candidate_scene;
    Clock candidate_clock;
};

static void drop_picture(PreviewPicture **picture) {
    if (*picture && !--(*picture)->references) free(*picture);
    *picture = NULL;
}

static void release(Preview *preview) {
    if (--preview->references) return;
    drop_picture(&preview->picture);
    if (preview->request) request_release(preview->request);
    budget_release(preview->previews->budget, &preview->memory);
    free(preview);
}

static void expire(uv_timer_t *timer) {
    Preview *preview = timer->data;
    if (!preview->viewers && !preview->changes) preview_delete(preview);
}

static void touch(Preview *preview) {
    uint64_t milliseconds = (uint64_t)(preview->previews->idle_seconds * 1000) + 1;
    if (!preview->deleted) uv_timer_start(&preview->expiry, expire, milliseconds, milliseconds);
}

static bool offer_picture(Viewer *viewer) {
    if (viewer->picture || !viewer->behind) return false;
    viewer->behind = false;
    viewer->picture = viewer->preview->picture;
    viewer->picture->references++;
    viewer->frame(viewer, viewer->picture->jpeg, viewer->picture->size);
    return true;
}

static void publish(Preview *preview, const StreamPiece *piece) {
    PreviewPicture *picture = malloc(sizeof *picture + piece->size);
    if (!picture) {
        stream_release(preview->playing);
        return;
    }
    *picture = (PreviewPicture){1, piece->size};
    memcpy(picture->jpeg, piece->bytes, piece->size);
    drop_picture(&preview->picture);
    preview->picture = picture;
    bool taken = false;
    for (Viewer *viewer = preview->viewers; viewer; viewer = viewer->next) {
        viewer->behind = true;
        taken |= offer_picture(viewer);
    }
    if (taken) stream_release(preview->playing);
}

static void dismiss_viewers(Preview *preview, const Error *error) {
    for (Viewer *viewer; (viewer = preview->viewers);) {
        preview->viewers = viewer->next;
        viewer->preview = NULL;
        viewer->ended(viewer, error);
    }
}

static void stop_playing(Preview *preview) {
    if (preview->playing) stream_cancel(preview->playing);
    preview->playing = NULL;
}

static void begin_change(Preview *preview);

static void end_change(Preview *preview, const Error *error) {
    PreviewChange *change = preview->changes;
    preview->changes = change->next;
    preview->candidate = NULL;
    touch(preview);
    if (!preview->request) preview_delete(preview);
    change->done(change, preview, error ? NULL : preview->candidate_scene, error);
    if (preview->changes) begin_change(preview);
}

static void set_candidate_clock(void *context, Stream *stream, const StreamScene *loaded) {
    Preview *preview = context;
    const Request *request = preview->changes->request;
    double time = !preview->request || request_patched(request, "time") ? request->output.time : preview_time(preview);
    stream_seek(stream, time);
    preview->candidate_clock = (Clock){.time = time, .speed = request->output.speed, .since = uv_hrtime()};
    preview->candidate_scene = loaded;
}

static void take_piece(void *context, Stream *stream, const StreamPiece *piece) {
    Preview *preview = context;
    if (stream == preview->playing) {
        publish(preview, piece);
        return;
    }
    stop_playing(preview);
    if (preview->request) request_release(preview->request);
    preview->request = request_retain(preview->changes->request);
    preview->clock = preview->candidate_clock;
    preview->playing = stream;
    preview->failure = (Error){};
    publish(preview, piece);
    budget_release(preview->previews->budget, &preview->memory);
    if (!preview->clock.speed) {
        stop_playing(preview); // This gives back more than is asked for next.
        budget_hold(preview->previews->budget, &preview->memory, files_size(preview->request->files), &(Error){});
    }
    end_change(preview, NULL);
}

static void note_stream_ended(void *context, Stream *stream, const Error *error) {
    Preview *preview = context;
    preview->previews->account(preview->previews->context, stream_times(stream));
    if (stream == preview->candidate) end_change(preview, error);
    if (stream == preview->playing) {
        preview->playing = NULL;
        if (error) preview->failure = *error;
        dismiss_viewers(preview, error);
    }
    release(preview);
}

static void merge(PoolCall *call) {
    Preview *preview = call->context;
    if (preview->merging) request_finish_patch(preview->merging, preview->request, &preview->merge_error);
}

static void start_candidate(PoolCall *call) {
    Preview *preview = call->context;
    Previews *previews = preview->previews;
    Error error = preview->merge_error;
    if (preview->deleted) error_set(&error, ERROR_CANCELLED, "the preview has been deleted");
    if (preview->changes->withdrawn) error_set(&error, ERROR_CANCELLED, "cancelled");
    if (!error.kind) {
        Request *request = preview->changes->request;
        StreamSettings settings = {
            .request = request, .output = request->output, .timeout = previews->timeout, .seeks = true};
        settings.output.encoding.format = FORMAT_MJPEG;
        settings.output.encoding.frames = 0;
        settings.output.follows_clips = false;
        StreamSink sink = {
            .loaded = set_candidate_clock, .piece = take_piece, .ended = note_stream_ended, .context = preview};
        preview->candidate = stream_start(previews->drawer, &settings, sink, &error);
    }
    if (preview->candidate) return; // The stream takes over the call's reference.
    end_change(preview, &error);
    release(preview);
}

// A patch may bring large files, so it is merged off the loop.
static void begin_change(Preview *preview) {
    preview->references++;
    preview->merging = preview->request ? preview->changes->request : NULL;
    preview->merge_error = (Error){};
    preview->merge = (PoolCall){.run = merge, .done = start_candidate, .context = preview};
    pool_call(preview->previews->pool, &preview->merge);
}

void preview_change(Preview *preview, PreviewChange *change) {
    PreviewChange **last = &preview->changes;
    while (*last) last = &(*last)->next;
    change->preview = preview;
    change->next = NULL;
    *last = change;
    if (preview->changes == change) begin_change(preview);
}

void preview_withdraw(PreviewChange *change) {
    Preview *preview = change->preview;
    change->withdrawn = true;
    if (preview->changes == change && preview->candidate) stream_cancel(preview->candidate);
}

void preview_make_id(const Previews *previews, char id[static PREVIEW_ID_SIZE]) {
    uint8_t secret[ID_BYTES];
    char hex[2 * ID_BYTES + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(hex, sizeof hex, secret, sizeof secret);
    const char *replica = previews->replica;
    snprintf(id, PREVIEW_ID_SIZE, "%s%s%s", replica ? replica : "", replica ? "." : "", hex);
}

bool preview_id_matches(const char *id, const char *given) {
    return strlen(id) == strlen(given) && !sodium_memcmp(id, given, strlen(id));
}

bool preview_create(Previews *previews, PreviewChange *first, Error *error) {
    if (!limit_check(&limits.previews, previews->count + 1, ERROR_BUSY, "the server is busy", error)) return false;
    Preview *preview = malloc(sizeof *preview);
    if (!preview) return error_out_of_memory(error);
    *preview = (Preview){.previews = previews, .next = previews->first, .references = 1};
    previews->first = preview;
    previews->count++;

    preview_make_id(previews, preview->id);
    uv_timer_init(pool_loop(previews->pool), &preview->expiry);
    preview->expiry.data = preview;
    preview_change(preview, first);
    return true;
}

Preview *preview_find(Previews *previews, const char *id) {
    for (Preview *preview = previews->first; preview; preview = preview->next) {
        if (!preview->picture || !preview_id_matches(preview->id, id)) continue;
        touch(preview);
        return preview;
    }
    return NULL;
}

static void release_when_closed(uv_handle_t *timer) { release(timer->data); }

void preview_delete(Preview *preview) {
    if (preview->deleted) return;
    preview->deleted = true;
    Preview **link = &preview->previews->first;
    while (*link != preview) link = &(*link)->next;
    *link = preview->next;
    preview->previews->count--;
    stop_playing(preview);
    if (preview->candidate) stream_cancel(preview->candidate);
    dismiss_viewers(preview, NULL);
    uv_close((uv_handle_t *)&preview->expiry, release_when_closed);
}

void preview_delete_all(Previews *previews) {
    while (previews->first) preview_delete(previews->first);
}

const char *preview_id(const Preview *preview) { return preview->id; }
Request *preview_request(const Preview *preview) { return preview->request; }

double preview_time(const Preview *preview) {
    return preview->clock.time + preview->clock.speed * (double)(uv_hrtime() - preview->clock.since) * 1e-9;
}

const Error *preview_failure(const Preview *preview) { return preview->failure.kind ? &preview->failure : NULL; }

unsigned preview_viewers(const Preview *preview) {
    unsigned count = 0;
    for (const Viewer *viewer = preview->viewers; viewer; viewer = viewer->next) count++;
    return count;
}

void viewer_join(Viewer *viewer, Preview *preview) {
    viewer->preview = preview;
    viewer->next = preview->viewers;
    viewer->picture = NULL;
    viewer->behind = true;
    preview->viewers = viewer;
    viewer_ready(viewer);
}

void viewer_ready(Viewer *viewer) {
    drop_picture(&viewer->picture);
    Preview *preview = viewer->preview;
    if (preview && offer_picture(viewer) && preview->playing) stream_release(preview->playing);
}

void viewer_leave(Viewer *viewer) {
    drop_picture(&viewer->picture);
    Preview *preview = viewer->preview;
    if (!preview) return;
    Viewer **link = &preview->viewers;
    while (*link != viewer) link = &(*link)->next;
    *link = viewer->next;
    viewer->preview = NULL;
    touch(preview);
}
