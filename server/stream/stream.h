// One request, from loading to bytes: it loads the scene, draws and encodes frames side by side on the pool, and hands
// the pieces to a sink in order. Its memory does not depend on the number of frames, since a sink that is slow to
// release a piece holds back the frames behind it. A live stream is paced by the clock, and skips frames to keep up.
//
//     StreamSettings settings = {.request = request, .output = request->output, .timeout = 30};
//     stream_start(pool, &settings, (StreamSink){.piece = write_piece, .ended = finish, .context = file}, &error);
//     uv_run(loop, UV_RUN_DEFAULT);
//
// All of it happens on the loop's thread.
#pragma once

#include "api/load/load.h"
#include "renderer/encode/encode.h"
#include "server/pool/pool.h"
#include "server/stream/budget.h"

typedef struct Stream Stream;

typedef struct StreamSettings {
    Request *request; // Retained.
    Output output;    // The request's, or a variation on it.
    double timeout;   // Seconds for each frame, or 0.
    bool stills;      // Each piece is a whole picture file of its own, as for numbered frames.
    // With `stills`, only these of the frames. A count of 0 means all from the first on.
    uint32_t first_frame, frame_count;
    Budget *budget; // Optional: charged for the stream's memory.
} StreamSettings;

// Joined in order, the pieces are the file. A format that cannot be streamed arrives as one piece.
typedef struct StreamPiece {
    const char *bytes;
    size_t size;
    const uint8_t *pixels; // The frame as RGBA8, top row first.
    uint64_t frame;
    bool last;
} StreamPiece;

// Seconds so far. Shading and encoding are summed over the workers.
typedef struct StreamTimes {
    double queue, load, decode, compile, shade, encode;
    uint64_t frames; // Those finished: for showing progress.
} StreamTimes;

typedef struct StreamSink {
    // Optional: the scene has loaded, and here are its warnings. `loaded` lasts as long as the stream.
    void (*loaded)(void *context, Stream *stream, const LoadedScene *loaded);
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
Stream *stream_start(Pool *pool, const StreamSettings *settings, StreamSink sink, Error *error);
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
// Whether it is loading or has frames on the pool, rather than waiting for its sink or the clock.
bool stream_is_working(const Stream *stream);
