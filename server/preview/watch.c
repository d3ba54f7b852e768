// Loads the file from disk to learn what it reads, then polls those files' status. Unlike inotify, that also sees
// saves made by renaming, and those made on the other side of a container's or a virtual machine's shared folder.
#include "server/preview/watch.h"

#include "renderer/assets/asset.h"
#include "renderer/base/arena.h"
#include "renderer/base/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    POLL_MILLISECONDS = 25,
    RETRY_POLLS = 40, // While it is broken, since the cause may be a file that does not exist yet.
};

typedef struct Watched {
    const char *path;
    int64_t changed;
} Watched;

typedef struct Scan {
    Arena arena;
    LIST(Watched) watched;
    WatchSnapshot snapshot;
    Hash hash;
    Files *disk;
    Request *request; // That draws the file, if it needs loading.
    int64_t began;
    bool broken;
    Error error;
} Scan;

struct Watch {
    WatchSettings settings;
    char *path; // Absolute.
    Scan current, next;
    uv_timer_t timer;
    PoolCall call;
    Stream *loading;
    unsigned polls;
    bool scanning, stopping;
};

static int64_t nanoseconds(struct timespec time) { return time.tv_sec * INT64_C(1000000000) + time.tv_nsec; }

static int64_t change_time(const char *path) {
    struct stat status;
    return stat(path, &status) ? 0 : nanoseconds(status.st_ctim);
}

static int64_t clock_time(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return nanoseconds(now);
}

static void note_path(void *context, const char *path) {
    Scan *scan = context;
    Watched *watched = LIST_PUSH(&scan->arena, scan->watched);
    if (watched && (watched->path = arena_copy(&scan->arena, path, strlen(path)))) {
        // A file that was saved during the scan may have been read before that, so it must look changed.
        int64_t changed = change_time(path);
        watched->changed = changed >= scan->began && changed <= clock_time(CLOCK_REALTIME) ? -1 : changed;
    } else {
        error_out_of_memory(&scan->error);
    }
}

static Request *request_for(Files *disk, const char *field, const char *name) {
    Error error = {};
    Request *request = request_create(disk);
    if (request && request_add_field(request, field ? field : "shader", name, &error) &&
        request_finish(request, &error))
        return request;
    request_release(request);
    return NULL;
}

// The length of the deepest folder that holds every file, with its last slash.
static size_t common_folder(const Scan *scan, const char *subject) {
    size_t length = strlen(subject);
    for (size_t i = 0; i < scan->watched.count; i++)
        while (strncmp(subject, scan->watched.items[i].path, length) != 0) length--;
    while (length && subject[length - 1] != '/') length--;
    return length;
}

static bool copy_files(Scan *scan, Files *disk, const char *subject) {
    size_t folder = common_folder(scan, subject);
    snprintf(scan->snapshot.name, sizeof scan->snapshot.name, "%s", subject + folder);
    for (size_t i = 0; i < scan->watched.count; i++) {
        const char *path = scan->watched.items[i].path;
        const File *file = files_find(disk, FILE_BY_PATH, path, "", &scan->error);
        if (!file) continue;
        Buffer content = {};
        buffer_append(&content, file->bytes, file->size);
        if (!files_add(scan->snapshot.project, path + folder, &content, &scan->error)) return false;
    }
    if (!files_make_project(scan->snapshot.project, &scan->error)) return false;
    scan->hash = files_hash(scan->snapshot.project);
    return (scan->snapshot.files = files_create(scan->snapshot.project)) || error_out_of_memory(&scan->error);
}

static void open_scan(PoolCall *call) {
    Watch *watch = call->context;
    Scan *scan = &watch->next;
    *scan = (Scan){.arena.limit = limits.source, .snapshot.project = files_create(watch->settings.library)};
    const char *name = strrchr(watch->path, '/') + 1;
    char *folder = arena_copy(&scan->arena, watch->path, (size_t)(name - watch->path));
    Files *disk = scan->disk = folder && scan->snapshot.project ? files_create_on_disk(folder, NULL, NULL) : NULL;
    if (!disk) {
        error_out_of_memory(&scan->error);
        return;
    }
    scan->began = clock_time(CLOCK_REALTIME_COARSE); // The clock that stamps files.
    if (!files_find(disk, FILE_BY_PATH, watch->path, "", &scan->error))
        error_set(&scan->error, ERROR_REQUEST, "cannot read %s", watch->path);
    if (scan->error.kind || asset_kind(name) == ASSET_BUNDLE) return;
    scan->request = request_for(disk, watch->settings.field, name);
    if (scan->request) files_start_noting(scan->request->files); // That also reads the .meta files that led to others.
    scan->broken = true;
}

