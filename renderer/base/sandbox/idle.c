#include "renderer/base/sandbox/idle.h"

#include "renderer/base/limits.h"
#include "renderer/base/memory.h"
#include "renderer/base/sandbox/sandbox.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Beside this much work, starting another costs little. A helper's limit on CPU time has one second to spare, and what
// it may have leaked stays far below its limit on memory.
enum { MOST_BYTES = 64 * MEBI, MOST_SECONDS = 1, MOST_IDLE = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static HelperLife *idle;
static size_t idle_count;
static bool keeps;

void sandbox_keep_idle(void) { keeps = true; }

// Any of the owner's, for a NULL name.
static HelperLife *take_idle(uint64_t owner, const char *name) {
    pthread_mutex_lock(&lock);
    HelperLife **link = &idle;
    while (*link && ((*link)->owner != owner || (name && strcmp((*link)->name, name) != 0))) link = &(*link)->next;
    HelperLife *helper = *link;
    if (helper) *link = helper->next, idle_count--;
    pthread_mutex_unlock(&lock);
    return helper;
}

HelperLife *helper_take(const char *name, bool *is_new, Error *error) {
    uint64_t owner = keeps && memory_account() ? memory_account()->id : 0;
    HelperLife *helper = take_idle(owner, name);
    if (!(*is_new = !helper)) return helper;
    if (!(helper = calloc(1, sizeof *helper))) {
        error_out_of_memory(error);
        return NULL;
    }
    helper->owner = owner;
    snprintf(helper->name, sizeof helper->name, "%s", name);
    if (process_start(&helper->process, name, error)) return helper;
    free(helper);
    return NULL;
}

void helper_give_back(HelperLife *helper, bool sound) {
    pthread_mutex_lock(&lock);
    bool is_kept = sound && helper->owner && helper->process.id && helper->bytes < MOST_BYTES &&
                   helper->seconds < MOST_SECONDS && idle_count < MOST_IDLE;
    if (is_kept) {
        helper->next = idle;
        idle = helper;
        idle_count++;
    }
    pthread_mutex_unlock(&lock);
    if (is_kept) return;
    process_drop(&helper->process);
    free(helper);
}

void sandbox_dismiss(uint64_t owner) {
    for (HelperLife *helper; (helper = take_idle(owner, NULL));) helper_give_back(helper, false);
}
