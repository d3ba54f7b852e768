// Everything that needs a file or a privilege happens first. Then the process is confined, and takes orders.
#include "server/draw/studio.h"

#include "renderer/assets/shader/helpers.h"
#include "renderer/base/cpu.h"
#include "renderer/base/sandbox/confine.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/base/sandbox/wire.h"
#include "server/draw/blame.h"
#include "server/draw/drawing.h"
#include "server/draw/front.h"
#include "server/draw/shelf.h"
#include "server/link/transfer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

void studio_tell(Studio *studio, MessageHead head, const void *body, bool is_awaited) {
    if (head.kind != NEWS_PIECE) {
        studio->board->cache = cache_statistics();
        studio->board->shaders = shader_statistics();
    }
    if (!studio->is_closing)
        (is_awaited ? channel_send : channel_send_soon)(&studio->channel, head.kind, head.stream, body, head.size);
}

static void beat(uv_timer_t *heart) {
    Studio *studio = heart->data;
    studio->board->beats++;
    if (LIST_EMPTY(&studio->drawings)) uv_timer_stop(heart);
}

static bool hear_order(Channel *channel, MessageHead head, Reader body) {
    Studio *studio = channel->context;
    if (!uv_is_active((uv_handle_t *)&studio->heart))
        uv_timer_start(&studio->heart, beat, BEAT_MILLISECONDS, BEAT_MILLISECONDS);
    return drawing_obey(studio, head, body);
}

// Only a sanitizer, which looks for leaks, has a use for a tidy end.
static void close_studio(Channel *channel) {
    if (!CONFINE_SANITIZED) _exit(0);
    Studio *studio = channel->context;
    studio->is_closing = true;
    drawing_cancel_all(studio);
    recent_stop(&studio->recent);
    heap_stop(&studio->heap);
    uv_close((uv_handle_t *)&studio->heart, NULL);
    channel_close(channel);
}

static bool prepare(Studio *studio, const DrawingSetup *setup, Error *error) {
    limits = setup->limits;
    setenv("SHADERCAST_SKIP_PASSES", setup->skipped_passes, true);
    Segment board = {.id = setup->board, .size = sizeof(Board)},
            shelf = {.id = setup->shelf, .size = setup->shelf_size};
    if (!cpu_select(setup->cpu, error) || !segment_attach(&board, error) || !segment_attach(&shelf, error))
        return false;
    studio->board = (Board *)board.bytes;
    memory_share_ledger(&studio->board->ledger, MEMORY_DRAWING);
    shelf_open(shelf);
    blame_faults(&studio->board->blamed);
    helpers_begin_key(&(Hasher){}, ""); // Its first call looks at the helpers' files.
    heap_configure(setup->workers);
    if (!(studio->pool = pool_create(&studio->loop, setup->workers, setup->requests, error))) return false;
    heap_start(&studio->heap, studio->pool);
    return true;
}

int studio_run(void) {
    static Studio studio;
    DrawingSetup setup;
    int errands;
    if (transfer_receive_with(WIRE_SOCKET, &setup, sizeof setup, MSG_WAITALL, &errands) != sizeof setup) {
        fprintf(stderr, "shadercast-draw is a part of shadercast, which runs it when needed\n");
        return WIRE_CANNOT_START;
    }
    signal(SIGPIPE, SIG_IGN);
    front_connect(errands);
    sandbox_keep_idle();
    confine_forbid_rings();
    if (uv_loop_init(&studio.loop)) return WIRE_CANNOT_START;
    uv_timer_init(&studio.loop, &studio.heart);
    studio.heart.data = &studio;
    recent_start(&studio.recent, &studio.loop);
    studio.channel =
        (Channel){.heard = hear_order, .broken = close_studio, .longest_message = INT64_MAX, .context = &studio};
    channel_open(&studio.channel, &studio.loop, WIRE_SOCKET);
    EndedNews failure = {};
    if (!prepare(&studio, &setup, &failure.error) || !confine_drawing_process(&failure.error)) {
        channel_send(&studio.channel, NEWS_ENDED, 0, &failure, sizeof failure);
        _exit(WIRE_CANNOT_START);
    }
    studio.board->is_ready = true;
    uv_run(&studio.loop, UV_RUN_DEFAULT);
    pool_destroy(studio.pool);
    uv_run(&studio.loop, UV_RUN_DEFAULT);
    return 0;
}
