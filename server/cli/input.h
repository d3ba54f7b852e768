// From a command's inputs to a request that may name files on disk.
#pragma once

#include "api/request/request.h"
#include "server/cli/options.h"

typedef struct InputOptions {
    OptionTexts roots, bundles;
} InputOptions;

extern InputOptions input_options;

// Rows for a command's option table.
#define ROOT_OPTION                                                                                                    \
    {"root", OPTION_TEXTS, &input_options.roots, "FOLDER", "also search here for includes, GUIDs and shader names"}
#define BUNDLE_OPTION                                                                                                  \
    {"bundle", OPTION_TEXTS, &input_options.bundles, "FILE", "a zip or unitypackage whose files the request may name"}

// The field that a file fills, when its name says so; else NULL.
const char *input_field_for(const char *input);
// The disk with the --root folders, for files_reopen_disk.
Files *input_open_disk(Error *error);
// An unfinished request for the input (if there is one) and the field flags.
Request *input_request(const Arguments *arguments, Error *error);
// The value of a field flag, or NULL.
const char *input_field(const Arguments *arguments, const char *name);
// Sets the format that the extension of `path` implies, if it implies one. `as_default` lets the JSON override it.
bool input_imply_format(Request *request, const char *path, bool as_default, Error *error);
// Prints "warning: ..." on standard error.
void input_warn(const char *warning);
