// Which files an answer depends on is known only once it has been worked out, so they cannot be in its first key.
// Each answer lists its look-ups and how they came out. When they come out differently now, the new outcomes are
// hashed into the key, and the search goes on from there. It ends at an answer that fits, or where one is yet to be
// made.
#include "renderer/assets/shader/answer.h"

#include "renderer/base/cache/disk.h"
#include "renderer/base/limits.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SEARCH_STEPS = 64 };

// `flat` is what the disk holds: a part with the look-ups, one with the Error if there was one, then the reply's parts.
// A look-up is its FileReference as a u32, the reference and the referring file as texts, and a Hash of its outcome.
typedef struct Answer {
    Buffer flat;
    Reader lookups;
    AnswerPart parts[STAGE_COUNT];
    Error error;
} Answer;

typedef struct Asking {
    const Question *question;
    Helpers *helpers;
    Hash key;
    Buffer lookups;
} Asking;

// The name counts, since includes are found from it and errors quote it.
static Hash identify(const File *file) {
    Hash content = hash_of_file(file);
    Hasher hasher;
    hash_begin(&hasher, "file");
    hash_add_text(&hasher, file->name);
    hash_add(&hasher, &content, sizeof content);
    return hash_end(&hasher);
}

static const File *look_up(const Question *question, FileReference kind, const char *reference, const char *from,
                           Hash *outcome, Error *error) {
    FileFinder finder = question->sources->finder;
    const File *file =
        finder.find && !question->built_in ? finder.find(finder.context, kind, reference, from, error) : NULL;
    if (file && !limit_check(&limits.source, file->size, ERROR_CONTENT, file->name, error)) file = NULL;
    *outcome = file ? identify(file) : hash_of(error->message, strlen(error->message));
    return file;
}

static const File *look_up_and_record(void *context, FileReference kind, const char *reference, const char *from,
                                      Error *error) {
    Asking *asking = context;
    Hash outcome;
    if (!limit_check(&limits.source, asking->lookups.size, ERROR_CONTENT, "the names of its includes", error))
        return NULL;
    const File *file = look_up(asking->question, kind, reference, from, &outcome, error);
    buffer_put_u32(&asking->lookups, kind);
    buffer_put_text(&asking->lookups, reference);
    buffer_put_text(&asking->lookups, from);
    buffer_append(&asking->lookups, &outcome, sizeof outcome);
    return file;
}

// Repeats the look-ups. When any comes out differently, `key` becomes the next one to try.
static bool still_holds(const Answer *answer, const Question *question, Hash *key) {
    Hasher next;
    hash_begin(&next, "other files");
    hash_add(&next, key, sizeof *key);
    bool holds = true;
    for (Reader reader = answer->lookups; reader.at < reader.end && !reader.failed;) {
        FileReference kind = reader_u32(&reader);
        const char *reference = reader_text(&reader), *from = reader_text(&reader);
        Hash then, now;
        reader_copy(&reader, &then, sizeof then);
        look_up(question, kind, reference, from, &now, &(Error){});
        hash_add(&next, &now, sizeof now);
        holds &= hash_equal(&then, &now);
    }
    if (!holds) *key = hash_end(&next);
    return holds;
}

static Reader take_part(Reader *reader) {
    uint32_t size = reader_u32(reader);
    const char *bytes = reader_take(reader, size, 1);
    return bytes ? (Reader){bytes, bytes + size} : (Reader){};
}

static bool split(Answer *answer) {
    Reader reader = {answer->flat.bytes, answer->flat.bytes + answer->flat.size};
    answer->lookups = take_part(&reader);
    Reader error = take_part(&reader);
    reader_copy(&error, &answer->error, sizeof answer->error);
    for (size_t i = 0; i < STAGE_COUNT && reader.at < reader.end && !reader.failed; i++) {
        Reader part = take_part(&reader);
        size_t size = (size_t)(part.end - part.at);
        answer->parts[i] = (AnswerPart){part.at, size, hash_of(part.at, size)};
    }
    return !reader.failed;
}

static void put_part(Buffer *flat, const void *bytes, size_t size) {
    buffer_put_u32(flat, (uint32_t)size);
    buffer_append(flat, bytes, size);
}

// A fault with a place in the source would be found again, so it is an answer. A crash or a time-out is not.
static bool ask_helper(Asking *asking, Buffer *flat, Error *error) {
    const Question *question = asking->question;
    SandboxCall call = {.subject = question->file->name,
                        .request = question->request->bytes,
                        .request_size = question->request->size,
                        .file = question->file,
                        .files = {look_up_and_record, asking},
                        .stop = question->sources->stop};
    Buffer reply = {};
    Error fault = {};
    bool succeeded = helpers_call(asking->helpers, HELPER_COMPILE, &call, &reply, &fault);
    put_part(flat, asking->lookups.bytes, asking->lookups.size);
    put_part(flat, &fault, succeeded ? 0 : sizeof fault);
    if (succeeded) buffer_append(flat, reply.bytes, reply.size);
    bool complete = !flat->failed && !asking->lookups.failed;
    buffer_destroy(&reply);
    buffer_destroy(&asking->lookups);
    if (!complete) return error_out_of_memory(error);
    if (!succeeded && (fault.kind != ERROR_CONTENT || !fault.place.line)) {
        if (!error->kind) *error = fault;
        return false;
    }
    disk_cache_write(&asking->key, flat->bytes, flat->size);
    return true;
}

static void destroy_answer(void *data) {
    Answer *answer = data;
    buffer_destroy(&answer->flat);
    free(answer);
}

static bool build_answer(void *context, CacheValue *value, Error *error) {
    Asking *asking = context;
    Answer *answer = calloc(1, sizeof *answer);
    if (!answer) return error_out_of_memory(error);
    if ((helpers_read_saved(&asking->key, &answer->flat) || ask_helper(asking, &answer->flat, error)) &&
        split(answer)) {
        *value = (CacheValue){answer, sizeof *answer + answer->flat.capacity, destroy_answer};
        return true;
    }
    destroy_answer(answer);
    return error_set(error, ERROR_CONTENT, "%s: the compiler's reply is damaged", asking->question->file->name);
}

static Hash first_key(const Question *question) {
    Hash file = identify(question->file);
    Hasher hasher;
    helpers_begin_key(&hasher, "answer");
    hash_add(&hasher, &file, sizeof file);
    hash_add(&hasher, question->request->bytes, question->request->size);
    return hash_end(&hasher);
}

static CacheEntry *open_answer(CacheEntry *entry, AnswerPart parts[STAGE_COUNT], Error *error) {
    const Answer *answer = cache_data(entry);
    memcpy(parts, answer->parts, sizeof answer->parts);
    if (!answer->error.kind) return entry;
    if (!error->kind) *error = answer->error;
    cache_release(entry);
    return NULL;
}

CacheEntry *answer_get(const Question *question, Helpers *helpers, AnswerPart parts[STAGE_COUNT], Error *error) {
    if (question->request->failed) {
        error_out_of_memory(error);
        return NULL;
    }
    Asking asking = {question, helpers, first_key(question)};
    for (size_t step = 0; step < MAX_SEARCH_STEPS; step++) {
        CacheEntry *entry = cache_acquire(&asking.key, build_answer, &asking, error);
        if (!entry) return NULL;
        if (still_holds(cache_data(entry), question, &asking.key)) return open_answer(entry, parts, error);
        cache_release(entry);
    }
    error_set(error, ERROR_BUSY, "the includes of %s keep changing", question->file->name);
    return NULL;
}
