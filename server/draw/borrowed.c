// A look-up is answered by what the request has already asked; else, where the set's hash settles the answer, by the
// cache; else by the front. Content that is in the cache already is not read again.
#include "server/draw/borrowed.h"

#include "api/files/remote.h"
#include "server/draw/front.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_OVERHEAD = 128 }; // Of a small entry, in the heap and the tree.

// What a look-up came to. The name is empty when there is no such file.
typedef struct Finding {
    Hash hash;
    FileOrigin origin;
    char name[];
} Finding;

typedef struct BorrowedFile {
    File file; // First, so that a File * is one of these.
    FileDigest digest;
    FileOrigin origin;
    CacheEntry *content;
} BorrowedFile;

typedef struct Asked {
    Hash key; // First, so that a key can stand for one in a search.
    const BorrowedFile *file;
} Asked;

struct BorrowedFiles {
    uint64_t stream;
    FileAnswer set;
    pthread_mutex_t lock; // Guards the rest.
    Arena arena;
    void *asked, *by_name; // tsearch trees.
    LIST(const File *) fetched;
    Error failure;
};

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(Hash)); }

static int compare_files(const void *first, const void *second) {
    const File *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    if (order) return order;
    Hash hashes[] = {hash_of_file(a), hash_of_file(b)};
    return compare_keys(&hashes[0], &hashes[1]);
}

static Hash key_of(const char *purpose, const Hash *hash, const Buffer *question) {
    Hasher hasher;
    hash_begin(&hasher, purpose);
    hash_add(&hasher, hash, sizeof *hash);
    if (question) hash_add(&hasher, question->bytes, question->size);
    return hash_end(&hasher);
}

// Takes `content`. A file is one File however it was found, since the loader compares their addresses.
static const BorrowedFile *adopt(BorrowedFiles *borrowed, const Finding *finding, CacheEntry *content, Error *error) {
    const Buffer *bytes = cache_data(content);
    BorrowedFile *file = ARENA_NEW(&borrowed->arena, BorrowedFile, 1), **kept = NULL;
    const char *name = arena_copy(&borrowed->arena, finding->name, strlen(finding->name));
    const File **listed = file && name ? LIST_PUSH(&borrowed->arena, borrowed->fetched) : NULL;
    if (listed) {
        file->file = (File){.name = name, .bytes = bytes->bytes, .size = bytes->size, .digest = &file->digest};
        file->origin = finding->origin;
        file->content = content;
        memcpy(file->digest.words, &finding->hash, sizeof finding->hash);
        file->digest.known = true;
        *listed = &file->file;
        kept = tsearch(file, &borrowed->by_name, compare_files);
    }
    if (kept && *kept == file) return file;
    borrowed->fetched.count -= listed != NULL;
    cache_release(content);
    if (!kept) error_out_of_memory(error);
    return kept ? *kept : NULL;
}

static bool recall(BorrowedFiles *borrowed, Asked *asked, Error *error) {
    CacheEntry *entry = borrowed->set.is_fixed ? cache_find(&asked->key) : NULL;
    if (!entry) return false;
    const Finding *finding = (const Finding *)((const Buffer *)cache_data(entry))->bytes;
    Hash key = key_of("file content", &finding->hash, NULL);
    CacheEntry *content = *finding->name ? cache_find(&key) : NULL;
    if (content) asked->file = adopt(borrowed, finding, content, error);
    bool known = content || !*finding->name;
    cache_release(entry);
    return known;
}

static void destroy_buffer(void *buffer) {
    buffer_destroy(buffer);
    free(buffer);
}

// Takes the bytes of a Buffer.
static bool keep_buffer(void *context, CacheValue *value, Error *error) {
    Buffer *given = context, *kept = given->failed ? NULL : malloc(sizeof *kept);
    if (!kept) return error_out_of_memory(error);
    *kept = *given;
    *given = (Buffer){};
    *value = (CacheValue){.data = kept, .size = kept->capacity + CACHE_OVERHEAD, .destroy = destroy_buffer};
    return true;
}

typedef struct Delivery {
    FrontLine *line;
    uint64_t size;
} Delivery;

static bool receive_content(void *context, CacheValue *value, Error *error) {
    const Delivery *delivery = context;
    Buffer content = {};
    bool kept = front_receive(delivery->line, delivery->size, &content, error) && keep_buffer(&content, value, error);
    buffer_destroy(&content);
    return kept;
}

static void receive_file(BorrowedFiles *borrowed, FrontLine *line, const FileAnswer *answer, Asked *asked,
                         Error *error) {
    Buffer finding = {};
    buffer_append(&finding, &(Finding){.hash = answer->hash, .origin = answer->origin}, offsetof(Finding, name));
    if (front_receive(line, answer->name_size, &finding, error) && answer->found) {
        Hash key = key_of("file content", &answer->hash, NULL);
        CacheEntry *content = cache_acquire(&key, receive_content, &(Delivery){line, answer->size}, error);
        if (content) asked->file = adopt(borrowed, (const Finding *)finding.bytes, content, error);
    }
    if (borrowed->set.is_fixed && !error->kind) cache_release(cache_acquire(&asked->key, keep_buffer, &finding, error));
    buffer_destroy(&finding);
}