static void close_scan(PoolCall *call) {
    Watch *watch = call->context;
    Scan *scan = &watch->next;
    if (!scan->error.kind) files_each_read(scan->disk, note_path, scan);
    if (!scan->error.kind) copy_files(scan, scan->disk, watch->path);
    request_release(scan->request);
    files_release(scan->disk);
}

static void scan_destroy(Scan *scan) {
    files_release(scan->snapshot.files);
    files_release(scan->snapshot.project);
    arena_destroy(&scan->arena);
}

static void free_when_closed(uv_handle_t *timer) {
    Watch *watch = timer->data;
    scan_destroy(&watch->current);
    free(watch->path);
    free(watch);
}

static void adopt_scan(PoolCall *call) {
    Watch *watch = call->context;
    watch->scanning = false;
    if (watch->next.error.kind || watch->stopping) { // Editors remove a file for a moment while they save it.
        scan_destroy(&watch->next);
        if (watch->stopping) watch_stop(watch);
        return;
    }
    bool differs = !hash_equal(&watch->current.hash, &watch->next.hash);
    watch->next.snapshot.version = watch->current.snapshot.version + differs;
    scan_destroy(&watch->current);
    watch->current = watch->next;
    if (differs && uv_is_active((uv_handle_t *)&watch->timer)) watch->settings.changed(watch->settings.context);
}

static void note_loaded(void *context, Stream *stream, const Error *error) {
    Watch *watch = context;
    watch->loading = NULL;
    if (stream) watch->next.broken = error;
    watch->call = (PoolCall){.run = close_scan, .done = adopt_scan, .context = watch};
    pool_call(watch->settings.pool, &watch->call);
}

static void load(PoolCall *call) {
    Watch *watch = call->context;
    StreamSettings settings = {.task = TASK_LOAD, .request = watch->next.request, .timeout = watch->settings.timeout};
    StreamSink sink = {.ended = note_loaded, .context = watch};
    if (settings.request && !watch->stopping)
        watch->loading = stream_start(watch->settings.drawer, &settings, sink, &(Error){});
    if (!watch->loading) note_loaded(watch, NULL, NULL);
}

static void begin_scan(Watch *watch) {
    watch->scanning = true;
    watch->call = (PoolCall){.run = open_scan, .done = load, .context = watch};
    pool_call(watch->settings.pool, &watch->call);
}

static void poll_files(uv_timer_t *timer) {
    Watch *watch = timer->data;
    if (watch->scanning) return;
    bool stale = watch->current.broken && ++watch->polls % RETRY_POLLS == 0;
    for (size_t i = 0; i < watch->current.watched.count && !stale; i++) {
        const Watched *watched = &watch->current.watched.items[i];
        stale = change_time(watched->path) != watched->changed;
    }
    if (stale) begin_scan(watch);
}

Watch *watch_start(const WatchSettings *settings, Error *error) {
    char *whole = realpath(settings->path, NULL);
    Watch *watch = whole ? malloc(sizeof *watch) : NULL;
    if (!watch) {
        error_set(error, ERROR_REQUEST, "cannot watch %s: %s", settings->path, strerror(errno));
        free(whole);
        return NULL;
    }
    *watch = (Watch){.settings = *settings, .path = whole};
    uv_timer_init(pool_loop(settings->pool), &watch->timer);
    watch->timer.data = watch;
    for (begin_scan(watch); watch->scanning;) uv_run(pool_loop(settings->pool), UV_RUN_ONCE);
    if (watch->next.error.kind) {
        *error = watch->next.error;
        watch_stop(watch);
        return NULL;
    }
    watch->current.snapshot.version = (uint64_t)time(NULL) * 1000;
    uv_timer_start(&watch->timer, poll_files, POLL_MILLISECONDS, POLL_MILLISECONDS);
    return watch;
}

void watch_stop(Watch *watch) {
    watch->stopping = true;
    if (watch->loading) stream_cancel(watch->loading);
    if (!watch->scanning) uv_close((uv_handle_t *)&watch->timer, free_when_closed);
}

const WatchSnapshot *watch_snapshot(const Watch *watch) { return &watch->current.snapshot; }
