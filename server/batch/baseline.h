// The record of what --update has stored in a baseline folder, by which a check knows the pictures that have lost their
// jobs. It is a JSON Lines file in the folder, in order of name, so that it merges well in version control.
#pragma once

#include "server/batch/plan.h"

#define BASELINE_RECORD ".shadercast-baseline.jsonl"

typedef struct StoredPicture {
    const char *file;
    const char *checksum; // Of the bytes that --update wrote. NULL when it may have been someone else.
    bool is_found;        // In a folder that had no record, so how it moves was never stored.
} StoredPicture;

// Start one with only its folder.
typedef struct Baseline {
    const char *folder;
    Arena arena;
    LIST(StoredPicture) pictures; // In order of name.
} Baseline;

// Where there is no record, as after release 0.1.0, the folder's pictures that look like ours stand in for one.
bool baseline_read(Baseline *baseline, Error *error);
void baseline_destroy(Baseline *baseline);
// NULL when the record lacks it.
const StoredPicture *baseline_find(const Baseline *baseline, const char *file);

// Removes a picture if it is as --update wrote it, and says whether it did.
bool baseline_remove(const Baseline *baseline, const char *file, Error *error);
// Gives the first shard a finished task for each orphan, which with `update` it removes.
bool baseline_settle_orphans(const Baseline *baseline, Plan *plan, bool update, Error *error);
// After an update, adds the plan's tasks to the record. Shards take turns.
bool baseline_write(const char *folder, const Plan *plan, Error *error);
