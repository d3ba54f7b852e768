// What cJSON lacks: strict parsing, exact-case reading with defaults, and JSON pointers.
#pragma once

#include "renderer/base/error.h"
#include "renderer/base/maths/vector.h"

#include <cjson/cJSON.h>
#include <stdint.h>

// Finding a member takes time in proportion to their number. It bounds flat fields and lists of names too.
enum { JSON_MOST_MEMBERS = 4096 };

// `container` may be NULL.
#define JSON_EACH(item, container) for (cJSON * (item) = json_first(container); (item); (item) = (item)->next)

// Parses `text`, which has a NUL at `size`. It refuses what cJSON would misread: trailing text, NULs, a name given
// twice. `subject` begins the message, which gives the line and column.
cJSON *json_parse(const char *text, size_t size, const char *subject, Error *error);

static inline cJSON *json_first(const cJSON *container) { return container ? container->child : NULL; }
// Each takes a NULL object, and gives NULL or `otherwise` when there is no such member of that type.
cJSON *json_get(const cJSON *object, const char *name);
const char *json_text(const cJSON *object, const char *name, const char *otherwise);
double json_number(const cJSON *object, const char *name, double otherwise);
// Overwrites the first of `numbers` with those of a list, and gives how many.
size_t json_floats(const cJSON *list, float *numbers, size_t capacity);
// Hex, with or without its #, or a list. Alpha is 1 unless given. False for anything else.
bool json_read_colour(const cJSON *value, Vec4 *colour);
// Each number in the fewest digits that give the same float.
cJSON *json_create_float(float number);
cJSON *json_create_floats(const float *numbers, size_t count);

// Adds or replaces a member, taking `value`, and returns it. NULL when either is NULL.
cJSON *json_set(cJSON *object, const char *name, cJSON *value);
// As json_set, where the member is known to be `old`, or NULL.
cJSON *json_put(cJSON *object, cJSON *old, const char *name, cJSON *value);
uint64_t json_count_values(const cJSON *value);
// Moves a member, if there is one, from one object to another.
void json_move(cJSON *from, cJSON *to, const char *name);

// Six or eight hex digits.
bool json_is_hex(const char *digits);
// A decimal number and nothing else.
bool json_read_number(const char *text, double *number);

// The value in a few words, for a message.
enum { JSON_BRIEF_SIZE = 80 };
const char *json_brief(const cJSON *value, char brief[static JSON_BRIEF_SIZE]);

// A place in a document, as a list on the stack. NULL is the root.
typedef struct JsonPath {
    const struct JsonPath *parent;
    const char *name; // NULL for a list's item.
    size_t index;
} JsonPath;

// As error_point_to. Returns false.
bool json_point_to(const JsonPath *path, Error *error);
