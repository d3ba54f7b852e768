// Each object of a Unity file is read as an animation clip, and its curves are played.
#include "api/load/saved_clip.h"
#include "renderer/base/limits.h"
#include "renderer/import/document/read.h"
#include "renderer/scene/humanoid.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void play(const Clip *clip) {
    static const double TIMES[] = {-1, 0, 0.3, 1, 1e9};
    Playback playback = {.start = clip->start, .length = clip->length, .speed = 1, .loop = clip->loops};
    HumanClip human = {};
    for (const Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        if (!track->curve.key_count || track->component > 3 || !track->path || !track->name) abort();
        if (track->target == TRACK_MUSCLE) human_clip_add_muscle(&human, track->name, &track->curve);
        for (size_t i = 0; i < COUNT_OF(TIMES); i++) {
            double time = playback_time(playback, TIMES[i]);
            curve_value(&track->curve, time);
            track_place(track, time, &(Placement){});
        }
    }
}

static bool read_clips(const uint8_t *bytes, size_t size, Arena *arena) {
    if (setjmp(*arena->escape)) return false;
    const File *file = &(File){.name = "fuzz.anim", .bytes = arena_copy(arena, bytes, size), .size = size};
    const Document *document = document_read(file, arena, &(Error){});
    size_t tracks = 0;
    for (size_t i = 0; document && i < document->count; i++) {
        Clip clip = clip_from_document(&document->objects[i].fields, arena, &(SkippedCurves){});
        play(&clip);
        tracks += clip.track_count;
    }
    return tracks;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    jmp_buf escape;
    Arena arena = {.limit = 256 * MEBI, .escape = &escape};
    bool plays = read_clips(bytes, size, &arena);
    arena_destroy(&arena);
    return plays;
}
