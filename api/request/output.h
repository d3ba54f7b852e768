// Works out what a request delivers: its size, format and frames.
#pragma once

#include "api/request/request.h"

// `document` has passed the schema.
bool output_read(const cJSON *document, bool as_stills, Output *output, Error *error);
