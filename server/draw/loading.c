#include "server/draw/loading.h"

#include "api/files/library.h"
#include "api/inspect/inspect.h"
#include "renderer/base/clock.h"
#include "renderer/base/sandbox/sandbox.h"
#include "server/draw/blame.h"
#include "server/link/packed.h"

#include <stdlib.h>

Loading *loading_create(const DrawingOrder *order, Reader document, MemoryAccount *account) {
    Loading *loading = malloc(sizeof *loading);
    if (!loading) return NULL;
    *loading = (Loading){.references = 1, .order = order, .account = account, .lock = PTHREAD_MUTEX_INITIALIZER};
    buffer_append(&loading->document, document.at, (size_t)(document.end - document.at));
    return loading;
}

static bool rebuild_request(Loading *loading, Error *error) {
    const DrawingOrder *order = loading->order;
    Reader reader = {.at = loading->document.bytes, .end = loading->document.bytes + loading->document.size};
    uint64_t values = reader_u32(&reader);
    // Finishing a request copies it.
    if (!memory_charge(loading->account, 2 * values * JSON_VALUE_BYTES)) return error_out_of_memory(error);
    Request *request = loading->request = request_create(NULL);
    cJSON *document = request ? packed_read(&reader) : NULL;
    buffer_destroy(&loading->document);
    if (!document) return error_out_of_memory(error);
    request->as_stills = order->as_stills;
    if (!request_add_document(request, document, error) || !request_finish(request, error)) return false;
    request->lacks_detail = order->needs_detail ? NULL : &loading->lacks_detail;
    request->output = order->request_output;
    return !order->has_files ||
           (loading->files = borrowed_files_open(loading->account->id, order->files_size, request->files, error));
}

static void answer_with(Loading *loading, cJSON *json) {
    if (json && !(loading->answer = cJSON_PrintUnformatted(json))) error_out_of_memory(&loading->error);
    cJSON_Delete(json);
}

static void note_job(void *context, Job *job) {
    Loading *loading = context;
    pthread_mutex_lock(&loading->lock);
    loading->job = job;
    loading->job_began = clock_seconds();
    pthread_mutex_unlock(&loading->lock);
}

void loading_supervise(Loading *loading) {
    static const Error CANCELLED = {.kind = ERROR_CANCELLED, .message = "cancelled"};
    double timeout = loading->order->timeout;
    pthread_mutex_lock(&loading->lock);
    double past = loading->job && timeout ? clock_seconds() - loading->job_began - timeout : 0;
    if (past > 0) job_time_out(loading->job, timeout);
    if (past > BLAME_AFTER_SECONDS) blame_and_exit(loading->account->id);
    if (loading->job && loading->cancel) job_stop(loading->job, &CANCELLED);
    pthread_mutex_unlock(&loading->lock);
}

void loading_run(Loading *loading) {
    const DrawingOrder *order = loading->order;
    Error *error = &loading->error;
    blame_watch_stack();
    memory_enter(loading->account);
    job_watch_here(note_job, loading);
    if (order->task == TASK_CHECK) {
        if (sandbox_try("compile", error)) sandbox_try("codegen", error);
    } else if (order->task == TASK_EFFECTS) {
        answer_with(loading, *order->effect ? inspect_effect(order->effect, error) : inspect_effects(error));
    } else if (rebuild_request(loading, error)) {
        if (order->task == TASK_INSPECT)
            answer_with(loading, inspect_request_until(loading->request, &loading->cancel, error));
        else
            loading->scene = load_scene(loading->request, &loading->cancel, error);
        library_conceal(loading->request->files, error);
        borrowed_files_are_sound(loading->files, error);
    }
    job_watch_here(NULL, NULL);
    memory_enter(NULL);
}

void loading_release(Loading *loading) {
    if (!loading || --loading->references) return;
    loaded_scene_destroy(loading->scene);
    request_release(loading->request);
    borrowed_files_destroy(loading->files);
    buffer_destroy(&loading->document);
    cJSON_free(loading->answer);
    free(loading);
}
