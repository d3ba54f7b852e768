// Starts the drawing process, passes its news on, and watches that it and its helpers behave.
#include "server/stream/running.h"

#include "renderer/base/cpu.h"
#include "renderer/base/sandbox/confine.h"
#include "server/link/transfer.h"
#include "server/pool/quota.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 10,
    MOST_TICKS_WITHOUT_BEAT = 20 * BEAT_MILLISECONDS / TICK_MILLISECONDS,
    MOST_FALSE_STARTS = 50,
    LONGEST_NEWS = 16 << 20,
};

static Board *board_of(const Drawer *drawer) { return (Board *)drawer->board.bytes; }

void drawer_life_release(DrawerLife *life) {
    if (--life->references) return;
    segment_detach(&life->shelf);
    free(life);
}

static void release_channel(Channel *channel) { drawer_life_release(channel->context); }

static void release_errands(uv_handle_t *poll) {
    DrawerLife *life = poll->data;
    close(life->errand_socket);
    drawer_life_release(life);
}

static double cpu_seconds_of(pid_t id) {
    clockid_t clock;
    struct timespec time;
    return clock_getcpuclockid(id, &clock) || clock_gettime(clock, &time)
               ? 0
               : (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// Gives the wait status.
static int end_life(Drawer *drawer) {
    DrawerLife *life = drawer->life;
    drawer->life = NULL;
    drawer->past_cpu_seconds += cpu_seconds_of(life->process.id);
    int status = process_end(&life->process);
    channel_close(&life->channel);
    uv_close((uv_handle_t *)&life->errand_poll, release_errands);
    Board *board = board_of(drawer);
    board->ledger.used[MEMORY_DRAWING] = board->ledger.cached[MEMORY_DRAWING] = board->ledger.spare = 0;
    board->cache.bytes = board->cache.entries = 0;
    return status;
}

// The piece of a dead process that comes first from `offset` on.
static const StreamPiece *next_piece(const Drawer *drawer, const DrawerLife *life, size_t offset) {
    const StreamPiece *next = NULL;
    const Stream *stream;
    const QueuedPiece *queued;
    TAILQ_FOREACH(stream, &drawer->streams, link) STAILQ_FOREACH(queued, &stream->pieces, link) {
        const StreamPiece *piece = &queued->piece;
        if (queued->life == life && piece->size && piece->bytes >= life->shelf.bytes + offset &&
            (!next || piece->bytes < next->bytes))
            next = piece;
    }
    return next;
}

static void clear_shelf(const Drawer *drawer, const DrawerLife *life) {
    size_t offset = 0;
    for (const StreamPiece *piece; (piece = next_piece(drawer, life, offset));) {
        size_t start = (size_t)(piece->bytes - life->shelf.bytes);
        segment_discard(&life->shelf, offset, start);
        offset = start + piece->size;
    }
    segment_discard(&life->shelf, offset, life->shelf.size);
}

// A sanitizer's finding in the drawing process becomes this one's, so that trying again does not hide it.
static void pass_on_finding(int status) {
    if (CONFINE_SANITIZED && status == W_EXITCODE(1, 0)) _exit(1);
}

static void note_death(Channel *channel) {
    DrawerLife *life = channel->context;
    Drawer *drawer = life->drawer;
    int status = end_life(drawer);
    pass_on_finding(status);
    clear_shelf(drawer, life);
    const Board *board = board_of(drawer);
    const char *cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                        : board->blamed     ? "a frame would not stop"
                                            : "it exited";
    drawer->false_starts = board->is_ready ? 0 : drawer->false_starts + 1;
    bool is_hopeless =
        life->failure.kind || (drawer->false_starts && WIFEXITED(status)) || drawer->false_starts > MOST_FALSE_STARTS;
    error_set(&life->failure, ERROR_INTERNAL,
              "shadercast-draw cannot start (%s); it may lack a shared library, or be from another build", cause);
    drawer->restarts += !is_hopeless;
    if (drawer->settings.died && !is_hopeless) drawer->settings.died(cause);
    attempts_interrupt(drawer, board->blamed, cause, is_hopeless ? &life->failure : NULL);
    if (!is_hopeless) drawer_life(drawer, &(Error){});
}

Stream *drawer_find_stream(const Drawer *drawer, uint64_t id) {
    Stream *stream;
    TAILQ_FOREACH(stream, &drawer->streams, link) {
        if (id && stream->id == id) break;
    }
    return stream;
}

static bool hear_news(Channel *channel, MessageHead head, Reader body) {
    DrawerLife *life = channel->context;
    Stream *stream = drawer_find_stream(life->drawer, head.stream);
    if (stream) return stream_hear(stream, head.kind, body);
    EndedNews news;
    reader_copy(&body, &news, sizeof news);
    if (!head.stream)
        error_set(&life->failure, ERROR_INTERNAL, "%.*s", (int)sizeof news.error.message, news.error.message);
    return false;
}

// The shelf is only addresses until it is used. It has room to spare, since its pieces are never moved.
static size_t shelf_size(void) {
    uint64_t size = limits.memory < 32768 * MEBI ? 2 * limits.memory + 16 * MEBI : 65536 * MEBI;
    struct rlimit addresses;
    return !getrlimit(RLIMIT_AS, &addresses) && addresses.rlim_cur / 4 < size ? addresses.rlim_cur / 4 : size;
}

// If the process is gone already, that shows on its channel.
static void send_setup(const DrawerLife *life, int errands) {
    const Drawer *drawer = life->drawer;
    const char *skipped = getenv("SHADERCAST_SKIP_PASSES");
    DrawingSetup setup = {.limits = limits,
                          .board = drawer->board.id,
                          .shelf = life->shelf.id,
                          .shelf_size = life->shelf.size,
                          .workers = drawer->settings.workers,
                          .requests = drawer->settings.requests < UINT16_MAX ? (unsigned)drawer->settings.requests
                                                                             : UINT16_MAX};
    snprintf(setup.cpu, sizeof setup.cpu, "%s", cpu_level_name(cpu_level()));
    snprintf(setup.skipped_passes, sizeof setup.skipped_passes, "%s", skipped ? skipped : "");
    transfer_send_with(life->process.socket, &setup, sizeof setup, errands);
}

static void listen_to(DrawerLife *life, int socket) {
    uv_loop_t *loop = pool_loop(life->drawer->settings.pool);
    life->channel = (Channel){.heard = hear_news,
                              .broken = note_death,
                              .closed = release_channel,
                              .longest_message = LONGEST_NEWS,
                              .context = life};
    channel_open(&life->channel, loop, socket);
    uv_poll_init(loop, &life->errand_poll, life->errand_socket);
    life->errand_poll.data = life;
    uv_poll_start(&life->errand_poll, UV_READABLE, errands_take);
    uv_unref((uv_handle_t *)&life->channel.pipe);
    uv_unref((uv_handle_t *)&life->errand_poll);
    life->references = 2;
}

static bool start_process(DrawerLife *life, Error *error) {
    int ends[2], socket;
    if (!process_start_lasting(&life->process, "draw", error)) return false;
    if ((socket = fcntl(life->process.socket, F_DUPFD_CLOEXEC, 0)) < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends)) {
        error_set(error, ERROR_BUSY, "cannot start shadercast-draw: %m");
        if (socket >= 0) close(socket);
        process_end(&life->process);
        return false;
    }
    life->errand_socket = ends[0];
    send_setup(life, ends[1]);
    close(ends[1]);
    listen_to(life, socket);
    return true;
}

DrawerLife *drawer_life(Drawer *drawer, Error *error) {
    if (drawer->life) return drawer->life;
    DrawerLife *life = malloc(sizeof *life);
    if (!life) {
        error_out_of_memory(error);
        return NULL;
    }
    *life = (DrawerLife){.drawer = drawer, .references = 1};
    board_of(drawer)->is_ready = false;
    board_of(drawer)->blamed = drawer->ticks_without_beat = 0;
    if (segment_create(&life->shelf, shelf_size(), error) && start_process(life, error)) return drawer->life = life;
    drawer_life_release(life);
    return NULL;
}

static bool is_running(const Drawer *drawer) {
    const Stream *stream;
    TAILQ_FOREACH(stream, &drawer->streams, link) {
        if (stream->id) return true;
    }
    return false;
}

// It counts ticks rather than time, so that being suspended is not taken for a hang.
static void watch(uv_timer_t *timer) {
    Drawer *drawer = timer->data;
    if (TAILQ_EMPTY(&drawer->streams)) uv_timer_stop(timer);
    process_limit_together(drawer->helper_memory);
    uint64_t beats = board_of(drawer)->beats;
    drawer->ticks_without_beat = beats == drawer->beats && is_running(drawer) ? drawer->ticks_without_beat + 1 : 0;
    drawer->beats = beats;
    if (drawer->life && drawer->ticks_without_beat > MOST_TICKS_WITHOUT_BEAT) kill(drawer->life->process.id, SIGKILL);
}

void drawer_note_streams(Drawer *drawer) {
    uv_handle_t *watchdog = (uv_handle_t *)&drawer->watchdog;
    if (TAILQ_EMPTY(&drawer->streams)) return uv_unref(watchdog);
    uv_ref(watchdog);
    if (!uv_is_active(watchdog)) uv_timer_start(&drawer->watchdog, watch, TICK_MILLISECONDS, TICK_MILLISECONDS);
}

Drawer *drawer_create(const DrawerSettings *settings, Error *error) {
    Drawer *drawer = calloc(1, sizeof *drawer);
    if (!drawer || !segment_create(&drawer->board, sizeof(Board), error)) {
        error_out_of_memory(error);
        free(drawer);
        return NULL;
    }
    drawer->settings = *settings;
    drawer->own_budget.is_lenient = settings->is_patient;
    if (!settings->budget) drawer->settings.budget = &drawer->own_budget;
    drawer->helper_memory = quota_fit_limits(quota_room(), process_resident_bytes(getpid()));
    TAILQ_INIT(&drawer->streams);
    memory_share_ledger(&board_of(drawer)->ledger, MEMORY_FRONT);
    uv_timer_init(pool_loop(settings->pool), &drawer->watchdog);
    drawer->watchdog.data = drawer;
    drawer_life(drawer, &(Error){});
    return drawer;
}

static void free_drawer(uv_handle_t *watchdog) {
    Drawer *drawer = watchdog->data;
    memory_share_ledger(NULL, MEMORY_FRONT);
    segment_detach(&drawer->board);
    free(drawer);
}

// Gives a sanitizer time to look for leaks.
static void await_exit(const Process *process) {
    shutdown(process->socket, SHUT_WR);
    waitid(P_PID, (id_t)process->id, &(siginfo_t){}, WEXITED | WNOWAIT);
}

void drawer_destroy(Drawer *drawer) {
    if (!drawer) return;
    if (drawer->life) {
        errands_take(&drawer->life->errand_poll, 0, 0); // There may be something left to save.
        if (CONFINE_SANITIZED) await_exit(&drawer->life->process);
        pass_on_finding(end_life(drawer));
    }
    uv_close((uv_handle_t *)&drawer->watchdog, free_drawer);
}

bool drawer_is_alive(const Drawer *drawer) { return drawer->life; }

DrawerStatistics drawer_statistics(const Drawer *drawer) {
    const Board *board = board_of(drawer);
    CacheStatistics own = cache_statistics(), cache = board->cache;
    pid_t id = drawer->life ? drawer->life->process.id : 0;
    return (DrawerStatistics){
        .cache = {.hits = own.hits + cache.hits,
                  .misses = own.misses + cache.misses,
                  .evictions = own.evictions + cache.evictions,
                  .entries = own.entries + cache.entries,
                  .bytes = own.bytes + cache.bytes},
        .shaders = board->shaders,
        .restarts = drawer->restarts,
        .resident_bytes = process_resident_bytes(getpid()) + (id ? process_resident_bytes(id) : 0),
        .cpu_seconds = cpu_seconds_of(getpid()) + drawer->past_cpu_seconds + (id ? cpu_seconds_of(id) : 0),
        .workers = drawer->settings.workers,
    };
}
