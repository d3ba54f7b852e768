// What a text spells outside its comments, whatever its grammar.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

// Appends a NUL, then each distinct identifier with a NUL after it. False when the arena is full.
bool spelling_list_words(const File *file, Arena *arena, Buffer *words);
// Appends the first quoted text, without its quotes. Nothing is added when none is closed.
void spelling_first_string(const char *text, size_t size, Buffer *string);
