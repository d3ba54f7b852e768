// Trades a variant's IR for IR that has its known values folded in.
#pragma once

#include "renderer/assets/shader/answer.h"
#include "renderer/assets/shader/shader.h"

bool is_worth_specialising(const ShaderVariant *variant, const AnswerPart parts[STAGE_COUNT]);
// The variant must have its interfaces. Replaces `parts`, which the result keeps alive.
CacheEntry *specialise(const ShaderVariant *variant, const Question *question, Helpers *helpers,
                       AnswerPart parts[STAGE_COUNT], Error *error);
