// Live previews: a request that plays as JPEG frames, is changed by patches, and is watched by any number of viewers.
// It draws only while a viewer takes its frames. All of it happens on the loop's thread.
#pragma once

#include "server/stream/stream.h"

typedef struct Preview Preview;

enum { PREVIEW_ID_SIZE = 128 };

// Fill in the settings, and leave the rest zeroed.
typedef struct Previews {
    Pool *pool;
    Drawer *drawer;
    Budget *budget;
    double timeout;      // For each frame.
    double idle_seconds; // A preview that goes unwatched and unasked for this long is deleted.
    const char *replica; // Optional: begins each id, so that a proxy can route by it.
    void (*account)(void *context, const StreamTimes *times); // Told of each stream as it ends.
    void *context;

    Preview *first;
    unsigned count;
} Previews;

// The caller keeps it until `done`.
typedef struct PreviewChange PreviewChange;
struct PreviewChange {
    Request *request; // Finished, for a new preview; otherwise a patch that is not yet finished.
    // The changed picture is out, and `loaded` has its warnings. Or `error` says why not, and the preview is as it was.
    void (*done)(PreviewChange *change, Preview *preview, const StreamScene *loaded, const Error *error);
    void *context;

    Preview *preview; // The rest is the preview's.
    PreviewChange *next;
    bool withdrawn;
};

typedef struct Viewer Viewer;
struct Viewer {
    // The newest frame, which lasts until viewer_ready or viewer_leave. Frames that come before then are skipped.
    void (*frame)(Viewer *viewer, const char *jpeg, size_t size);
    // There will be no more frames: the preview has been deleted, or `error` stopped it. The viewer must still leave.
    void (*ended)(Viewer *viewer, const Error *error);
    void *context;

    Preview *preview; // The rest is the preview's.
    Viewer *next;
    struct PreviewPicture *picture;
    bool behind;
};

// Makes a preview with `first` as its first change. If that fails, the preview is deleted. False when there is no room,
// and then `done` is not called.
bool preview_create(Previews *previews, PreviewChange *first, Error *error);
// NULL when there is none. Finding a preview puts off its expiry.
Preview *preview_find(Previews *previews, const char *id);
// Changes are made one at a time, in order.
void preview_change(Preview *preview, PreviewChange *change);
// Gives up a change that is not done; its `done` still follows.
void preview_withdraw(PreviewChange *change);
void preview_delete(Preview *preview);
void preview_delete_all(Previews *previews);

// An id is a secret: it cannot be guessed, nor learnt from how long a comparison takes.
void preview_make_id(const Previews *previews, char id[static PREVIEW_ID_SIZE]);
bool preview_id_matches(const char *id, const char *given);
const char *preview_id(const Preview *preview);
Request *preview_request(const Preview *preview);
// Its clock now, in the scene's seconds.
double preview_time(const Preview *preview);
// Why its stream has stopped, or NULL. The next change that works starts it again.
const Error *preview_failure(const Preview *preview);
unsigned preview_viewers(const Preview *preview);

// The viewer's first frame comes before this returns.
void viewer_join(Viewer *viewer, Preview *preview);
void viewer_ready(Viewer *viewer);
void viewer_leave(Viewer *viewer);
