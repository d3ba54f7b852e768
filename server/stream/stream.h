// One request, from loading to bytes: the drawing process loads the scene, and draws and encodes its frames, and the
// pieces are handed to a sink in order. Memory does not depend on the number of frames, since a sink that is slow to
// release a piece holds back the frames behind it. A live stream is paced by the clock, and skips frames to keep up.
//
//     StreamSettings settings = {.request = request, .output = request->output, .timeout = 30};
//     stream_start(drawer, &settings, (StreamSink){.piece = write_piece, .ended = finish, .context = file}, &error);
//     uv_run(loop, UV_RUN_DEFAULT);
//
// All of it happens on the loop's thread.
#pragma once

#include "server/stream/drawer.h"

typedef struct Stream Stream;

typedef struct StreamSettings {
    StreamTask task;
    Request *request;   // Retained.
    const char *effect; // For TASK_EFFECTS: the one to describe, or NULL for the list.
    Output output;      // The request's, or a variation on it.
    double timeout;     // Seconds for each frame, or 0.
    bool stills;        // Each piece is a whole picture file of its own, as for numbered frames.
    // With `stills`, only these of the frames. A count of 0 means all from the first on.
    uint32_t first_frame, frame_count;
    // Optional, where `output` is the request's own. The next request like it may then share its loaded scene.
    const RequestIdentity *identity;
    bool seeks; // The sink's `loaded` calls stream_seek.
} StreamSettings;

typedef struct StreamScene {
    // Where Unity too would carry on. Each is one line, which may hold any bytes from users' files.
    const char *const *warnings;
    size_t warning_count;
    const char *found_material; // The .mat that `find_material` chose, or "".
    const char *holds;          // What a file with nothing to draw has instead, or "".
    bool animated;              // False when the scene looks the same at every time.
} StreamScene;

// Joined in order, the pieces are the file. A format that cannot be streamed arrives as one piece.
typedef struct StreamPiece {
    const char *bytes;
    size_t size;
    uint64_t frame;
    bool last;
} StreamPiece;

typedef struct StreamSink {
    // Optional: the scene has loaded. `loaded` lasts as long as the stream.
    void (*loaded)(void *context, Stream *stream, const StreamScene *loaded);
    // The next piece, which stays valid until the sink calls stream_release, from here or later.
    void (*piece)(void *context, Stream *stream, const StreamPiece *piece);
    // Optional: another frame is finished, whether or not it made a piece.
    void (*progress)(void *context, Stream *stream);
    // Called once, from the loop itself, when no piece is held; the stream is freed after it. `error` is NULL when
    // every piece was delivered. A failure comes after the pieces of all the frames before it.
    void (*ended)(void *context, Stream *stream, const Error *error);
    void *context;
} StreamSink;

// On failure, such as an output that the format cannot hold, it returns NULL and the sink hears nothing.
Stream *stream_start(Drawer *drawer, const StreamSettings *settings, StreamSink sink, Error *error);
// Sets the time of frame 0. Only from `loaded`.
void stream_seek(Stream *stream, double time);
// The sink has finished with its piece.
void stream_release(Stream *stream);
// Stops all work and takes back any piece that is held. Only `ended` follows, with ERROR_CANCELLED unless it had
// already failed or its last piece had been released.
void stream_cancel(Stream *stream);

// Of each piece's file: with `stills`, its `frames` is 1.
const Encoding *stream_encoding(const Stream *stream);
const StreamTimes *stream_times(const Stream *stream);
// Whether it is waiting for the drawing process, rather than for its sink.
bool stream_is_working(const Stream *stream);
