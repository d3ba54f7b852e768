// Errors and warnings as users see them: RFC 9457 problem+json for HTTP, and compiler-style text for a terminal.
#pragma once

#include "api/problem/text.h"
#include "renderer/base/error.h"

// 400, 413, 422, 429 or 500; 503 for a cancelled request.
int problem_status(const Error *error);
// `type`, `title`, `status`, `detail`, and where known `pointer` and `diagnostics`. A `status` of 0 means the error's
// own; pass another for a 401, 404 or 405. The caller deletes it. NULL when memory runs out.
cJSON *problem_to_json(const Error *error, int status);
// `file`, `line`, `column`, `message` and `source`: one item of `diagnostics`.
cJSON *problem_diagnostic(const Error *error);
// Lines that each end in a newline. For a shader: "file:line:column: message", the source line and a caret.
void problem_to_text(const Error *error, Buffer *text);
