// What a subject does to a picture.
#pragma once

#include <stdint.h>

typedef struct Sighting {
    float share;      // Of the pixels, those that the subject changes.
    float strength;   // The same, with each weighed by how much.
    float contrast;   // The standard deviation of their brightness, or half that of a channel, with white as 1.
    float brightness; // The mean of their brightest channel.
    float variety;    // Of them, those that are plainly not of their median colour.
    float detail;     // The mean difference between neighbours.
    float raggedness; // The square of their outline's length over their area: 1 for a square, 1.3 for a disc.
    float likeness;   // How well the whole picture's brightness still follows that without it, or its negative: 0 to 1.
    float reach;      // How far they go from the centre: 1 at the picture's edge.
    bool is_uniform;  // The whole picture has one colour.
} Sighting;

// From the RGBA pixels of the picture with it and without.
Sighting sighting_of(const uint8_t *with, const uint8_t *without, uint32_t width, uint32_t height);
