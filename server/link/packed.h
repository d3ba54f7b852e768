// JSON as flat bytes. Unlike cJSON's text, it keeps every bit of a number, and is quick enough to write on a loop.
#pragma once

#include "renderer/base/buffer.h"

#include <cjson/cJSON.h>

// About what one value of a parsed request takes, in blocks too small to be charged for as they are allocated.
enum { JSON_VALUE_BYTES = 160 };

// Gives the number of values.
size_t packed_write(const cJSON *value, Buffer *out);
// Only for what packed_write made. NULL when memory runs out.
cJSON *packed_read(Reader *reader);
