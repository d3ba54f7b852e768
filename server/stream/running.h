// What the parts of this module share: drawer.c keeps the process, stream.c a stream's pieces, attempts.c decides when
// a stream is ordered and ordered again, and errands.c answers what the process asks.
#pragma once

#include "renderer/base/sandbox/process.h"
#include "server/link/channel.h"
#include "server/link/segment.h"
#include "server/stream/stream.h"

// One drawing process. Its shelf lasts as long as any piece on it is held.
typedef struct DrawerLife {
    Drawer *drawer;
    unsigned references;
    Process process;
    Channel channel;
    int errand_socket;
    uv_poll_t errand_poll;
    Segment shelf;
    Error failure; // Why it could not start, if it said.
} DrawerLife;

struct Drawer {
    DrawerSettings settings;
    Budget own_budget;
    Segment board;
    DrawerLife *life; // NULL until the next stream needs one.
    TAILQ_HEAD(, Stream) streams;
    uv_timer_t watchdog;
    uint64_t last_id, restarts, helper_memory, beats;
    unsigned ticks_without_beat, false_starts;
    double past_cpu_seconds;
};

typedef struct QueuedPiece {
    STAILQ_ENTRY(QueuedPiece) link;
    DrawerLife *life;
    StreamPiece piece;
} QueuedPiece;

typedef enum StreamWait {
    WAIT_NOTHING,
    WAIT_FOR_MEMORY,   // Until another stream has ended.
    WAIT_FOR_SOLITUDE, // Until no other is running.
} StreamWait;

struct Stream {
    Drawer *drawer;
    TAILQ_ENTRY(Stream) link;
    Request *request;
    StreamSink sink;
    DrawingOrder order; // For the next attempt: its `first_frame` is the first that has not arrived.
    Error error;
    uv_timer_t closer; // Closing it ends the stream.

    uint64_t id; // Of the attempt that the drawing process is making, or 0.
    StreamWait wait;
    unsigned errands, deaths, faults;
    uint64_t first_death;
    bool had_company, runs_alone;

    MemoryAccount account; // For what errands read and unpack.
    uint64_t request_size, share, drawing_memory, returning, stranded;

    StreamScene scene;
    Arena arena; // For the warnings.
    StreamTimes times;
    STAILQ_HEAD(, QueuedPiece) pieces;
    size_t piece_count;
    Buffer gathered; // The file so far, in a format that cannot be streamed.
    bool has_loaded, is_drawn, is_holding, is_pumping, is_ending;
};

// drawer.c
// The living process, which is started if there is none.
DrawerLife *drawer_life(Drawer *drawer, Error *error);
void drawer_life_release(DrawerLife *life);
// Call it when a stream has been added or removed.
void drawer_note_streams(Drawer *drawer);
Stream *drawer_find_stream(const Drawer *drawer, uint64_t id);

// stream.c
// False when the news makes no sense.
bool stream_hear(Stream *stream, MessageKind kind, Reader body);
// Delivers what it can, and ends the stream when nothing is left to wait for.
void stream_pump(Stream *stream);
void stream_order(const Stream *stream, MessageKind kind, const void *body, size_t size);

// attempts.c
// Orders each stream that needs an attempt and may have one.
void attempts_begin(Drawer *drawer);
void attempt_ended(Stream *stream, const EndedNews *news);
// The process has died. `failure` is set when another would not start either.
void attempts_interrupt(Drawer *drawer, uint64_t blamed, const char *cause, const Error *failure);

// errands.c
void errands_take(uv_poll_t *poll, int status, int events);
