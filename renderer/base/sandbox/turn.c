#include "renderer/base/sandbox/turn.h"

#include "renderer/base/limits.h"

#include <inttypes.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t freed = PTHREAD_COND_INITIALIZER;
static Turn *taken;
static uint64_t thread_count;

static bool has_turn(pthread_t thread) {
    for (const Turn *turn = taken; turn; turn = turn->next)
        if (pthread_equal(turn->thread, thread)) return true;
    return false;
}

static bool admit_thread(void) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += (time_t)(limits.child_seconds < INT32_MAX ? limits.child_seconds : INT32_MAX);
    for (int late = false; thread_count >= limits.child_turns;) {
        if (late) return false;
        late = pthread_cond_clockwait(&freed, &lock, CLOCK_MONOTONIC, &deadline);
    }
    thread_count++;
    return true;
}

bool turn_take(Turn *turn, Error *error) {
    pthread_mutex_lock(&lock);
    bool admitted = has_turn(pthread_self()) || admit_thread();
    if (admitted) {
        *turn = (Turn){pthread_self(), taken};
        taken = turn;
    }
    pthread_mutex_unlock(&lock);
    return admitted || error_set(error, ERROR_BUSY,
                                 "too busy: %" PRIu64 " other requests are compiling or decoding (--max-child-turns)",
                                 limits.child_turns);
}

void turn_give_back(Turn *turn) {
    pthread_mutex_lock(&lock);
    Turn **link = &taken;
    while (*link != turn) link = &(*link)->next;
    *link = turn->next;
    if (!has_turn(turn->thread)) {
        thread_count--;
        pthread_cond_signal(&freed);
    }
    pthread_mutex_unlock(&lock);
}
