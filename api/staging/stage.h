// A stage is data: an effect's staging.json, or stage/NAME.json for a bare shader. A bare shader's props are laid out
// around a subject one unit across, at the origin and seen along +Z.
#pragma once

#include "api/request/fields.h"

typedef enum Role { ROLE_OBJECT, ROLE_POST, ROLE_BACKGROUND } Role;

// clang-format off

#define PROP_FIELDS(X)                                                                                                 \
    X(bool, wall, &BOOLEAN, "it gives way to a background")
DECLARE_RECORD(PropFields, ObjectFields object, PROP_FIELDS);
typedef LIST(PropFields) PropList;

#define STAGE_FIELDS(X)                                                                                                \
    X(const char *, title, &NAME, "an effect's name in words")                                                         \
    X(const char *, description, &NAME, "what an effect shows")                                                        \
    X(const cJSON *, request, &REQUEST_SHAPE, "the defaults, which a request is laid over")                            \
    X(PropList, props, &PROPS, "scenery")                                                                              \
    X(Role, role, &ROLE, "where the material goes", .otherwise = "object")                                             \
    X(PropList, exhibits, &PROPS, "objects that take the mesh's place, where the material goes elsewhere")             \
    X(float, distance, &POSITIVE, "as in Staged", .otherwise = "1")
DECLARE_RECORD(StageFields, RECORD_HEAD, STAGE_FIELDS);

// clang-format on

// The caller's own copy, whose lists it may edit.
typedef struct StageCopy {
    StageFields fields;
    RequestFields request;
} StageCopy;

// By a stage's or an effect's name. An unknown one is an error that suggests the nearest.
StageCopy *stage_read(const char *name, Arena *arena, Error *error);
// An effect's staging.json, which lasts as long as the process. An unknown name is such an error too.
const cJSON *stage_of_effect(const char *name, Error *error);
