// shadercast-compile's answers, cached by the question and by every file that answering it looked for.
#pragma once

#include "renderer/assets/shader/helpers.h"
#include "renderer/base/cache/cache.h"
#include "renderer/formats/interface.h"

// Where one shader's files come from, and what stops work on it.
typedef struct Sources {
    FileFinder finder;
    const atomic_int *stop;
} Sources;

typedef struct Question {
    const Sources *sources;
    const File *file;
    bool built_in; // It and its includes are ours, so no file is looked for.
    const Buffer *request;
} Question;

// A piece of a reply; see renderer/formats/compile_protocol.h. Those that the reply lacks are empty.
typedef struct AnswerPart {
    const char *bytes;
    size_t size;
    Hash hash;
} AnswerPart;

// Gives a reference to release, which keeps `parts` alive. A fault in the source is cached like a success.
CacheEntry *answer_get(const Question *question, Helpers *helpers, AnswerPart parts[STAGE_COUNT], Error *error);
