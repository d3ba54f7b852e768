// The values of a request's `files`: text as it stands, or an RFC 2397 data: URI.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

#include <cjson/cJSON.h>

bool data_uri_decode(const char *value, Buffer *content, Error *error);
cJSON *data_uri_encode(const File *file);
