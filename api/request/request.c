// Gathers a request's parts, and joins them into one checked document and one set of files.
#include "api/request/request.h"

#include "api/request/data_uri.h"
#include "api/request/fields.h"
#include "api/request/flat.h"
#include "api/request/json.h"
#include "api/request/merge.h"
#include "api/request/output.h"
#include "renderer/base/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RECORD_BYTES = 256 << 20 };

typedef LIST(FlatField) FlatFields;

typedef struct RequestDraft {
    Arena arena;
    cJSON *json;
    FlatFields defaults, fields;
    uint64_t flat_values;
    unsigned renamed_uploads;
} RequestDraft;

Request *request_create(Files *library) {
    Request *request = calloc(1, sizeof *request);
    if (!request) return NULL;
    request->references = 1;
    request->files = files_create(library);
    request->draft = calloc(1, sizeof *request->draft);
    if (!request->files || !request->draft) {
        request_release(request);
        return NULL;
    }
    request->draft->arena.limit = SIZE_MAX / 2;
    return request;
}

Request *request_retain(Request *request) {
    request->references++;
    return request;
}

static void drop_draft(Request *request) {
    if (!request->draft) return;
    arena_destroy(&request->draft->arena);
    cJSON_Delete(request->draft->json);
    free(request->draft);
    request->draft = NULL;
}

void request_release(Request *request) {
    if (!request || --request->references) return;
    drop_draft(request);
    cJSON_Delete(request->document);
    cJSON_Delete(request->patch);
    arena_destroy(&request->arena);
    files_release(request->files);
    free(request);
}

bool request_add_document(Request *request, cJSON *json, Error *error) {
    bool is_first = !request->draft->json;
    if (is_first && cJSON_IsObject(json)) {
        request->draft->json = json;
        return true;
    }
    cJSON_Delete(json);
    return error_set(error, ERROR_REQUEST,
                     is_first ? "a request must be a JSON object" : "the JSON request is given twice");
}

bool request_add_json(Request *request, const char *text, size_t size, Error *error) {
    cJSON *json = json_parse(size ? text : "", size, "the request", error);
    return json && request_add_document(request, json, error);
}

static bool add_flat(RequestDraft *draft, FlatFields *fields, const char *name, const char *value, Error *error) {
    if (fields->count == JSON_MOST_MEMBERS)
        return error_set(error, ERROR_REQUEST, "there are over %d flat fields; send JSON", JSON_MOST_MEMBERS);
    bool is_file = !strncmp(name, "files.", 6);
    draft->flat_values++;
    for (const char *at = value; *at && !is_file; at++) draft->flat_values += *at == ',' || *at == '[' || *at == '{';
    if (!limit_check(&limits.json_values, draft->flat_values, ERROR_REQUEST, "the request", error)) return false;
    FlatField field = {arena_copy(&draft->arena, name, strlen(name)), arena_copy(&draft->arena, value, strlen(value))};
    FlatField *slot = field.name && field.value ? LIST_PUSH(&draft->arena, *fields) : NULL;
    if (!slot) return error_out_of_memory(error);
    *slot = field;
    return true;
}

bool request_add_field(Request *request, const char *name, const char *value, Error *error) {
    if (!value) value = "";
    if (!strcmp(name, "request")) return request_add_json(request, value, strlen(value), error);
    return add_flat(request->draft, &request->draft->fields, name, value, error);
}

bool request_add_default(Request *request, const char *name, const char *value, Error *error) {
    return add_flat(request->draft, &request->draft->defaults, name, value, error);
}

// Browsers and curl send base names only, so two fields may bring different files of one name.
static bool add_field_upload(Request *request, const char *field, const char *name, Buffer *content, Error *error) {
    RequestDraft *draft = request->draft;
    if (files_conflict(request->files, name, content))
        name = arena_format(&draft->arena, "upload-%u/%s", ++draft->renamed_uploads + 1, name);
    if (!name) return error_out_of_memory(error);
    return files_add(request->files, name, content, error) && add_flat(draft, &draft->fields, field, name, error);
}

bool request_add_upload(Request *request, const char *field, const char *filename, Buffer *content, Error *error) {
    bool added;
    if (!strcmp(field, "request"))
        added = request_add_json(request, content->bytes, content->size, error);
    else if (!strcmp(field, "bundle"))
        added = files_add_bundle(request->files, filename, content, error);
    else if (!strcmp(field, "file"))
        added = files_add(request->files, filename, content, error);
    else
        added = add_field_upload(request, field, filename, content, error);
    buffer_destroy(content);
    return added;
}

// Moves the `files` of a document into the request's set. An upload overrides an entry of its name.
static bool take_files(Request *request, const cJSON *entries, Error *error) {
    JSON_EACH(entry, entries) {
        if (!cJSON_IsString(entry)) continue;
        Buffer content = {};
        bool taken = data_uri_decode(entry->valuestring, &content, error) &&
                     (files_conflict(request->files, entry->string, &content) ||
                      files_add(request->files, entry->string, &content, error));
        buffer_destroy(&content);
        if (!taken) return json_point_to(&(JsonPath){&(JsonPath){NULL, "files"}, entry->string}, error);
    }
    return true;
}

// A record is many times the size of an empty JSON object, so the count of values alone would allow too many.
static bool read_fields(Request *request, Error *error) {
    jmp_buf escape;
    request->arena = (Arena){.limit = MOST_RECORD_BYTES, .escape = &escape};
    if (setjmp(escape)) {
        error_set(error, ERROR_REQUEST, "the request's fields take over %d MB", MOST_RECORD_BYTES >> 20);
    } else {
        RequestFields *fields = ARENA_NEW(&request->arena, RequestFields, 1);
        record_read(&REQUEST_SHAPE, request->document, NULL, &request->arena, fields);
        request->fields = fields;
    }
    request->arena.escape = NULL;
    return request->fields;
}

