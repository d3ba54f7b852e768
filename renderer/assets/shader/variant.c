// Gets variants' IR from shadercast-compile, and then their kernels.
//
// The calling thread works through the variants alone until a cache misses. Only then do other threads join in, each
// to wait on helpers of its own.
#include "renderer/assets/shader/kernels.h"
#include "renderer/assets/shader/loaded.h"
#include "renderer/assets/shader/specialise.h"
#include "renderer/base/cpu.h"
#include "renderer/base/memory.h"
#include "renderer/formats/compile_protocol.h"
#include "renderer/formats/optional_passes.h"

#include <string.h>

enum { MAX_THREADS = 8 };

typedef struct Batch {
    ShaderVariant *variants;
    size_t count;
    bool surveys; // It stops at IR.
    MemoryAccount *account;
    atomic_size_t next;
    atomic_bool timed_out;
    pthread_t threads[MAX_THREADS];
    size_t thread_count;
    pthread_mutex_t lock; // Guards the two below.
    size_t failed;        // The first variant that did. One that was cancelled counts as the last.
    Error error;
} Batch;

typedef struct Worker {
    Helpers helpers; // First, so that its callback can find the rest.
    Batch *batch;
} Worker;

static const Kernel *get_kernel(LoadedShader *loaded, const KernelOrder *order, Stage stage, Error *error) {
    const Kernel *kernel;
    CacheEntry *entry = kernel_acquire(order, &kernel, error);
    if (!entry || !shader_hold(loaded, entry, error)) return NULL;
    if (kernel->interface.stage == stage) return kernel;
    error_set(error, ERROR_CONTENT, "%s: the compiler's reply is damaged", order->question->file->name);
    return NULL;
}

static void write_request(const ShaderVariant *variant, const ShaderPass *pass, Buffer *request) {
    static const char OWN_PREFIX[] = "SHADERCAST_";
    static const char *const GAMMA[] = {"", "UNITY_COLORSPACE_GAMMA"};
    buffer_put_u32(request, COMPILE_VARIANT);
    buffer_put_u32(request, pass->program);
    buffer_put_u32(request, ir_enabled_passes());
    const ShaderDialect *dialect = variant->shader->dialect;
    for (size_t i = 0; i < dialect->macro_count; i++) buffer_put_text(request, dialect->macros[i]);
    const char *mode_macro = dialect_light_mode(dialect, pass).macro;
    if (mode_macro) buffer_put_text(request, mode_macro);
    for (size_t i = 0; i < variant->keyword_count; i++)
        if (!strncmp(variant->keywords[i], OWN_PREFIX, strlen(OWN_PREFIX)))
            buffer_put_text(request, variant->keywords[i]);
    for (size_t i = 0; i <= pass->keyword_sets.count; i++) {
        KeywordSet set = i ? pass->keyword_sets.items[i - 1] : (KeywordSet){(const char **)GAMMA, COUNT_OF(GAMMA)};
        const char *keyword = shaderlab_pick_keyword(&set, variant->keywords, variant->keyword_count);
        if (*keyword) buffer_put_text(request, keyword);
    }
}

static const StageInterface *read_interface(LoadedShader *loaded, const AnswerPart *ir, Error *error) {
    pthread_mutex_lock(&loaded->lock);
    StageInterface *interface = ARENA_NEW(&loaded->arena, StageInterface, 1);
    bool read =
        interface && interface_read(&(Reader){.at = ir->bytes, .end = ir->bytes + ir->size}, &loaded->arena, interface);
    pthread_mutex_unlock(&loaded->lock);
    if (!read)
        error_set(error, ERROR_CONTENT,
                  "%s: the compiled program is damaged, or has too many uniforms, inputs or outputs",
                  loaded->shader.file->name);
    return read ? interface : NULL;
}

static bool has_stage(const AnswerPart parts[STAGE_COUNT], Stage stage) {
    return parts[stage].size || !stage_is_optional(stage);
}

static bool read_interfaces(ShaderVariant *variant, const AnswerPart parts[STAGE_COUNT], Error *error) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (has_stage(parts, stage) &&
            !(variant->interfaces[stage] = read_interface((LoadedShader *)variant->shader, &parts[stage], error)))
            return false;
    return true;
}

