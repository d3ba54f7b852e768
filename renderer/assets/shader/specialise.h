// Trades a variant's IR for IR that has its known values folded in.
#pragma once

#include "renderer/assets/shader/answer.h"
#include "renderer/assets/shader/shader.h"

bool is_drawn_enough_to_specialise(const ShaderVariant *variant);
// For these two, the variant must have its interfaces.
bool gains_by_specialising(const ShaderVariant *variant, const AnswerPart parts[STAGE_COUNT]);
// Replaces `parts`, which the result keeps alive.
CacheEntry *specialise(const ShaderVariant *variant, const Question *question, Helpers *helpers,
                       AnswerPart parts[STAGE_COUNT], Error *error);
