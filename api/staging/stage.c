// Finds a stage's file, which is parsed and checked once for the process.
#include "api/staging/stage.h"

#include "api/request/table.h"
#include "renderer/assets/effects.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

extern const FileList stage_files;

static const char *const STAGES[] = {"object",       "backdrop", "pool",    "occluder",  "sprite",   "screen",
                                     "image-effect", "skybox",   "lamp",    "backlight", "shadow",   "fog",
                                     "stencil",      "mask",     "contact", "ground",    "distance", "sidelight",
                                     "dark",         "lining",   "pattern", "floor"};

#define RECORD PropFields
static const Shape PROP = {OBJECT("an object", PROP_FIELDS), .shares = &OBJECT_SHAPE};
#undef RECORD
static const Shape PROPS = {LIST_OF(&PROP, "a list of objects")};
static const Shape ROLE = {CHOICES({"object", ROLE_OBJECT}, {"post", ROLE_POST}, {"background", ROLE_BACKGROUND})};
#define RECORD StageFields
static const Shape STAGE = {OBJECT("a stage", STAGE_FIELDS)};
#undef RECORD

// Effects come first.
static const char *name_at(size_t index) {
    return index < EFFECT_COUNT ? EFFECT_NAMES[index] : STAGES[index - EFFECT_COUNT];
}

static const File *file_at(size_t index) {
    if (index < EFFECT_COUNT) return effect_staging(name_at(index));
    char path[64];
    snprintf(path, sizeof path, "stage/%s.json", name_at(index));
    return file_list_find(stage_files, path);
}

static const cJSON *document_at(size_t index, Error *error) {
    static _Atomic(cJSON *) documents[EFFECT_COUNT + COUNT_OF(STAGES)];
    if (documents[index]) return documents[index];
    const File *file = file_at(index);
    cJSON *json = json_parse(file->bytes, file->size, file->name, error), *none = NULL;
    if (!json || !shape_check(&STAGE, json, error) || !atomic_compare_exchange_strong(&documents[index], &none, json))
        cJSON_Delete(json);
    return documents[index];
}

static const cJSON *find_among(size_t count, const char *name, const char *what, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(name_at(i), name)) return document_at(i, error);
    Suggestion suggestion = {.typed = name};
    Buffer names = {};
    for (size_t i = 0; i < count; i++) {
        suggestion_consider(&suggestion, name_at(i));
        buffer_format(&names, "%s%s", i ? ", " : "; there are ", name_at(i));
    }
    error_set(error, ERROR_REQUEST, "unknown %s \"%.100s\"%s", what, name,
              *suggestion.hint || names.failed ? suggestion.hint : names.bytes);
    buffer_destroy(&names);
    return NULL;
}

const cJSON *stage_of_effect(const char *name, Error *error) { return find_among(EFFECT_COUNT, name, "effect", error); }

StageCopy *stage_read(const char *name, Arena *arena, Error *error) {
    static const JsonPath PLACE = {.name = "staging"};
    const cJSON *json = find_among(EFFECT_COUNT + COUNT_OF(STAGES), name, "staging", error);
    if (!json) {
        json_point_to(&PLACE, error);
        return NULL;
    }
    StageCopy *stage = ARENA_NEW(arena, StageCopy, 1);
    record_read(&STAGE, json, &PLACE, arena, &stage->fields);
    // Its values answer to the places where the request would give them.
    record_read(&REQUEST_SHAPE, stage->fields.request, NULL, arena, &stage->request);
    return stage;
}
