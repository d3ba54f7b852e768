// Lays one request over another: objects merge, lists replace and null removes, as in RFC 7396. A field also displaces
// its rivals, as `look_at` does `rotation`.
#pragma once

#include "api/request/schema.h"

typedef enum MergeMode {
    MERGE_FIELDS,
    MERGE_PATCH, // A material's new effect, shader or mat also drops the old one.
} MergeMode;

// Both are objects; `overlay` need not have been checked. False when memory runs out.
bool merge_over(cJSON *base, const cJSON *overlay, const Shape *shape, MergeMode mode);

// Removes from an object the rivals of its field `name`.
void merge_displace(cJSON *object, const Shape *shape, const char *name);
// A new object for what is there now, which is NULL or no object: empty, or holding a lone text as its bare field.
cJSON *merge_promote(const cJSON *present, const Shape *shape);
