// The names that many .shader files declare, from one helper and without parsing them whole.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

// `heads` is a series of texts, each the start of a file. Appends a text for each to `names`: "" where it holds no
// whole name. It blocks.
bool shader_read_names(const Buffer *heads, Buffer *names, Error *error);