// Merging drops a null, but takes lists and the JSON of flat fields whole. A slot's null leaves it as the model has it.
static void drop_nulls(cJSON *value) {
    for (cJSON *member = json_first(value), *next; member; member = next) {
        next = member->next;
        if (!cJSON_IsNull(member))
            drop_nulls(member);
        else if (cJSON_IsObject(value))
            cJSON_Delete(cJSON_DetachItemViaPointer(value, member));
        else if (value->string && !strcmp(value->string, "materials"))
            member->type = cJSON_Object;
    }
}

static bool finish(Request *request, MergeMode mode, Error *error) {
    RequestDraft *draft = request->draft;
    cJSON *document = request->document;
    if (!document) return error_out_of_memory(error);
    if (!flat_apply(document, draft->defaults.items, draft->defaults.count, error)) return false;
    if (!merge_over(document, draft->json, &REQUEST_SHAPE, mode)) return error_out_of_memory(error);
    if (!flat_apply(document, draft->fields.items, draft->fields.count, error)) return false;
    drop_nulls(document);
    if (!shape_check(&REQUEST_SHAPE, document, error)) return false;
    cJSON *files = cJSON_DetachItemFromObjectCaseSensitive(document, "files");
    bool read = read_fields(request, error) &&
                output_read(request->fields, request->as_stills, &request->output, error) &&
                take_files(request, files, error);
    cJSON_Delete(files);
    if (!read) return false;
    // Each patch is within the limit, but they add up.
    return mode != MERGE_PATCH ||
           limit_check(&limits.json_values, json_count_values(document), ERROR_REQUEST, "the request", error);
}

bool request_finish(Request *request, Error *error) {
    request->document = cJSON_CreateObject();
    bool finished = finish(request, MERGE_FIELDS, error);
    drop_draft(request);
    return finished;
}

static bool inherit_files(Request *patch, const Request *base, const cJSON *entries, Error *error) {
    if (cJSON_IsNull(entries)) return true;
    if (!files_inherit(patch->files, base->files, error)) return false;
    JSON_EACH(entry, entries) {
        if (cJSON_IsNull(entry)) files_remove(patch->files, entry->string);
    }
    return limit_check(&limits.body, files_size(patch->files), ERROR_TOO_LARGE, "the preview's files", error);
}

bool request_finish_patch(Request *patch, const Request *base, Error *error) {
    RequestDraft *draft = patch->draft;
    if (!draft->json) draft->json = cJSON_CreateObject();
    patch->document = cJSON_Duplicate(base->document, true);
    // Flat fields are part of the patch, so that they too drop an old material.
    bool finished = draft->json ? flat_apply(draft->json, draft->fields.items, draft->fields.count, error)
                                : error_out_of_memory(error);
    draft->fields.count = 0;
    const cJSON *material = json_get(draft->json, "material");
    if (json_text(material, "effect", NULL) || json_text(material, "mat", NULL))
        cJSON_DeleteItemFromObjectCaseSensitive(patch->document, "staging");
    finished = finished && finish(patch, MERGE_PATCH, error) &&
               inherit_files(patch, base, json_get(draft->json, "files"), error);
    if (finished) {
        if (json_get(draft->json, "files")) json_set(draft->json, "files", cJSON_CreateTrue());
        patch->patch = draft->json;
        draft->json = NULL;
    }
    drop_draft(patch);
    return finished;
}

bool request_patched(const Request *request, const char *field) { return json_get(request->patch, field); }

static void add_file(void *entries, const File *file) {
    cJSON_AddItemToObject(entries, file->name, data_uri_encode(file));
}

cJSON *request_to_json(const Request *request, bool with_files) {
    cJSON *json = cJSON_Duplicate(request->document, true);
    cJSON *entries = with_files && files_size(request->files) ? cJSON_AddObjectToObject(json, "files") : NULL;
    if (entries) files_each_added(request->files, add_file, entries);
    return json;
}

static void hash_json(Hasher *hasher, const cJSON *value, const cJSON *ignored_number) {
    int shape[] = {value->type & 0xFF, cJSON_GetArraySize(value)};
    hash_add(hasher, shape, sizeof shape);
    if (value->string) hash_add_text(hasher, value->string);
    if (cJSON_IsString(value)) hash_add_text(hasher, value->valuestring);
    if (cJSON_IsNumber(value) && value != ignored_number)
        hash_add(hasher, &value->valuedouble, sizeof value->valuedouble);
    JSON_EACH(member, value) hash_json(hasher, member, ignored_number);
}

RequestIdentity request_identity(const Request *request) {
    Hash parts[] = {hash_of_build(), files_hash(request->files)};
    Hasher hasher;
    hash_begin(&hasher, "request");
    hash_add(&hasher, parts, sizeof parts);
    hash_json(&hasher, request->document, json_get(request->document, "time"));
    Hasher with_time = hasher;
    hash_add(&with_time, &request->output.time, sizeof request->output.time);
    Hash whole = hash_end(&with_time);
    RequestIdentity identity = {.timeless = hash_end(&hasher)};
    snprintf(identity.tag, sizeof identity.tag, "%.*s", (int)sizeof identity.tag - 1, hash_text(&whole).text);
    return identity;
}
