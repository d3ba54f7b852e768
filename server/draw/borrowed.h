// A request's files, which the front holds. Each is fetched when it is first looked up, and cached by its content.
#pragma once

#include "api/files/files.h"

typedef struct BorrowedFiles BorrowedFiles;

// Has the front unpack the stream's bundles, and makes `files`, which must be empty, stand for its set. It blocks.
BorrowedFiles *borrowed_files_open(uint64_t stream, uint64_t size, Files *files, Error *error);
// Whether every look-up got its answer. One that did not must fail the request, even if the loader carried on.
bool borrowed_files_are_sound(BorrowedFiles *borrowed, Error *error);
// Takes NULL.
void borrowed_files_destroy(BorrowedFiles *borrowed);
