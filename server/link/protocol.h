// What the front process and the drawing process say to each other. The front believes nothing that it hears.
//
// The front gives orders and hears news over one channel. Pieces lie on the shelf, which is memory that both map. For
// what it cannot do itself, the drawing process sends errands over a second socket.
#pragma once

#include "api/request/request.h"
#include "renderer/assets/shader/shader.h"
#include "renderer/base/cache/cache.h"
#include "renderer/base/limits.h"
#include "renderer/base/memory.h"

// The first thing sent, with the errands' socket.
typedef struct DrawingSetup {
    Limits limits;
    int board, shelf; // Shared memory segments.
    uint64_t shelf_size;
    unsigned workers, requests;
    char cpu[64], skipped_passes[64];
} DrawingSetup;

// Shared memory that outlasts each drawing process.
typedef struct Board {
    MemoryLedger ledger;
    _Atomic int is_ready;    // It has confined itself.
    _Atomic uint64_t beats;  // It counts these while it has work, to show that it is alive.
    _Atomic uint64_t blamed; // As it dies of a fault: the stream that the faulting thread was working for.
    CacheStatistics cache;
    ShaderStatistics shaders;
} Board;

enum { BEAT_MILLISECONDS = 500 };

typedef enum MessageKind {
    ORDER_START,   // A DrawingOrder, then the request's document, packed.
    ORDER_SEEK,    // A double.
    ORDER_RELEASE, // The oldest piece.
    ORDER_CANCEL,
    NEWS_LOADED, // LoadedNews, then as texts each warning and the material that was found.
    NEWS_PIECE,  // PieceNews.
    NEWS_ENDED,  // EndedNews. It comes last, once every piece has been released or the stream has been cancelled.
} MessageKind;

typedef enum StreamTask {
    TASK_DRAW,
    TASK_LOAD,    // Only loads, and has no piece. Given an output, it also checks that there is memory for a frame.
    TASK_CHECK,   // Tries whether helpers can run. It needs no request, and has no piece.
    TASK_INSPECT, // From here on, the one piece is JSON text.
    TASK_EFFECTS, // It needs no request.
} StreamTask;

typedef struct DrawingOrder {
    StreamTask task;
    Output request_output, output;
    double timeout;
    uint64_t first_frame, end_frame;
    uint64_t since; // By uv_hrtime, when a live stream's frame 0 was due; 0 for once it has loaded.
    uint64_t files_size;
    bool as_stills, has_files;
    bool awaits_seek;
    bool is_narrow;    // One frame at a time, to save memory.
    bool needs_detail; // Every mip level of every texture.
    bool shares_scene; // With any order of the same key, which may have another time.
    Hash scene_key;
    char effect[256];
} DrawingOrder;

// Seconds so far. Shading and encoding are summed over the workers.
typedef struct StreamTimes {
    double queue, load, decode, compile, shade, encode;
    uint64_t frames; // Those finished: for showing progress.
} StreamTimes;

typedef struct LoadedNews {
    StreamTimes times;
    uint32_t animated, transparent, warning_count;
    uint32_t frames; // For an output that follows the clips.
} LoadedNews;

typedef struct PieceNews {
    StreamTimes times;
    uint64_t frame, offset, size;
    uint64_t memory; // What the stream holds there.
} PieceNews;

typedef struct EndedNews {
    StreamTimes times;
    uint64_t wanted; // If it was refused memory, as in MemoryAccount.
    uint64_t slots;
    uint64_t lacked_detail; // As in Request.
    Error error;
} EndedNews;

// An errand is one packet: its head, its question and a socket of its own, on which the answer comes.
//
// A load asks hundreds in a row. So after a FileAnswer that has been read whole, the head and question of another may
// be written to that socket, if it is about the same stream or the disk cache. The front may have closed it by then.
typedef enum ErrandKind {
    ERRAND_OPEN_FILES, // Answered by a FileAnswer, whose hash is the whole set's.
    ERRAND_FIND_FILE,  // A FileReference as a u32, the reference, and perhaps the referring file's name. A FileAnswer.
    ERRAND_LIST_FILES, // A FileAnswer, whose content is the names.
    ERRAND_READ_SAVED, // A key of the disk cache. A FileAnswer.
    ERRAND_SAVE,       // A key and a u64 size; the bytes follow on the socket. No answer.
    // A helper's name. A FileAnswer, with the helper's socket. Closing the sending side of the errand's socket ends the
    // helper, and is answered by its wait status.
    ERRAND_START_HELPER,
    ERRAND_KIND_COUNT,
} ErrandKind;

enum { ERRAND_MOST_BYTES = 80 << 10 };

typedef struct ErrandHead {
    uint64_t kind, stream, size;
} ErrandHead;

// The name and the content follow.
typedef struct FileAnswer {
    bool found;
    FileOrigin origin;
    bool is_fixed; // Of a set: it is not on disk, so its hash settles every answer.
    uint64_t name_size, size;
    Hash hash;
    Error error;
} FileAnswer;
