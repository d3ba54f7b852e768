// The ways in which one file's name may be spelled.
#pragma once

#include "renderer/base/path.h"

// The same for names that differ only in letter case, or in being composed or decomposed.
Path spelling_key(const char *name);
// Tries the other spellings of a name that is not ASCII, until `accept` gives true.
typedef bool SpellingTrial(void *context, const char *spelling);
// Composed, and decomposed as macOS keeps names.
bool spelling_try_forms(const char *name, SpellingTrial *accept, void *context);
// What it became in a zip that Windows wrote in a national code page. A zip does not say which, so its names are read
// as code page 437, as the format lays down.
bool spelling_try_code_pages(const char *name, SpellingTrial *accept, void *context);