static bool compile(Helpers *helpers, ShaderVariant *variant, bool surveys, Error *error) {
    LoadedShader *loaded = (LoadedShader *)variant->shader;
    const ShaderPass *pass = &loaded->shader.passes.items[variant->pass];
    const ShaderFile *from = loaded->pass_files.items[variant->pass];
    if (pass->refusal.feature[0] && !pass->refusal.platform) {
        error_set(error, ERROR_CONTENT, "%s is not supported", pass->refusal.feature);
        return shader_locate(loaded, from, pass->refusal.line, error);
    }
    Buffer request = {};
    write_request(variant, pass, &request);
    Question question = {&loaded->sources, from->file, from->built_in, &request};
    AnswerPart parts[STAGE_COUNT];
    CacheEntry *answer = answer_get(&question, helpers, parts, error);
    bool specialises = answer && !surveys && parts[STAGE_FRAGMENT].size && is_drawn_enough_to_specialise(variant);
    bool compiled = answer && (!(surveys || specialises) || read_interfaces(variant, parts, error));
    if (compiled && specialises && gains_by_specialising(variant, parts)) {
        CacheEntry *whole = answer;
        compiled = (answer = specialise(variant, &question, helpers, parts, error));
        cache_release(whole);
    }
    for (Stage stage = 0; compiled && !surveys && stage < STAGE_COUNT; stage++) {
        KernelOrder order = {.helpers = helpers,
                             .question = &question,
                             .ir = &parts[stage],
                             .lanes = stage == STAGE_VERTEX ? variant->vertices : variant->pixels};
        if (has_stage(parts, stage)) compiled = (variant->kernels[stage] = get_kernel(loaded, &order, stage, error));
    }
    cache_release(answer);
    buffer_destroy(&request);
    return compiled;
}

static void work(Worker *worker) {
    Batch *batch = worker->batch;
    worker->helpers.timed_out = &batch->timed_out;
    for (size_t index; (index = batch->next++) < batch->count;) {
        Error error = {};
        if (compile(&worker->helpers, &batch->variants[index], batch->surveys, &error)) continue;
        batch->next = batch->count;
        size_t rank = error.kind == ERROR_CANCELLED ? batch->count : index;
        pthread_mutex_lock(&batch->lock);
        if (!batch->error.kind || rank < batch->failed) {
            batch->failed = rank;
            batch->error = error;
        }
        pthread_mutex_unlock(&batch->lock);
    }
    helpers_destroy(&worker->helpers);
}

// LLVM takes about as long to load as a small shader takes to reach IR.
static void start_codegen(Helpers *helpers) {
    const Batch *batch = ((Worker *)helpers)->batch;
    if (!batch->surveys && kernel_needs_machine_code(batch->variants->pixels)) helpers_start(helpers, HELPER_CODEGEN);
}

static void *join_in(void *batch) {
    memory_enter(((Batch *)batch)->account);
    work(&(Worker){{.on_first_call = start_codegen}, batch});
    return NULL;
}

static void call_for_help(Helpers *helpers) {
    Batch *batch = ((Worker *)helpers)->batch;
    size_t spare = cpu_count() - 1;
    for (size_t waiting = batch->next; waiting < batch->count && batch->thread_count < spare; waiting++) {
        if (batch->thread_count == MAX_THREADS ||
            pthread_create(&batch->threads[batch->thread_count], NULL, join_in, batch))
            break;
        batch->thread_count++;
    }
    start_codegen(helpers);
}

static bool run_batch(ShaderVariant *variants, size_t count, bool surveys, Error *error) {
    Batch batch = {.variants = variants,
                   .count = count,
                   .surveys = surveys,
                   .account = memory_account(),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    work(&(Worker){{.on_first_call = call_for_help}, &batch});
    for (size_t i = 0; i < batch.thread_count; i++) pthread_join(batch.threads[i], NULL);
    pthread_mutex_destroy(&batch.lock);
    if (batch.error.kind && batch.failed < count && !surveys) variants[batch.failed].shader->has_failed = true;
    if (!error->kind) *error = batch.error;
    return !batch.error.kind;
}

bool shader_compile(ShaderVariant *variants, size_t count, Error *error) {
    return run_batch(variants, count, false, error);
}

bool shader_survey(ShaderVariant *variants, size_t count, Error *error) {
    return run_batch(variants, count, true, error);
}
