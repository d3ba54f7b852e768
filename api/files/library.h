// The library of `serve --library`: files that every request may use, and no client may read.
#pragma once

#include "api/files/files.h"

// Whether a file of this name is of a kind that a picture can need. Scripts, documents and keys are not.
bool library_offers(const char *name);
// Takes the library's text out of an error of loading from a remote set.
void library_conceal(Files *files, Error *error);
