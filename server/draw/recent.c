#include "server/draw/recent.h"

#include "server/pool/heap.h"

enum {
    KEPT_MILLISECONDS = 1000,
    MOST_USES = 32, // Only a load gives machine code to the kernels that have by then earned it.
};

void recent_count(const RecentScene *recent) {
    memory_note_spare(recent->loading && recent->loading->references == 1 ? recent->borrowed_bytes : 0);
}

static void forget(RecentScene *recent) {
    loading_release(recent->loading);
    recent->loading = NULL;
    recent_count(recent);
}

static void expire(uv_timer_t *timer) { forget(timer->data); }

void recent_start(RecentScene *recent, uv_loop_t *loop) {
    uv_timer_init(loop, &recent->expiry);
    recent->expiry.data = recent;
}

void recent_stop(RecentScene *recent) {
    forget(recent);
    uv_close((uv_handle_t *)&recent->expiry, NULL);
}

void recent_offer(RecentScene *recent, Loading *loading, const DrawingOrder *order, const MemoryAccount *account) {
    if (!order->shares_scene || loading->cancel || account->wanted || memory_held(account) > heap_kept_bytes()) return;
    forget(recent);
    loading->references++;
    recent->loading = loading;
    recent->key = order->scene_key;
    recent->time = order->output.time;
    recent->own_bytes = account->taken;
    recent->borrowed_bytes = account->borrowed;
    recent->uses = 0;
    uv_timer_start(&recent->expiry, expire, KEPT_MILLISECONDS, 0);
}

static bool will_do(const RecentScene *recent, const DrawingOrder *order) {
    const Loading *loading = recent->loading;
    return loading && order->shares_scene && hash_equal(&recent->key, &order->scene_key) &&
           (recent->time == order->output.time || !loading->scene->depends_on_start) && !loading->lacks_detail &&
           !order->needs_detail && recent->uses < MOST_USES;
}

Loading *recent_share(RecentScene *recent, const DrawingOrder *order, MemoryAccount *account) {
    if (!will_do(recent, order)) {
        forget(recent);
        return NULL;
    }
    recent->uses++;
    recent->loading->references++;
    recent_count(recent);
    memory_enter(account);
    memory_borrow(recent->borrowed_bytes);
    memory_enter(NULL);
    memory_charge(account, recent->own_bytes);
    uv_timer_start(&recent->expiry, expire, KEPT_MILLISECONDS, 0);
    return recent->loading;
}
