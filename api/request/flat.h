// The flat spelling of a request: dotted names and text values, as in a query string, a form or flags.
#pragma once

#include "api/problem/text.h"
#include "renderer/base/error.h"

#include <cjson/cJSON.h>

typedef struct FlatField {
    const char *name, *value;
} FlatField;

// Sets each field in the request `document`, in place of what it held. A value that does not suit its field is stored
// as text, for the schema to refuse.
bool flat_apply(cJSON *document, const FlatField *fields, size_t count, Error *error);
// Whether a name begins with a field of the request or of its material.
bool flat_is_field(const char *name);
// Whether the field may be true, and `next` is no value for it: as a flag, it then stands alone. `next` may be NULL.
bool flat_is_switch(const char *name, const char *next);
// Offers each name that a flat field can begin with.
void flat_suggest(Suggestion *suggestion);
