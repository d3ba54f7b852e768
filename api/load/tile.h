// Makes a picture tell what its subject is, for `find_stage` and `find_values`. Code does not say what a shader needs
// in order to show, so one that shows little is looked at on other stages and with other values.
#pragma once

#include "api/load/probe.h"

// From the best to the worst.
typedef enum Look {
    LOOK_CLEAR,
    LOOK_FLAT,  // Nearly one colour.
    LOOK_FAINT, // It is hard to tell from what is behind it.
    LOOK_BLANK, // It changes few pixels, or hardly changes them.
} Look;

typedef struct Tile {
    Loader *loader;
    const RequestFields *given; // With no wearer.
    Subject subject;            // That of the scene as it is built.
    Sighting seen;
    double time; // At which it was seen.
    Look look;
    bool has_samples; // Among its values.
} Tile;

// Once the subject's scene is built. It may build another in its place.
bool tile_improve(Tile *tile);
// Once that scene's view and time are settled: warns if it still shows next to nothing.
bool tile_warn(Tile *tile);

// Sets `seen`, `time` and `look` from the scene as it is now.
bool tile_judge(Tile *tile);
// What a sighting amounts to. With a `margin` above 1, it must be that many times clear of each limit.
Look tile_look(const Tile *tile, Sighting seen, float margin);
// A copy of a request, for a trial to change.
RequestFields *tile_copy_request(const Tile *tile, const RequestFields *request);

// Each leaves the tile judged, and its scene built.
// restaging.c
bool try_other_stages(Tile *tile);
// reframing.c
bool try_other_views(Tile *tile);
// sample_values.c
bool try_sample_values(Tile *tile);