// What the front refuses goes in `error`, and a failure to get its answer in the set's own.
static void look_up(BorrowedFiles *borrowed, const Buffer *question, Asked *asked, Error *error) {
    Asked *const *earlier = tfind(asked, &borrowed->asked, compare_keys);
    if (earlier) asked->file = (*earlier)->file;
    if (earlier || borrowed->failure.kind) return;
    if (!recall(borrowed, asked, &borrowed->failure)) {
        FileAnswer answer;
        FrontLine line;
        if (!front_ask(&line, ERRAND_FIND_FILE, borrowed->stream, question, &answer, &borrowed->failure)) return;
        if (!answer.error.kind) receive_file(borrowed, &line, &answer, asked, &borrowed->failure);
        front_finish(&line);
        if (answer.error.kind) return (void)error_set(error, answer.error.kind, "%s", answer.error.message);
    }
    void *kept = arena_copy(&borrowed->arena, asked, sizeof *asked);
    if (!kept || !tsearch(kept, &borrowed->asked, compare_keys)) error_out_of_memory(&borrowed->failure);
}

static const File *find(void *context, FileReference kind, const char *reference, const char *from, Error *error) {
    BorrowedFiles *borrowed = context;
    Buffer question = {};
    buffer_put_u32(&question, kind);
    buffer_put_text(&question, reference);
    if (from) buffer_put_text(&question, from);
    Asked asked = {.key = key_of("look-up", &borrowed->set.hash, &question)};
    pthread_mutex_lock(&borrowed->lock);
    if (question.failed) error_out_of_memory(&borrowed->failure);
    // No file has a name so long.
    if (question.size + sizeof(ErrandHead) <= ERRAND_MOST_BYTES) look_up(borrowed, &question, &asked, error);
    bool sound = borrowed_files_are_sound(borrowed, error);
    pthread_mutex_unlock(&borrowed->lock);
    buffer_destroy(&question);
    return sound && asked.file ? &asked.file->file : NULL;
}

static void list_names(void *context, Buffer *names) {
    BorrowedFiles *borrowed = context;
    FileAnswer answer;
    pthread_mutex_lock(&borrowed->lock);
    FrontLine line;
    if (front_ask(&line, ERRAND_LIST_FILES, borrowed->stream, &(Buffer){}, &answer, &borrowed->failure)) {
        if (!front_receive(&line, answer.size, names, &borrowed->failure)) buffer_destroy(names);
        front_finish(&line);
    }
    pthread_mutex_unlock(&borrowed->lock);
}

static FileOrigin origin_of(void *context, const File *file) {
    BorrowedFiles *borrowed = context;
    pthread_mutex_lock(&borrowed->lock);
    BorrowedFile *const *own = file->digest ? tfind(file, &borrowed->by_name, compare_files) : NULL;
    FileOrigin origin = own && &(*own)->file == file ? (*own)->origin : FILE_FROM_ELSEWHERE;
    pthread_mutex_unlock(&borrowed->lock);
    return origin;
}

static const File *found_file(void *context, size_t index) {
    BorrowedFiles *borrowed = context;
    pthread_mutex_lock(&borrowed->lock);
    const File *file = index < borrowed->fetched.count ? borrowed->fetched.items[index] : NULL;
    pthread_mutex_unlock(&borrowed->lock);
    return file;
}

BorrowedFiles *borrowed_files_open(uint64_t stream, uint64_t size, Files *files, Error *error) {
    FileAnswer set;
    FrontLine line;
    if (!front_ask(&line, ERRAND_OPEN_FILES, stream, &(Buffer){}, &set, error)) return NULL;
    front_finish(&line);
    BorrowedFiles *borrowed = set.error.kind ? NULL : malloc(sizeof *borrowed);
    if (!borrowed) {
        *error = set.error;
        error_out_of_memory(error);
        return NULL;
    }
    *borrowed =
        (BorrowedFiles){.stream = stream, .set = set, .lock = PTHREAD_MUTEX_INITIALIZER, .arena.limit = SIZE_MAX / 2};
    files_make_remote(
        files,
        (RemoteFiles){
            .find = find, .list_names = list_names, .origin = origin_of, .found = found_file, .context = borrowed},
        size);
    return borrowed;
}

bool borrowed_files_are_sound(BorrowedFiles *borrowed, Error *error) {
    return !borrowed || !borrowed->failure.kind ||
           error_set(error, borrowed->failure.kind, "%s", borrowed->failure.message);
}

static void release_content(void *file) { cache_release(((BorrowedFile *)file)->content); }
static void leave_in_arena(void *) {}

void borrowed_files_destroy(BorrowedFiles *borrowed) {
    if (!borrowed) return;
    tdestroy(borrowed->by_name, release_content);
    tdestroy(borrowed->asked, leave_in_arena);
    arena_destroy(&borrowed->arena);
    free(borrowed);
}
