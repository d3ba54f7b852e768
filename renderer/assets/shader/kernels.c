#include "renderer/assets/shader/kernels.h"

#include "renderer/assets/shader/interpreter.h"
#include "renderer/assets/shader/kernel_loader.h"
#include "renderer/base/cache/disk.h"
#include "renderer/base/cpu.h"
#include "renderer/formats/compile_protocol.h"
#include "renderer/formats/optional_passes.h"

// LLVM spends as long on an instruction as the interpreter does on so many native vectors.
enum { VECTORS_WORTH_COMPILING = 140000, MOST_RUNS_COUNTED = 200 };

typedef enum KernelKind { KERNEL_MACHINE_CODE, KERNEL_SAVED_MACHINE_CODE, KERNEL_INTERPRETED } KernelKind;

typedef struct KernelBuild {
    const KernelOrder *order;
    KernelKind kind;
    Hash key;
} KernelBuild;

bool kernel_needs_machine_code(double lanes) {
    return !lanes || lanes > (double)VECTORS_WORTH_COMPILING * cpu_target(cpu_level())->lanes ||
           !optimisation_is_on("interpret");
}

static Hash key_for(const char *purpose, const AnswerPart *ir) {
    CpuLevel cpu = cpu_level();
    Hasher hasher;
    helpers_begin_key(&hasher, purpose);
    hash_add(&hasher, &cpu, sizeof cpu);
    hash_add(&hasher, &ir->hash, sizeof ir->hash);
    return hash_end(&hasher);
}

static bool ask_for_image(const KernelBuild *build, Buffer *image, Error *error) {
    const KernelOrder *order = build->order;
    const char *name = order->question->file->name;
    uint32_t request = build->kind == KERNEL_INTERPRETED ? COMPILE_ROW_STEPS : cpu_level();
    SandboxCall call = {.subject = name,
                        .request = &request,
                        .request_size = sizeof request,
                        .file = &(File){name, order->ir->bytes, order->ir->size},
                        .stop = order->question->sources->stop};
    return build->kind != KERNEL_SAVED_MACHINE_CODE &&
           helpers_call(order->helpers, build->kind == KERNEL_INTERPRETED ? HELPER_COMPILE : HELPER_CODEGEN, &call,
                        image, error);
}

// Each process adds what it first expects to shade, so that a command that is run again and again gets machine code.
// Work so slight that it would take hundreds of runs costs less than counting it.
static uint64_t packets_of_earlier_runs(const KernelOrder *order) {
    if (!kernel_needs_machine_code(order->lanes * MOST_RUNS_COUNTED)) return 0;
    Hash key = key_for("packets interpreted", order->ir);
    Buffer saved = {};
    uint64_t before = 0;
    if (disk_cache_read(&key, &saved))
        reader_copy(&(Reader){.at = saved.bytes, .end = saved.bytes + saved.size}, &before, sizeof before);
    buffer_destroy(&saved);
    disk_cache_write(&key, &(uint64_t){before + (uint64_t)(order->lanes / PACKET_LANES)}, sizeof before);
    return before;
}

static void destroy_kernel(void *kernel) { kernel_destroy(kernel); }

// A program that cannot be interpreted has an entry with no kernel.
static bool build_kernel(void *context, CacheValue *value, Error *error) {
    const KernelBuild *build = context;
    Buffer image = {};
    bool saved = helpers_read_saved(&build->key, &image), has_image = saved || ask_for_image(build, &image, error);
    bool is_declined = has_image && !image.size && build->kind == KERNEL_INTERPRETED;
    Kernel *kernel = has_image && !is_declined
                         ? kernel_load(&(Reader){.at = image.bytes, .end = image.bytes + image.size}, error)
                         : NULL;
    if (kernel && !saved) disk_cache_write(&build->key, image.bytes, image.size);
    buffer_destroy(&image);
    if (kernel && kernel->interpreted) kernel->interpreted->packets_run = packets_of_earlier_runs(build->order);
    *value =
        (CacheValue){.data = kernel, .size = kernel ? kernel->memory_size : sizeof *kernel, .destroy = destroy_kernel};
    return kernel || is_declined;
}

static Hash key_of_kind(const KernelOrder *order, KernelKind kind) {
    return key_for(kind == KERNEL_INTERPRETED ? "interpreted kernel" : "kernel", order->ir);
}

static CacheEntry *acquire(const KernelOrder *order, KernelKind kind, Error *error) {
    KernelBuild build = {.order = order, .kind = kind, .key = key_of_kind(order, kind)};
    return cache_acquire(&build.key, build_kernel, &build, error);
}

static CacheEntry *find(const KernelOrder *order, KernelKind kind) {
    Hash key = key_of_kind(order, kind);
    return cache_find(&key);
}

static bool will_do(const Kernel *kernel, double lanes) {
    return kernel && kernel->interpreted &&
           !kernel_needs_machine_code(lanes + (double)kernel->interpreted->packets_run * PACKET_LANES);
}

static CacheEntry *choose(const KernelOrder *order, Error *error) {
    if (kernel_needs_machine_code(order->lanes)) return acquire(order, KERNEL_MACHINE_CODE, error);
    CacheEntry *entry = find(order, KERNEL_MACHINE_CODE);
    if (entry) return entry;
    if (!(entry = find(order, KERNEL_INTERPRETED))) {
        if ((entry = acquire(order, KERNEL_SAVED_MACHINE_CODE, &(Error){}))) return entry;
        if (!(entry = acquire(order, KERNEL_INTERPRETED, error))) return NULL;
    }
    if (will_do(cache_data(entry), order->lanes)) return entry;
    cache_release(entry);
    return acquire(order, KERNEL_MACHINE_CODE, error);
}

CacheEntry *kernel_acquire(const KernelOrder *order, const Kernel **kernel, Error *error) {
    CacheEntry *entry = choose(order, error);
    if (entry) *kernel = cache_data(entry);
    return entry;
}
