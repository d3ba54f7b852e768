// Which files of a folder are jobs, and which jobs --include and --exclude leave in.
#pragma once

#include "server/cli/options.h"

typedef struct Selection {
    OptionTexts includes, excludes;
} Selection;

// By a path that is relative to the input folder or, for a line of JSON, to the output folder.
bool selection_admits(const Selection *selection, const char *name);
// Whether a folder's file is something to draw, and not in a cache of Unity's. `name` is its path within `folder`.
bool selection_is_job(const char *folder, const char *name);
